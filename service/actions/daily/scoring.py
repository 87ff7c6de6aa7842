"""Scores a try once its table has ended and its review is done."""

from dataclasses import dataclass

from service.model.daily import PLAYERS_SEAT, Measure, Score, Try, TryStatus
from service.model.tables.table import Table
from service.model.work import Lane, Line
from service.store.coach.reviews import ReviewStore
from service.store.daily.tries import TryStore
from service.tables.daily import scoring
from service.tables.daily.tries import status_of


@dataclass(frozen=True)
class DailyScoring:
    tries: TryStore
    reviews: ReviewStore

    async def settle(self, table: Table) -> None:
        """Take an ended table's try, if it is one, as far as it can go. It is safe to run twice."""
        if table.daily is None or (player := table.seats[PLAYERS_SEAT].person) is None:
            return
        status, score = status_of(table, table.updated_at), None
        if status is TryStatus.REVIEWING and (score := await self._score(table)):
            status = TryStatus.RANKED
        await self.tries.save(player.id, Try(table.game, table.daily.day, table.id, status, score))

    async def _score(self, table: Table) -> Score | None:
        """Return the score, or else ask for the review that it needs, behind all other thinking."""
        if scoring.measure_of(table.hosted) is Measure.RESULT:
            return scoring.score_of_result(table)
        review = await self.reviews.find(table, PLAYERS_SEAT)
        if review and review.is_complete:
            return scoring.score_of_review(review)
        await self.reviews.ask(table, PLAYERS_SEAT, Line(Lane.SPARE, table.game))
        return None
