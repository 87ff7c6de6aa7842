"""What a network is told about a game that it has never met."""

import weakref
from dataclasses import dataclass
from typing import NamedTuple

import pytest

from ai.networks import memo
from ai.networks.layout import survey
from ai.networks.reading import Reader
from ai.observation import Observation, observe, observe_opening
from engine.game import Move, NoOptions
from engine.registry import GAMES
from tests.kinds import lanterns
from tests.kinds.serve import RULES


class Board(NamedTuple):
    stacks: tuple
    points: tuple
    turn_seat: int


@dataclass(frozen=True)
class Put(Move):
    stack: int

    @property
    def notation(self):
        return f"put:{self.stack}"


def seeing(view, seat=0, moves=(Put(0), Put(3), Put(4))):
    return Observation("any", seat, 2, NoOptions(), view, (), moves)


def read(layout, seen, reader=None):
    reader = reader or Reader(layout)
    position = reader.position(seen)
    return sorted(position.inputs), [
        sorted(row) for row in reader.moves(position, seen.legal_moves)
    ]


THREE_IN_A_ROW = Board(((0,), (0,), (0,), (), (1,)), (7, 3), 0)
LAYOUT = survey([seeing(THREE_IN_A_ROW)])


def test_the_survey_finds_boards_seats_and_indices():
    assert LAYOUT == {"Put.stack": "index", ".stacks": "grid", ".points": "by_seat"}


def test_each_seat_sees_a_mirrored_position_alike_but_for_which_seat_it_is():
    mirrored = Board(((1,), (1,), (1,), (), (0,)), (3, 7), 1)
    first, _ = read(LAYOUT, seeing(THREE_IN_A_ROW))
    second, _ = read(LAYOUT, seeing(mirrored, seat=1))
    assert len(set(first) - set(second)) == 1


def test_completing_a_line_is_the_same_trait_wherever_it_is():
    def traits(stacks, stack):
        return set(read(LAYOUT, seeing(Board(stacks, (0, 0), 0), moves=(Put(stack),)))[1][0])

    left, right = traits(((0,), (0,), (0,), (), ()), 3), traits(((), (), (0,), (0,), (0,)), 1)
    blocked = traits(((0,), (1,), (0,), (), ()), 3)
    assert left & right - blocked


@pytest.mark.parametrize("rules", [*RULES.values(), *GAMES.values()], ids=lambda rules: rules.key)
def test_what_was_read_before_changes_nothing(rules, monkeypatch):
    openings = [observe_opening(rules, rules.max_seats, str(deal)) for deal in range(6)]
    layout = survey(openings)
    afresh = [read(layout, each) for each in openings]
    for most_kept in (10**6, 0):
        monkeypatch.setattr(memo, "_MOST_KEPT", most_kept)
        reader = Reader(layout)
        assert [read(layout, each, reader) for each in openings] == afresh


@pytest.mark.parametrize("rules", [*RULES.values(), *GAMES.values()], ids=lambda rules: rules.key)
def test_what_was_read_is_freed_without_the_garbage_collector(rules):
    opening = observe_opening(rules, rules.max_seats)
    reader = Reader(survey([opening]))
    position = reader.position(opening)
    reader.moves(position, opening.legal_moves)
    kept = [*map(weakref.ref, (position.memo, *position.memo._describers.values()))]
    del reader, position
    assert len(kept) > 1
    assert not any(each() for each in kept)


@pytest.mark.parametrize(
    "value",
    [
        [1, [2, None]],
        {"a": [1], 2: {3}},
        frozenset("ab"),
        (1, "a", None, 2.5),
        float("inf"),
        10**40,
    ],
)
def test_any_plain_value_can_be_read(value):
    seen = seeing(Board(value, (1, 2), 0))
    inputs, traits = read(survey([seen]), seen)
    assert inputs
    assert len(traits) == 3


def test_a_card_that_fits_its_row_has_one_trait_whichever_card_and_row_it_is():
    rules = lanterns.Lanterns()
    reader = Reader(survey([observe_opening(rules, 2)]))

    def traits(card, rows):
        hands, told = ((lanterns.Card(*card),) * 2,) * 2, ((True,) * 2,) * 2
        seen = observe(
            rules, 2, NoOptions(), lanterns.State(hands, told, (), (), rows, 4, 3, 0), ()
        )
        return set(reader.moves(reader.position(seen), [lanterns.Play(0)])[0])

    fitting = traits((0, 1), (0, 2, 1)) & traits((1, 3), (1, 2, 0)) & traits((2, 2), (3, 0, 1))
    assert (
        fitting - traits((0, 1), (1, 0, 0)) - traits((1, 3), (2, 0, 2)) - traits((2, 2), (1, 1, 0))
    )
