"""The use cases for ratings, past games and statistics, together."""

from dataclasses import dataclass

from service.actions.results.past_games import PastGames
from service.actions.results.rankings import Rankings
from service.actions.results.scorekeeping import Scorekeeping
from service.actions.results.seasons import Seasons


@dataclass(frozen=True, kw_only=True)
class ResultActions:
    rankings: Rankings
    seasons: Seasons
    past_games: PastGames
    scorekeeping: Scorekeeping
