"""Opening the tables of a round."""

import asyncio
from dataclasses import dataclass

from msgspec.structs import replace

from service.actions.seating.opening import Opening
from service.actions.tournaments.results import Scoring
from service.model.errors import FaultCode, ServiceError, unavailable
from service.model.players.player import Person
from service.model.tables.purposes import Fixture
from service.runtime.tournament_boards import Board
from service.store.seating.memberships import MembershipStore
from service.store.tables.table_store import TableStore
from service.store.tournaments.lists import TournamentLists
from service.tables.tournaments import games

# Enough to share round trips and writes to disk, and few enough to leave the event loop free.
_TABLES_AT_ONCE = 16


@dataclass(frozen=True)
class RoundSeating:
    opening: Opening
    tables: TableStore
    memberships: MembershipStore
    lists: TournamentLists
    scoring: Scoring

    async def see_to_tables(self, board: Board) -> None:
        """Open each table of the latest round that is missing, and record each that has ended.

        A table's id follows from its place in the round, so none can be opened twice.
        """
        pairings = board.reading.crosstable.rounds[-1].pairings
        waiting = iter([index for index, each in enumerate(pairings) if each.scores is None])

        async def work() -> None:
            for index in waiting:
                await self._see_to(board, index)

        workers = (work() for _ in range(_TABLES_AT_ONCE))
        for failure in await asyncio.gather(*workers, return_exceptions=True):
            if failure:
                raise failure

    async def _see_to(self, board: Board, index: int) -> None:
        tournament = board.tournament
        table_id = tournament.table_id(tournament.round, index)
        if snapshot := await self.tables.load(table_id):
            if not snapshot.table.is_open:
                await self.scoring.note_game(snapshot.table)
            return
        fixture = Fixture(tournament.id, tournament.round, index)
        seats = board.reading.crosstable.rounds[-1].pairings[index].seats
        people = [await self._admitted(board, key, table_id) for key in seats]
        if not any(people):
            await self.scoring.record(*fixture, (games.VOID,) * len(seats))
            return
        hosted, options, _ = board.game
        seed = tournament.seed(index)
        table = await self.opening.new_table(table_id, hosted, tournament.plan.setup, options, seed)
        # No player chose the seed or can know it, so the table does not count as seeded.
        table = replace(table, seeded=False, is_binding=True, fixture=fixture)
        try:
            await self.opening.committer.create(games.started_draft(table, people), None)
        except ServiceError as error:
            # A player was banned or erased just now. The next try gives their seat to a bot.
            raise error if error.code is FaultCode.UNAVAILABLE else unavailable() from None

    async def _admitted(self, board: Board, key: str | None, table_id: str) -> Person | None:
        """Return the person for a seat, with the table in their lists, or None for a bot."""
        entrant = board.reading.entrant(key)
        candidate = entrant and entrant.player_id and await self.lists.candidate(entrant.player_id)
        if not candidate or candidate.is_banned:
            return None
        # They asked for this table by entering, so their limit of open tables does not refuse it.
        await self.memberships.add(candidate.person.id, table_id)
        return candidate.person
