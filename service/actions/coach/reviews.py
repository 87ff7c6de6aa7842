"""Reviews of finished games, which the workers compute when one is first asked for."""

from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.play.reading import TableReader
from service.actions.safety.storage import REVIEW_BYTES, claim_storage
from service.model.errors import invalid
from service.model.review import Review
from service.model.tables.table import Snapshot, Status
from service.model.validation import check_range
from service.model.work import Lane, Line
from service.store.coach.reviews import ReviewStore
from service.store.safety.rates import Rate, RateLimiter
from service.tables import refusals


@dataclass(frozen=True)
class Reviews:
    reader: TableReader
    reviews: ReviewStore
    rates: RateLimiter

    async def ask(
        self, caller: Caller, table_id: str, seat: int | None
    ) -> tuple[Snapshot, int, Review | None]:
        """Return the table, the seat, and its review or None while the workers are at it.

        A finished game has no secrets, so whoever may see it may ask about any seat. Only a request
        that starts a review counts against the rate.
        """
        account = await caller.account()
        snapshot = await self.reader.load_visible(caller, table_id)
        table = snapshot.table
        refusals.require_status(table, Status.FINISHED)
        refusals.require_unsealed(table)
        seat = table.seat_showing(account.id) if seat is None else seat
        if seat is None:
            raise invalid("seat", "review_needs_seat")
        check_range("seat", seat, 0, len(table.seats) - 1)
        review = await self.reviews.find(table, seat)
        if review and review.is_complete:
            return snapshot, seat, review
        if review is None:
            await self.rates.spend(Rate.REVIEW, account.id)
            await claim_storage(self.rates, caller, REVIEW_BYTES)
        await self.reviews.ask(table, seat, Line.of(Lane.REVIEWS, table.game, account.id))
        return snapshot, seat, None
