"""Listing seasons."""

from dataclasses import dataclass

from service.model.paging import Page, check_list_size, parse_number_cursor
from service.model.seasons import Season
from service.model.settings import Settings
from service.store.results.seasons import SeasonStore


@dataclass(frozen=True)
class Seasons:
    store: SeasonStore
    settings: Settings

    async def browse(self, first: int, after: str | None) -> Page[Season]:
        """Return a page of the seasons, the latest first."""
        check_list_size(self.settings, first)
        cursor, count = parse_number_cursor(after), await self.store.count()
        newest = count if cursor is None else min(cursor, count)
        before = max(newest - first, 0)
        seasons = await self.store.between(before + 1, newest)
        return Page(seasons[::-1], str(before) if before else None)
