"""The root fields of queries and mutations, in a module for each capability."""

import strawberry

from service.graphql.fields.coach import CoachMutations, CoachQueries
from service.graphql.fields.daily import DailyMutations, DailyQueries
from service.graphql.fields.games import GameQueries
from service.graphql.fields.matchmaking import MatchmakingMutations
from service.graphql.fields.play import PlayMutations, PlayQueries
from service.graphql.fields.players import PlayerMutations, PlayerQueries
from service.graphql.fields.results import ResultQueries
from service.graphql.fields.safety import SafetyMutations, SafetyQueries
from service.graphql.fields.seating import SeatingMutations, SeatingQueries
from service.graphql.fields.tournaments import TournamentMutations, TournamentQueries


@strawberry.type(
    description="Reading changes nothing. `hint` and the viewer's own data need a token."
)
class Query(
    GameQueries,
    PlayerQueries,
    SeatingQueries,
    PlayQueries,
    ResultQueries,
    CoachQueries,
    DailyQueries,
    SafetyQueries,
    TournamentQueries,
):
    pass


@strawberry.type(description="Every mutation is safe to retry. All but signing in need a token.")
class Mutation(
    PlayerMutations,
    SeatingMutations,
    MatchmakingMutations,
    PlayMutations,
    CoachMutations,
    DailyMutations,
    SafetyMutations,
    TournamentMutations,
):
    pass
