"""The root fields for hints, reviews and practice."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from service.api.coach.practice import PracticeFromInput
from service.api.coach.review import RETRY_SECONDS, GameReview
from service.api.declare import argument, computed, field, given
from service.api.errors import UserError
from service.api.play.lookups import Hint
from service.graphql.arguments import INPUT, READS_MANY, After, TableId
from service.graphql.payloads import HintPayload, Info, TablePayload, attempt, table_payload


@strawberry.type(description="The reply to asking for a review.")
class GameReviewPayload:
    review: GameReview | None = field("The review, once it is ready.")
    retry_after_seconds: int | None = field("Set while it is being computed: when to ask again.")
    error: UserError | None = field("Why the request was refused; null if it succeeded.")


@strawberry.type
class CoachQueries:
    @computed("The best few moves for the seat to act. Off at rated tables.", metadata=READS_MANY)
    async def hint(
        self,
        info: Info,
        table_id: TableId,
        move_number: Annotated[
            int | None, argument("If given, it must be the table's moveCount + 1.")
        ] = UNSET,
        first: Annotated[int, argument("The most moves to suggest, up to 10.")] = 3,
    ) -> HintPayload:
        caller = info.context
        hint, error = await attempt(caller, Hint.find(caller, table_id, given(move_number), first))
        return HintPayload(hint=hint, error=error)

    @computed(
        "A seat's decisions in a finished game, graded. The first request starts the work. "
        "It needs a token.",
        metadata=READS_MANY,
    )
    async def game_review(
        self,
        info: Info,
        table_id: TableId,
        seat: Annotated[int | None, argument("The viewer's own if left out.")] = UNSET,
        first: Annotated[int, argument("The most decisions to give.")] = 100,
        after: After = UNSET,
    ) -> GameReviewPayload:
        caller = info.context
        review, error = await attempt(
            caller, GameReview.find(caller, table_id, given(seat), first, given(after))
        )
        wait = None if review or error else RETRY_SECONDS
        return GameReviewPayload(review=review, retry_after_seconds=wait, error=error)


@strawberry.type
class CoachMutations:
    @computed(
        "Opens a private table against bots that goes on from a move of a finished game, and "
        "counts in no statistics. In a running game whose only person is the viewer it is a "
        "take-back, which resigns that game."
    )
    async def practice_from(
        self, info: Info, input: Annotated[PracticeFromInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        action = caller.actions.coach.practising.practice_from(
            caller,
            input.table_id,
            input.after_move,
            given(input.seat),
            given(input.strength),
            given(input.request_id),
        )
        return await table_payload(caller, action, input.table_id)
