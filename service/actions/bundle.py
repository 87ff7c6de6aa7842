"""All the use cases together, for the adapters that offer every one of them."""

from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.coach.bundle import CoachActions
from service.actions.daily.bundle import DailyActions
from service.actions.matchmaking.bundle import MatchmakingActions
from service.actions.play.bundle import PlayActions
from service.actions.play.reading import Viewer
from service.actions.players.bundle import PlayerActions
from service.actions.results.bundle import ResultActions
from service.actions.safety.bundle import SafetyActions
from service.actions.seating.bundle import SeatingActions
from service.actions.tournaments.bundle import TournamentActions
from service.actions.updates.bundle import UpdateActions
from service.model.catalogue import Catalogue


@dataclass(frozen=True, kw_only=True)
class Actions:
    catalogue: Catalogue
    players: PlayerActions
    seating: SeatingActions
    matchmaking: MatchmakingActions
    play: PlayActions
    results: ResultActions
    coach: CoachActions
    daily: DailyActions
    safety: SafetyActions
    updates: UpdateActions
    tournaments: TournamentActions


class ApiCaller(Caller):
    """A caller, with the use cases at hand. GraphQL and REST make one for each request."""

    def __init__(
        self, actions: Actions, authorization: str | None, language: str | None, address: str
    ) -> None:
        super().__init__(actions.players.signing_in.players, authorization, language, address)
        self.actions = actions

    async def viewer(self) -> Viewer:
        return await self.actions.play.reader.viewer(self)
