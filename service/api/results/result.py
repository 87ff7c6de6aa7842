"""How a game ended."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

import strawberry
from msgspec.structs import astuple

from engine.game import Result
from service.api.declare import field
from service.api.enums import EndReason
from service.api.play.wording import TableWording
from service.model.tables.table import Outcome


@strawberry.type(description="What a rated game did to a player's rating.")
class RatingChange:
    before: int = field("The rating before.")
    after: int = field("The rating after.")
    delta: int = field("`after` minus `before`.")


@strawberry.type(description="Where a seat finished.")
class Standing:
    seat: int = field("The seat's index.")
    rank: int = field("From 1; equals share a rank. Whoever resigned or left comes last.")
    score: int = field("The game's own measure, such as pumpkin types held or a group's size.")
    rating_change: RatingChange | None = field(
        "At a rated table, set by the RatingsAppliedEvent that follows the end."
    )


@strawberry.type(description="The result of a finished game.")
class GameResult:
    winners: list[int] = field(
        "Seat indexes. Empty when a solo game is lost, or when every seat was given up."
    )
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
            reason=outcome.reason,
            standings=sorted(standings_of(outcome), key=lambda standing: standing.rank),
            text=result_text(wording, outcome),
            story=_story(wording, outcome),
        )


def standings_of(outcome: Outcome) -> list[Standing]:
    """Return where each seat finished, in the order of the seats."""
    changes = {
        seat: RatingChange(before=before, after=after, delta=after - before)
        for seat, before, after in map(astuple, outcome.rating_changes or ())
    }
    return [
        Standing(seat=seat, rank=rank, score=score, rating_change=changes.get(seat))
        for seat, (rank, score) in enumerate(zip(outcome.ranks, outcome.scores, strict=True))
    ]


def result_text(wording: TableWording, outcome: Outcome) -> str:
    who = _who_won(wording, outcome)
    if outcome.reason is EndReason.RESIGNATION:
        return " ".join((who, *_giving_up(wording)))
    how = wording.api.ending_text(_as_played(wording), wording.narrator)
    stand_ins, forfeits = _stand_ins_first(wording), _forfeits(wording)
    # The winner comes last if how the game ended was another seat's doing.
    return " ".join([how, *stand_ins, *forfeits, who] if stand_ins else [who, how, *forfeits])


def _story(wording: TableWording, outcome: Outcome) -> str | None:
    table, say, who = wording.table, wording.translator.text, _who_won(wording, outcome)
    if outcome.reason is EndReason.RESIGNATION:
        return " ".join((*_giving_up(wording), who))
    # What happened last in a seat that was given up was not its player's doing.
    names = tuple(
        say("tables.result.stand_in", name=name) if seat.forfeited_at else name
        for seat, name in zip(table.seats, wording.narrator.seat_names, strict=True)
    )
    played, narrator = _as_played(wording), replace(wording.narrator, seat_names=names)
    story = wording.api.ending_story(table.state, played, table.ending_cause, narrator)
    if story and played.winners != outcome.winners:
        return " ".join((story, *_forfeits(wording), who))
    return story


def _who_won(wording: TableWording, outcome: Outcome) -> str:
    say, names = wording.translator.text, wording.narrator.seat_names
    winners = [names[seat] for seat in outcome.winners]
    if not winners:
        return say("tables.result.nobody")
    if len(winners) > 1:
        return say("tables.result.shared", others=", ".join(winners[:-1]), last=winners[-1])
    return say("tables.result.winner", name=winners[0])


def _as_played(wording: TableWording) -> Result:
    """Return the rules' own result, which knows nothing of seats that were given up."""
    played = wording.table.rules.result(wording.table.state)
    assert played, "the game was played to its end"
    return played


def _forfeits(wording: TableWording) -> list[str]:
    has_any = any(seat.forfeited_at for seat in wording.table.seats)
    return [wording.translator.text("tables.result.forfeits")] * has_any


def _stand_ins_first(wording: TableWording) -> list[str]:
    say, names = wording.translator.text, wording.narrator.seat_names
    return [
        say("tables.result.stand_in_first", name=names[seat])
        for seat in _as_played(wording).winners
        if wording.table.seats[seat].forfeited_at
    ]


def _giving_up(wording: TableWording) -> Iterator[str]:
    table, say = wording.table, wording.translator.text
    if len(table.seats) > 2 and sum(seat.is_human for seat in table.seats) > 1:
        yield say("tables.events.abandoned.everyone_left")
        return
    last = max(seat.forfeited_at or 0 for seat in table.seats)
    for seat, name in zip(table.seats, wording.narrator.seat_names, strict=True):
        if seat.forfeited_at and table.taken_back:
            yield say("tables.events.taken_back", name=name)
        elif seat.away_since:
            yield say("tables.events.seat_forfeited", name=name)
        elif seat.forfeited_at == last:
            yield say("tables.events.player_resigned", name=name)
