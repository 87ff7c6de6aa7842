"""Running a tournament: pairing, seating and closing its rounds as each falls due.

Every step is one commit that rests on what was read, so any worker may take over at any point.
"""

import asyncio
import secrets
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from msgspec.structs import replace

from service.actions.tournaments.player_data import banned, erased
from service.actions.tournaments.seating import RoundSeating
from service.model.settings import Settings
from service.model.tables.table import days_to_ms
from service.model.tournaments.entrants import Entrant, EntrantStatus
from service.model.tournaments.tournament import Stage, Tournament
from service.model.webhooks import WebhookType
from service.model.work import Claim, Notice
from service.runtime.tournament_boards import Board, Boards
from service.store.redis.clock import Clock
from service.store.tournaments.lists import Candidate, TournamentLists
from service.store.tournaments.tournament_store import Change, Glance
from service.store.work.queue import WorkStore
from service.tables.tournaments import games
from service.tables.tournaments.news import tournament_notice
from service.tables.tournaments.pairing import pair_round
from service.tables.tournaments.standings import Standing, is_decided

# How long a round that is due waits for enough players, before the tournament ends without it.
WAIT_FOR_PLAYERS_MS = 600_000
# Results are brought by their tables. In case one was not, a running round is checked this often.
_CHECK_MS = 60_000
_PAUSED_MS = 5000
_PLAYERS_AT_ONCE = 50


@dataclass(frozen=True)
class Director:
    boards: Boards
    seating: RoundSeating
    lists: TournamentLists
    work: WorkStore
    clock: Clock
    settings: Settings
    # They only spare this process from doing the same work twice.
    _locks: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def run(self, claim: Claim) -> int | None:
        if (wait_ms := await self.advance(claim.table_id)) is None:
            await self.work.finish(claim)
        return wait_ms

    async def advance(self, tournament_id: str) -> int | None:
        """Take every step that is due. Return the milliseconds until the next, if there is one."""
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            while (glance := await self.boards.store.glance(tournament_id)) is not None:
                if glance.tournament.ended_at:
                    break
                if (early_ms := self._due_at(glance) - self.clock.now()) > 0:
                    return early_ms
                board = await self.boards.find(tournament_id)
                if board is None or board.reading.record != glance.record:
                    continue
                step = await self._next_step(board)
                if isinstance(step, int):
                    return step
                await self.boards.store.commit(board.reading, step)
                if step.tournament and step.tournament.stage is Stage.PLAYING:
                    return await self._after_seating(tournament_id)
        return None

    async def _after_seating(self, tournament_id: str) -> int:
        """Return how long to wait, without reading again all the tables that were just opened."""
        board = await self.boards.find(tournament_id)
        is_running = board and board.tournament.stage is Stage.PLAYING and not _is_over(board)
        return _CHECK_MS if is_running else 0

    def _due_at(self, glance: Glance) -> int:
        tournament = glance.tournament
        if tournament.stage is not Stage.BETWEEN_ROUNDS or not tournament.has_rounds_to_pair:
            return 0
        if tournament.next_round_at is not None:
            return tournament.next_round_at
        is_full = glance.entrant_count >= tournament.plan.max_players
        return 0 if is_full else self._lapses_at(tournament)

    def _lapses_at(self, tournament: Tournament) -> int:
        return tournament.created_at + days_to_ms(self.settings.waiting_table_days)

    async def _next_step(self, board: Board) -> Change | int:
        """Return the change that is due, or else how long to wait."""
        tournament, now = board.tournament, self.clock.now()
        if tournament.stage is Stage.SEATING:
            await self.seating.see_to_tables(board)
            seated = replace(tournament, stage=Stage.PLAYING)
            return Change(seated, notices=self._news(WebhookType.ROUND_STARTED, seated))
        if tournament.stage is Stage.PLAYING:
            if _is_over(board):
                return await self._close_round(board)
            await self.seating.see_to_tables(board)
            return _CHECK_MS
        if not tournament.has_rounds_to_pair:
            return await self._end(board, Change())
        if tournament.next_round_at is not None:
            return await self._pair(board)
        if board.reading.entrant_count >= tournament.plan.max_players:
            return Change(replace(tournament, starts_at=now))
        early_ms = self._lapses_at(tournament) - now
        return early_ms if early_ms > 0 else await self._end(board, Change())

    async def _pair(self, board: Board) -> Change | int:
        tournament, change = board.tournament, Change()
        pauses = await self.seating.opening.pauses.in_force()
        if any(pause.game in (None, tournament.plan.game) for pause in pauses):
            return _PAUSED_MS
        blocks = await self._take_roll(board, change)
        if len(blocks) < tournament.fewest_players:
            return await self._wait_for_players(board, change, len(blocks))
        paired = replace(tournament, round=tournament.round + 1, round_secret=secrets.token_bytes())
        hosted, options, teams = board.game

        def opener_of(index: int) -> int:
            return games.opener_of(
                hosted.rules, paired.plan.setup.seats, options, paired.seed(index)
            )

        change.round = await asyncio.to_thread(
            pair_round, board.reading.crosstable, blocks, teams, opener_of
        )
        change.tournament = replace(
            paired,
            table_count=len(change.round.pairings),
            stage=Stage.SEATING,
            gives_up_at=None,
        )
        return change

    async def _take_roll(self, board: Board, change: Change) -> dict[str, Set[str]]:
        """Return the entrants who are to play, each with those whom they block.

        Any who may no longer play are withdrawn by the change.
        """
        entrants, keys = board.reading.crosstable.entrants, board.keys_by_player
        active = [
            (key, each.player_id)
            for key, each in entrants.items()
            if each.player_id and each.status is EntrantStatus.ACTIVE
        ]
        blocks: dict[str, Set[str]] = {}
        for start in range(0, len(active), _PLAYERS_AT_ONCE):
            piece = active[start : start + _PLAYERS_AT_ONCE]
            found = await asyncio.gather(*(self.lists.candidate(each) for _, each in piece))
            for (key, _), candidate in zip(piece, found, strict=True):
                if barred := _barred(board.tournament, entrants[key], candidate):
                    change.entrants[key] = barred
                elif candidate:
                    blocks[key] = {keys[each] for each in candidate.blocked_ids if each in keys}
        return blocks

    async def _wait_for_players(self, board: Board, change: Change, present: int) -> Change | int:
        tournament, now = board.tournament, self.clock.now()
        entrants = board.reading.crosstable.entrants.values()
        absent = sum(each.status is EntrantStatus.ABSENT for each in entrants)
        if tournament.round and present + absent < tournament.fewest_players:
            return await self._end(board, change)
        if tournament.gives_up_at is None:
            change.tournament = replace(tournament, gives_up_at=now + WAIT_FOR_PLAYERS_MS)
            return change
        early_ms = tournament.gives_up_at - now
        return early_ms if early_ms > 0 else await self._end(board, change)

    async def _close_round(self, board: Board) -> Change:
        tournament, standings = board.tournament, await board.standings()
        plan = tournament.plan
        is_won = plan.ends_when_decided and is_decided(standings, plan.rounds - tournament.round)
        closed = replace(
            tournament,
            stage=Stage.BETWEEN_ROUNDS,
            break_ends_at=self.clock.now() + plan.break_seconds * 1000,
            is_ending=tournament.is_ending or is_won,
        )
        news = self._news(WebhookType.ROUND_ENDED, closed, standings)
        change = Change(closed, round=board.reading.crosstable.rounds[-1], notices=news)
        return change if closed.has_rounds_to_pair else await self._end(board, change)

    async def _end(self, board: Board, change: Change) -> Change:
        """Add the tournament's end to a change."""
        tournament = change.tournament or board.tournament
        change.tournament = replace(tournament, ended_at=self.clock.now(), gives_up_at=None)
        standings = await board.standings() if tournament.round else []
        news = self._news(WebhookType.TOURNAMENT_ENDED, change.tournament, standings)
        change.notices = [*change.notices, *news]
        return change

    def _news(
        self, kind: WebhookType, tournament: Tournament, standings: Sequence[Standing] | None = None
    ) -> list[Notice]:
        is_wanted = kind in self.settings.webhook_types
        return [tournament_notice(kind, tournament, self.clock.now(), standings)] * is_wanted


def _is_over(board: Board) -> bool:
    return all(each.scores for each in board.reading.crosstable.rounds[-1].pairings)


def _barred(tournament: Tournament, entrant: Entrant, player: Candidate | None) -> Entrant | None:
    """Return what becomes of an entrant who may no longer play, or None if they may."""
    if player is None:
        return erased(entrant)
    if player.is_banned:
        return banned(entrant)
    if player.person.is_program and not tournament.plan.allows_programs:
        return replace(entrant, status=EntrantStatus.WITHDRAWN)
    return None
