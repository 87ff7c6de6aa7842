"""Players' reports of each other, which wait for an operator. They all share one slot."""

import asyncio
import re

from service.model.instants import format_instant
from service.model.paging import Page
from service.model.players.player import Account, Person
from service.model.safety.reports import Report, ReportReason
from service.store import keys
from service.store.redis import scored_lists
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_ADD = load_script(__file__, "report_add")
_CLOSE = load_script(__file__, "report_close")
_MOVE = load_script(__file__, "report_move")
_ERASE = load_script(__file__, "report_erase")

_ID = re.compile("r_[0-9a-f]{24}")
_OPEN, _CLOSED = keys.reports("open"), keys.reports("closed")


class ReportStore:
    def __init__(self, connection: Connection, lifetime_ms: int) -> None:
        self._connection = connection
        self._lifetime_ms = lifetime_ms

    async def add(
        self, reporter: Account, player: Person, reason: ReportReason, table_id: str | None
    ) -> Report:
        """Store a report and return it. The same report again returns the first."""
        subject = f"{player.id}:{reason}:{table_id}:{player.name}"
        report_id = f"r_{reporter.derive('report', subject)[:12].hex()}"
        fields = {
            "reporter_id": reporter.id,
            "player_id": player.id,
            "player_name": player.name,
            "reason": reason.value,
            "table_id": table_id or "",
        }
        stored = await self._connection.run(
            _ADD,
            [*_keys_of(report_id), _list_of(reporter.id), _list_of(player.id)],
            [report_id, self._lifetime_ms, *(part for pair in fields.items() for part in pair)],
        )
        return _report(report_id, stored)

    async def find(self, report_id: str) -> Report | None:
        if not _ID.fullmatch(report_id):
            return None
        stored = await self._connection.call("HGETALL", _keys_of(report_id)[0])
        return _report(report_id, stored) if stored else None

    async def page(self, first: int, after: str | None, *, closed: bool = False) -> Page[Report]:
        """Return a page of the open reports, or of the closed ones, the newest first."""
        page = await scored_lists.page_of(
            self._connection, _CLOSED if closed else _OPEN, first, after
        )
        return Page(await self._find_all(page.items), page.next_cursor)

    async def close(self, report_id: str, note: str | None = None) -> Report | None:
        """Close a report and return it, or return None if there is none."""
        if not _ID.fullmatch(report_id):
            return None
        stored = await self._connection.run(
            _CLOSE, _keys_of(report_id), [report_id, self._lifetime_ms, note or ""]
        )
        return _report(report_id, stored) if stored else None

    async def involving(self, player_id: str) -> list[Report]:
        """Return the reports that a player made and those about them, the newest first."""
        listed = await scored_lists.newest_first(self._connection, _list_of(player_id))
        return await self._find_all(listed)

    async def open_about(self, player_id: str) -> list[Report]:
        reports = await self.involving(player_id)
        return [each for each in reports if each.player_id == player_id and not each.closed_at]

    async def hold(self, player_id: str) -> None:
        """Keep the open reports about a player from being erased, without the player's name."""
        for report in await self.open_about(player_id):
            await self._move(report.id, _list_of(player_id), _held(player_id), player_id)

    async def pass_on(self, erased_id: str, heir_id: str) -> None:
        """Make the held reports that are still open reports about another player."""
        for listed in await self._connection.call("ZRANGE", _held(erased_id), 0, -1):
            await self._move(listed.decode(), _held(erased_id), _list_of(heir_id), heir_id)

    async def _move(self, report_id: str, source: str, target: str, player_id: str) -> None:
        await self._connection.run(
            _MOVE,
            [_keys_of(report_id)[0], source, target],
            [report_id, player_id, self._lifetime_ms],
        )

    async def export(self, player_id: str) -> object:
        """Return the reports that a player made. Those about them would give the reporter away."""
        return [
            {
                "playerId": report.player_id,
                "reason": report.reason.name,
                "tableId": report.table_id,
                "madeAt": format_instant(report.made_at),
            }
            for report in await self.involving(player_id)
            if report.reporter_id == player_id
        ]

    async def erase(self, player_id: str) -> None:
        """Delete the reports about a player. Those that they made stay, with no reporter."""
        own_list = _list_of(player_id)
        for listed in await self._connection.call("ZRANGE", own_list, 0, -1):
            report_keys = [*_keys_of(listed.decode()), own_list]
            await self._connection.run(_ERASE, report_keys, [listed, player_id])

    async def _find_all(self, listed: list[tuple[str, int]]) -> list[Report]:
        found = await asyncio.gather(*(self.find(report_id) for report_id, _ in listed))
        return [report for report in found if report]


def _keys_of(report_id: str) -> list[str]:
    return [keys.reports(f"report:{report_id}"), _OPEN, _CLOSED]


def _list_of(player_id: str) -> str:
    return keys.reports(f"player:{player_id}")


def _held(player_id: str) -> str:
    return keys.reports(f"held:{player_id}")


def _report(report_id: str, flat: list[bytes]) -> Report:
    texts = [part.decode() for part in flat]
    fields = dict(zip(texts[::2], texts[1::2], strict=True))
    # A later release may know more reasons.
    reason = next((each for each in ReportReason if each == fields["reason"]), ReportReason.OTHER)
    return Report(
        id=report_id,
        reporter_id=fields.get("reporter_id"),
        player_id=fields["player_id"],
        player_name=fields["player_name"],
        reason=reason,
        table_id=fields["table_id"] or None,
        made_at=int(fields["made_at"]),
        closed_at=int(fields["closed_at"]) if "closed_at" in fields else None,
        note=fields.get("note") or None,
    )
