"""Carrying a table's result to its tournament."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from service.model.errors import ServiceError, UserErrorCode
from service.model.tables.table import Table
from service.model.tournaments.entrants import EntrantStatus
from service.model.tournaments.rounds import RoundResult, Score
from service.runtime.tournament_boards import Boards
from service.store.tournaments.tournament_store import Change, Reading, Result
from service.tables.tournaments.games import scores_of


@dataclass(frozen=True)
class Scoring:
    boards: Boards

    async def note_game(self, table: Table) -> None:
        """Record the result of a table that has ended, if it is a tournament's."""
        if fixture := table.fixture:
            try:
                await self.record(*fixture, scores_of(table))
            except ServiceError as error:
                if error.code is not UserErrorCode.NOT_FOUND:
                    raise

    async def record(
        self, tournament_id: str, round_number: int, index: int, scores: tuple[Score, ...]
    ) -> None:
        """Store a table's scores unless it has some, and mark its no-shows as absent."""
        result = Result(index, scores)

        def edit(reading: Reading) -> Change | None:
            if reading.tournament.running_round != round_number:
                return None
            pairing = reading.crosstable.rounds[-1].pairings[index]
            if pairing.scores is not None:
                return None
            change = Change(result=result)
            for key, score in zip(pairing.seats, scores, strict=True):
                entrant = reading.entrant(key) if score.result is RoundResult.NO_SHOW else None
                is_active = entrant is not None and entrant.status is EntrantStatus.ACTIVE
                if key and entrant and is_active and entrant.joined_in_round < round_number:
                    change.entrants[key] = replace(entrant, status=EntrantStatus.ABSENT)
            return change

        # Most results change no entrant, and need not read them all.
        if all(score.result is not RoundResult.NO_SHOW for score in scores):
            glance = await self.boards.store.glance(tournament_id)
            is_running = glance and glance.tournament.running_round == round_number
            if is_running and await self.boards.store.commit(glance, Change(result=result)):
                return
        await self.boards.change(partial(self.boards.read, tournament_id), edit)
