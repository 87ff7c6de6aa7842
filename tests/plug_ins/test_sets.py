"""A game whose state, view and events hold frozensets."""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from service.games.plug_ins import catalogue_of
from service.i18n import translator_for
from service.store.redis.unknown_fields import keep_unknown_fields
from sobremesa import EndReason, Event, HostedGame, MovePlayed, Narrator, Result, Step, check_game
from tests.kinds.small_game import SmallGame
from tests.kinds.straws import Take

# These collide in a set's table, so its order depends on how it was made.
NUMBERS = (0, 8, 16, 32, 64, 128)


class State(NamedTuple):
    left: frozenset[int]
    points: tuple[int, ...]


@dataclass(frozen=True)
class Left(Event):
    kind = "left"
    numbers: frozenset[int]


class Numbers(SmallGame):
    key, name = "numbers", "Numbers"
    min_seats = max_seats = 1
    state_type = view_type = State
    move_types, event_types = (Take,), (Left,)
    all_moves = (Take(1),)

    def start(self, seats, options, dealer):
        self.check_setup(seats, options)
        numbers, dealer = dealer.shuffle(NUMBERS)
        return Step(State(frozenset(numbers), (0,)), (), dealer)

    def to_act(self, state):
        return 0 if state.left else None

    def legal_moves(self, state):
        return self.all_moves if state.left else ()

    def apply(self, state, move, dealer):
        if not state.left:
            return super().apply(state, move, dealer)
        left = state.left - {min(state.left)}
        return Step(State(left, (0,)), (MovePlayed(0, move), Left(0, left)), dealer)

    def view(self, state, viewer, *, reveal=False):
        return state

    def result(self, state):
        return None if state.left else Result((0,), EndReason.GOAL_REACHED, state.points)


def test_it_passes_the_check_and_its_sets_are_shown_in_order():
    assert check_game(Numbers()) == 30
    api = catalogue_of([HostedGame(Numbers())])["numbers"].api
    numbers = frozenset(reversed(NUMBERS))
    header = {"version": 1, "at": 0, "seat": 0, "move_number": 1}
    event = api.event(Left(0, numbers), header, Narrator(translator_for("en"), None, ("Ana",)))
    assert api.state(State(numbers, (0,))).left == event.numbers == NUMBERS
    assert "0, 8, 16, 32, 64, 128" in event.word()


def test_a_set_that_was_stored_in_another_order_is_rewritten_faithfully():
    stored, known, changed = (
        msgspec.msgpack.encode({"left": items}) for items in ([0, 8], [8, 0], [8, 16])
    )
    assert keep_unknown_fields(stored, known, changed) == changed
