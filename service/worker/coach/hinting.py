"""Works out the hint that a player has asked for."""

from dataclasses import dataclass

from service.model.tables.table import Table
from service.model.work import MAX_SUGGESTIONS, Suggestion
from service.store.coach.hints import HintStore
from service.worker.bots.observing import Observer
from service.worker.bots.thinking import WARM_UP_PAUSE_MS, Thinker


@dataclass(frozen=True)
class Hinting:
    hints: HintStore
    observer: Observer
    thinker: Thinker

    async def run(self, table: Table) -> int | None:
        """Store the hints, or return the milliseconds to wait if the search is not ready."""
        seats = await self.hints.wanted(table)
        if seats and not self.thinker.can_search(table.hosted.strategy):
            return WARM_UP_PAUSE_MS
        for seat in seats:
            await self._advise(table, seat)
        return None

    async def _advise(self, table: Table, seat: int) -> None:
        strategy = table.hosted.strategy
        observation = await self.observer.observe(table, seat)
        advice = await self.thinker.advise(observation, strategy, MAX_SUGGESTIONS)
        reasons = await self.thinker.explain(observation, strategy, [a.move for a in advice])
        suggestions = [
            Suggestion(each.move.notation, each.win_chance, reason, each.uncertainty)
            for each, reason in zip(advice, reasons, strict=True)
        ]
        await self.hints.save(table, seat, suggestions)
