"""A game's result in words."""

from collections.abc import Iterator
from dataclasses import replace

from engine.game import EndReason, Result
from service.api.play.wording import TableWording
from service.model.tables.outcome import Outcome
from service.model.tables.seat import Seat


def result_text(wording: TableWording, outcome: Outcome) -> str:
    """Return who won and why."""
    who = _who_won(wording, outcome)
    if outcome.reason is EndReason.RESIGNATION:
        return " ".join((who, *_giving_up(wording)))
    how = wording.api.ending_text(_as_played(wording), wording.narrator)
    stand_ins, forfeits = _stand_ins_first(wording), _forfeits(wording)
    # The winner comes last if how the game ended was another seat's doing.
    return " ".join([how, *stand_ins, *forfeits, who] if stand_ins else [who, how, *forfeits])


def result_story(wording: TableWording, outcome: Outcome) -> str | None:
    """Return who won with what, or None if the game has nothing to add to `result_text`."""
    table, say, who = wording.table, wording.translator.text, _who_won(wording, outcome)
    if outcome.reason is EndReason.RESIGNATION:
        return " ".join((*_giving_up(wording), who))
    # What happened last in a seat that was given up was not its player's doing.
    names = tuple(
        say("tables.result.stand_in", name=name) if seat.forfeited_at and seat.is_human else name
        for seat, name in zip(table.seats, wording.narrator.seat_names, strict=True)
    )
    played, narrator = _as_played(wording), replace(wording.narrator, seat_names=names)
    story = wording.api.ending_story(table.state, played, table.ending_cause, narrator)
    if story and set(played.winners) != set(outcome.winners):
        return " ".join((story, *_forfeits(wording), who))
    return story and " ".join((story, *_absences(wording)))


def _who_won(wording: TableWording, outcome: Outcome) -> str:
    say, table = wording.translator.text, wording.table
    if outcome.is_draw:
        return say("tables.result.draw")
    if not outcome.winners:
        is_shared = table.has_partners and len(table.teams) == 1
        return say("tables.result.all_lose" if is_shared else "tables.result.nobody")
    *others, last = (wording.narrator.seat_names[seat] for seat in outcome.winners)
    if not others:
        return say("tables.result.winner", name=last)
    is_one_team = set(outcome.winners) <= set(table.team_of(outcome.winners[0]))
    key = "team" if is_one_team else "shared"
    return say(f"tables.result.{key}", others=", ".join(others), last=last)


def _as_played(wording: TableWording) -> Result:
    """Return the rules' own result, which knows nothing of seats that were given up."""
    played = wording.table.rules.result(wording.table.state)
    assert played, "the game was played to its end"
    return played


def _absences(wording: TableWording) -> list[str]:
    return [
        wording.translator.text(_absence_key(seat), name=name)
        for seat, name in zip(wording.table.seats, wording.narrator.seat_names, strict=True)
        if seat.was_away or seat.is_out_of_time
    ]


def _absence_key(seat: Seat) -> str:
    return f"tables.events.{'bank_ran_out' if seat.is_out_of_time else 'seat_forfeited'}"


def _forfeits(wording: TableWording) -> list[str]:
    seats = wording.table.seats
    if not any(seat.forfeited_at for seat in seats):
        return []
    key = "team_forfeits" if any(seat.lost_by_partner for seat in seats) else "forfeits"
    return [*_absences(wording), wording.translator.text(f"tables.result.{key}")]


def _stand_ins_first(wording: TableWording) -> list[str]:
    say, names = wording.translator.text, wording.narrator.seat_names
    return [
        say("tables.result.stand_in_first", name=names[seat])
        for seat in _as_played(wording).winners
        if wording.table.seats[seat].gave_up
    ]


def _giving_up(wording: TableWording) -> Iterator[str]:
    table, say = wording.table, wording.translator.text
    if len(table.teams) > 2 and sum(seat.is_human for seat in table.seats) > 1:
        yield say("tables.events.abandoned.everyone_left")
        return
    for seat, name in zip(table.seats, wording.narrator.seat_names, strict=True):
        if seat.gave_up and table.taken_back:
            yield say("tables.events.taken_back", name=name)
        elif seat.was_away or seat.is_out_of_time:
            yield say(_absence_key(seat), name=name)
        elif seat.gave_up:
            yield say("tables.events.player_resigned", name=name)
