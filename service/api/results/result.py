"""How a game ended."""

from itertools import chain, repeat
from typing import Self

import strawberry
from msgspec.structs import astuple

from service.api.declare import field
from service.api.enums import EndReason, Verdict
from service.api.play.wording import TableWording
from service.api.results.words import result_story, result_text
from service.model.tables.outcome import Outcome
from service.model.tables.table import Table
from service.model.validation import MAX_INT


@strawberry.type(description="What a rated game did to a player's rating.")
class RatingChange:
    before: int = field("The rating before.")
    after: int = field("The rating after.")
    delta: int = field("`after` minus `before`.")


@strawberry.type(description="Where a seat finished.")
class Standing:
    seat: int = field("The seat's index.")
    team: int | None = field("Its team's place in the table's `teams`; null if there are none.")
    rank: int = field("From 1; equals and partners share a rank. Whoever gave up comes last.")
    verdict: Verdict = field("Whether it won, drew or lost.")
    payoff: float = field(
        "What the result is worth, from 0 to 1. Unless the rules say, it is a share of the win."
    )
    forfeited: bool = field("Whether its own player resigned, left or was away.")
    was_away: bool = field(
        "Whether a stand-in had it at the end, or made most of its moves. Its player cannot win."
    )
    score: int = field("The game's own measure, such as pumpkin types held or a group's size.")
    rating_change: RatingChange | None = field(
        "At a rated table, set by the RatingsAppliedEvent that follows the end."
    )


@strawberry.type(description="The result of a finished game.")
class GameResult:
    winners: list[int] = field(
        "Seat indexes. Empty in a draw, when all lose, and when every seat was given up."
    )
    is_draw: bool = field("Whether the game ended level between all its seats or teams.")
    ending: str | None = field("The game's own name for this ending, if it has one.")
    reason: EndReason = field("Why it ended.")
    standings: list[Standing] = field("Every seat, best first.")
    text: str = field("Who won and why, in the viewer's language.")
    story: str | None = field(
        "Who won with what, in the viewer's language. It can stand in place of `text`. Null if "
        "the game has nothing to add to that."
    )

    @classmethod
    def of(cls, wording: TableWording, outcome: Outcome) -> Self:
        return cls(
            winners=list(outcome.winners),
            is_draw=outcome.is_draw,
            ending=outcome.ending,
            reason=outcome.reason,
            standings=sorted(standings_of(wording.table), key=lambda standing: standing.rank),
            text=result_text(wording, outcome),
            story=result_story(wording, outcome),
        )


def standings_of(table: Table) -> list[Standing]:
    """Return where each seat of a finished table came, in the order of the seats."""
    outcome = table.outcome
    assert outcome, "the table is finished"
    changes = {
        seat: RatingChange(before=before, after=after, delta=after - before)
        for seat, before, after in map(astuple, outcome.rating_changes or ())
    }
    return [
        Standing(
            seat=index,
            team=table.team_index(index),
            rank=rank,
            verdict=outcome.verdict(index),
            # Release 1.1 stored scores that no Int holds, and one would break a whole list.
            score=max(-MAX_INT, min(score, MAX_INT)),
            payoff=outcome.payoff(index),
            forfeited=seat.gave_up,
            was_away=seat.was_away,
            rating_change=changes.get(index),
        )
        for index, (seat, rank, score) in enumerate(
            zip(table.seats, outcome.ranks, chain(outcome.scores, repeat(0)), strict=False)
        )
    ]
