"""The review of one seat's play in a finished game."""

from typing import Any, Self

import strawberry

from ai.review import summary
from ai.review.judgement import Grade
from engine.sides import payoffs_of, teams_of
from service.actions.bundle import ApiCaller
from service.api.declare import NEXT_CURSOR, field, publish_enum
from service.api.games.game_api import GameMove
from service.api.play.wording import TableWording
from service.model.paging import check_page_size, parse_number_cursor
from service.model.review import Review, ReviewedMove
from service.model.tables.table import Table

# How long a client should wait before it asks again for a review that is not ready.
RETRY_SECONDS = 2

publish_enum(
    Grade,
    "MoveGrade",
    "How good a move was, by what its seat knew. A loss within the noise is never worse than GOOD.",
    BEST="No better move was found.",
    GOOD="It gave up less than 0.02 of a win, or no more than the noise.",
    INACCURACY="It gave up 0.02 or more.",
    MISTAKE="It gave up 0.05 or more.",
    BLUNDER="It gave up 0.12 or more.",
)


@strawberry.type(
    description="A move that had an alternative. All from `grade` on is null if the game's bots "
    "could not search the position, or found too little evidence to grade it."
)
class ReviewedDecision:
    move_number: int = field("The move. Its position is the one after `moveNumber` - 1.")
    played: GameMove = field("The move that was played.")
    by_bot: bool = field("Whether a bot played it.")
    grade: Grade | None = field("How good it was.", default=None)
    win_chance: float | None = field("The share of a win to expect before it.", default=None)
    uncertainty: float | None = field(
        "How far out `winChance` may be, if that is known. 0 means proven.", default=None
    )
    best: GameMove | None = field("The best move that was found.", default=None)
    reason: str | None = field("A true fact in the best move's favour, if any.", default=None)
    loss: float | None = field("How much of `winChance` the move played gave up.", default=None)
    noise: float | None = field(
        "A loss up to this size may be the search's own error. 0 means exact.", default=None
    )

    @classmethod
    def of(cls, wording: TableWording, move: ReviewedMove, view: Any) -> Self:
        def offered(notation: str) -> GameMove:
            return wording.move_in(view, wording.table.rules.parse_move(notation))

        decision = cls(move_number=move.number, played=offered(move.notation), by_bot=move.by_bot)
        if judged := move.judgement:
            decision.grade, decision.win_chance = judged.grade, judged.chance
            decision.best, decision.reason = offered(judged.best), wording.reason(judged.reason)
            decision.loss, decision.noise = judged.loss, judged.noise
            decision.uncertainty = judged.uncertainty
        return decision


@strawberry.type(description="A stretch of moves over which the seat's chance changed the most.")
class TurningPoint:
    first_move_number: int = field("The seat's decision with which it begins.")
    last_move_number: int = field("The move with which it ends.")
    win_chance_before: float = field("The share of a win to expect before it.")
    win_chance_after: float = field("The same after it, or the result if it ends the game.")
    by_own_choice: bool = field("Whether that decision made it, and not chance or other seats.")


@strawberry.type(description="One seat's play in a finished game, judged by what it knew then.")
class GameReview:
    seat: int = field("The seat.")
    accuracy: float | None = field(
        "From 0 to 100: how much of its chances the seat kept through its decisions, leaving out "
        "a stand-in's. Null if none was graded."
    )
    luck: float | None = field(
        "How much of a win the seat gained, or if negative lost, by all that it did not choose: "
        "the deal, the draws and the other seats' play. Null if nothing was graded."
    )
    total_loss: float = field("The sum of every decision's `loss`.")
    exact: bool = field("Whether every chance is exact, and not estimated by a search.")
    turning_points: list[TurningPoint] = field("At most three, in the order of play.")
    decision_count: int = field("How many decisions there are in all.")
    decisions: list[ReviewedDecision] = field("This page of them, in the order of play.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    async def find(
        cls, caller: ApiCaller, table_id: str, seat: int | None, first: int, after: str | None
    ) -> Self | None:
        """Return a page of the review, or None while the workers are computing it."""
        reader = caller.actions.play.reader
        check_page_size(reader.settings, first)
        start = parse_number_cursor(after) or 0
        snapshot, seat, review = await caller.actions.coach.reviews.ask(caller, table_id, seat)
        if review is None:
            return None
        table = snapshot.table
        wording, states = TableWording(table, caller.translator), await reader.past_states(table)
        decisions = [move for move in review.moves if not move.is_forced]
        judged = {move.number: move.judgement for move in review.moves if move.judgement}
        result = _payoff(table, seat)
        is_human = table.seats[seat].is_human
        return cls(
            seat=seat,
            accuracy=summary.accuracy(
                move.judgement
                for move in decisions
                if move.judgement and not (is_human and move.by_bot)
            ),
            luck=summary.luck(judged, _par(table, review), result),
            total_loss=sum(judgement.loss for judgement in judged.values()),
            exact=0 < len(review.moves) == sum(not each.noise for each in judged.values()),
            turning_points=[
                TurningPoint(
                    first_move_number=swing.first_move,
                    last_move_number=swing.last_move,
                    win_chance_before=swing.before,
                    win_chance_after=swing.after,
                    by_own_choice=swing.is_own,
                )
                for swing in summary.turning_points(judged, table.move_count, result)
            ],
            decision_count=len(decisions),
            decisions=[
                ReviewedDecision.of(wording, move, table.rules.view(states[move.number - 1], seat))
                for move in decisions[start : start + first]
            ],
            next_cursor=str(start + first) if first and start + first < len(decisions) else None,
        )


def _payoff(table: Table, seat: int) -> float | None:
    """Return the seat's result by the rules alone, or None if the game was not played out."""
    result = table.rules.result(table.state)
    if result is None:
        return None
    return payoffs_of(result, teams_of(table.rules, len(table.seats), table.options))[seat]


def _par(table: Table, review: Review) -> float:
    """Return the payoff that the best play expects before the deal, or else at its first move."""
    teams = teams_of(table.rules, len(table.seats), table.options)
    result = table.rules.result(table.state)
    if len(teams) > 1 and not (result and result.payoffs):
        return 1 / len(teams)
    return next((move.judgement.chance for move in review.moves if move.judgement), 0)
