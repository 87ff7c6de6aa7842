"""What an operator does to a player, and to the reports about them."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any

from service.actions.operator.auditing import Auditing, Recording
from service.actions.operator.directory import Directory
from service.actions.players.exports import Exports, PlayerExport
from service.actions.players.player_tables import PlayerTables
from service.actions.players.profiles import Profiles
from service.actions.tournaments.player_data import TournamentData
from service.model.errors import FaultCode, ServiceError, UserErrorCode, no_such_player
from service.model.ids import is_player_id
from service.model.operator.audit import AuditAction
from service.model.paging import Page, check_list_size
from service.model.safety.bans import Ban
from service.model.safety.reports import Report
from service.model.settings import Settings
from service.model.validation import check_text
from service.store.daily.tries import TryStore
from service.store.redis.clock import Clock
from service.store.results.ratings import RatingStore
from service.store.safety.bans import BanStore
from service.store.safety.reports import ReportStore
from service.tables.play import absence


@dataclass(frozen=True)
class Moderation:
    directory: Directory
    profiles: Profiles
    exports: Exports
    tables: PlayerTables
    bans: BanStore
    ratings: RatingStore
    daily_tries: TryStore
    reports: ReportStore
    tournaments: TournamentData
    auditing: Auditing
    clock: Clock
    settings: Settings

    async def rename(self, key_id: str, player_id: str, name: str) -> None:
        async with await self._audited(key_id, AuditAction.RENAME, player_id):
            await self.profiles.rename_player(player_id, name)

    async def export(
        self, key_id: str, player_id: str, first: int, after: str | None
    ) -> PlayerExport:
        """Return a page of a player's data, with no more of a running game than a spectator sees.

        It changes nothing, but is logged because it hands personal data out.
        """
        async with await self._audited(key_id, AuditAction.EXPORT, player_id):
            return await self.exports.export_player(player_id, first, after, as_spectator=True)

    async def erase(self, key_id: str, player_id: str, *, including_ban: bool = False) -> None:
        """Erase a player. If they are gone already it succeeds, so a retry is safe."""
        if not is_player_id(player_id):
            raise no_such_player()
        if await self.directory.players.find(player_id):
            async with self.auditing.record(key_id, AuditAction.ERASE, player_ids=(player_id,)):
                await self.profiles.erase_player(player_id)
        if including_ban and await self.bans.left_after_erasure(player_id):
            async with self.auditing.record(key_id, AuditAction.UNBAN, player_ids=(player_id,)):
                await self.bans.lift(player_id)

    async def ban(self, key_id: str, player_id: str, reason: str | None) -> None:
        """Refuse the player's tokens, end their streams, and make them leave every open table."""
        check_text("reason", reason)
        account = await self.directory.account(player_id)
        async with self.auditing.record(key_id, AuditAction.BAN, player_ids=(player_id,)):
            revision = await self.bans.add(player_id, Ban(self.clock.now(), reason))
            if revision is None:
                raise no_such_player()
            await self.directory.rankings.withhold(player_id)
            await self.tournaments.ban(player_id)
            await self.daily_tries.relist(player_id)
            missed = await self.tables.edit_all(
                player_id, revision, partial(absence.expel, account=account)
            )
            if missed.unknown:
                raise ServiceError(
                    FaultCode.UNAVAILABLE,
                    "operator.ban_incomplete",
                    retry_after_seconds=5,
                    count=missed.unknown,
                )

    async def unban(self, key_id: str, player_id: str) -> None:
        async with await self._audited(key_id, AuditAction.UNBAN, player_id):
            await self.bans.lift(player_id)
            await self.daily_tries.relist(player_id)
            await self.directory.rankings.restore(player_id)
            await self.tournaments.unban(player_id)

    async def reset_rating(self, key_id: str, player_id: str, game: str) -> None:
        """Make the player a newcomer to a game's rated play. Their opponents keep their ratings."""
        async with await self._audited(key_id, AuditAction.RESET_RATING, player_id, game=game):
            await self.ratings.forget(game, player_id)

    async def list_reports(self, first: int, after: str | None, *, closed: bool) -> Page[Report]:
        check_list_size(self.settings, first)
        return await self.reports.page(first, after, closed=closed)

    async def close_report(self, key_id: str, report_id: str, note: str | None) -> Report:
        """Close a report. One that is closed already keeps its time and its note."""
        check_text("note", note)
        if report := await self.reports.find(report_id):
            facts = {"player_ids": (report.player_id,), "report_id": report_id}
            async with self.auditing.record(key_id, AuditAction.CLOSE_REPORT, **facts):
                report = await self.reports.close(report_id, note)
        if report is None:
            raise ServiceError(UserErrorCode.NOT_FOUND, "operator.no_such_report", field="reportId")
        return report

    async def _audited(
        self, key_id: str, action: AuditAction, player_id: str, **facts: Any
    ) -> AbstractAsyncContextManager[Recording]:
        """Refuse an unknown player first, so that the log never holds text in place of an id."""
        await self.directory.account(player_id)
        return self.auditing.record(key_id, action, player_ids=(player_id,), **facts)
