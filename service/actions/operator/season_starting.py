"""Starting a season."""

from dataclasses import dataclass

from service.actions.operator.auditing import Auditing
from service.model.errors import invalid
from service.model.operator.audit import AuditAction
from service.model.seasons import MOST_SEASONS, Season
from service.model.validation import check_range, clean_name
from service.store.redis.clock import Clock
from service.store.results.seasons import SeasonStore


@dataclass(frozen=True)
class SeasonStarting:
    seasons: SeasonStore
    auditing: Auditing
    clock: Clock

    async def start(self, key_id: str, number: int, name: str | None) -> Season:
        """Start the next season now. The number of one that has started only renames it."""
        check_range("number", number, 1, MOST_SEASONS)
        name = None if name is None else clean_name(name)
        if number > (following := await self.seasons.count() + 1):
            raise invalid("number", "season_skipped", number=following)
        async with self.auditing.record(key_id, AuditAction.START_SEASON):
            await self.seasons.put(number, name, self.clock.now())
        (season,) = await self.seasons.between(number, number)
        return season
