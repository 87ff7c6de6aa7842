"""Set positions with one right answer, or one wrong one."""

from collections import Counter
from dataclasses import replace

import pytest

from ai.bots import advise, choose_move, think
from ai.budget import Budget
from ai.levels import Level
from engine.calabaza.cards import Card, CardKind, pumpkin_card
from engine.calabaza.options import Options, build_deck, deck_counts
from engine.kumbha.pieces import FULL_BAG
from tests.ai.harness import observation_of
from tests.support.positions import calabaza_at, kumbha_at

pytestmark = pytest.mark.usefixtures("warm")
thinking_levels = pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.EXPERT])


def row(color, count, y=0):
    sizes = ("medium",) * 3 + ("large",) * 3
    return " ".join(f"{color}-{sizes[x]}:{x},{y}" for x in range(count))


def with_state(position, **changes):
    return replace(position, step=replace(position.step, state=replace(position.state, **changes)))


def kumbha(board, *hands, **rest):
    """Seat 0 is to play for red, and the bag has all the other pyramids."""
    position = kumbha_at(board, *hands, **rest)
    state = position.state
    out = Counter(placed.pyramid for placed in state.board) + Counter(sum(state.hands, ()))
    return with_state(position, bag=tuple((Counter(FULL_BAG) - out).elements()))


def calabaza(top, *seats):
    """The deck has all the other cards under these."""
    position = calabaza_at(top, *seats, turns_left=500)
    state = position.state
    rest = Counter(build_deck(deck_counts(len(seats), Options()))) - Counter(state.deck)
    for seat in state.seats:
        rest.subtract(map(pumpkin_card, seat.pumpkins + seat.hidden))
        rest.subtract(map(Card, seat.items + (CardKind.SACK,) * len(seat.hidden)))
    return with_state(position, deck=state.deck + tuple(rest.elements()))


def outcomes(position, level):
    observation = observation_of(position)
    moves = (choose_move(observation, level, iterations=1500, seed=seed) for seed in range(5))
    return [position.play(move.notation) for move in moves]


WINS_IN_ONE = {
    "place": kumbha(row("red", 5), "red-large blue-large red-small green-small", "black-large"),
    "move": kumbha(
        f"{row('red', 5)} blue-large:4,1 red-large:4,2", "yellow-small blue-medium", "black-large"
    ),
    "pick": calabaza("jack onion apple", "onion: onion pepper lemon carrot cat", "lemon:").play(
        "cat"
    ),
}


@thinking_levels
@pytest.mark.parametrize("name", WINS_IN_ONE)
def test_takes_a_win_in_one(level, name):
    for after in outcomes(WINS_IN_ONE[name], level):
        assert after.result.winners == (0,)


@pytest.mark.parametrize("name", WINS_IN_ONE)
def test_a_win_in_one_is_the_first_advice_and_is_certain(name):
    best, *_ = advise(observation_of(WINS_IN_ONE[name]), count=3, iterations=1500, seed=1)
    assert best.win_chance == 1
    assert WINS_IN_ONE[name].play(best.move.notation).result.winners == (0,)


@thinking_levels
def test_does_not_complete_a_group_that_may_be_a_rivals(level):
    position = kumbha(f"{row('yellow', 5)} blue-large:4,1", "yellow-large", "black-large")
    assert not any(after.result for after in outcomes(position, level))


@thinking_levels
def test_does_not_trade_away_a_nearly_whole_group(level):
    board = f"{row('red', 5)} blue-large:4,1"
    position = kumbha(board, "green-small blue-medium", "red-large black-large")
    assert all(after.state.goals[0] == "red" for after in outcomes(position, level))


@thinking_levels
def test_does_not_leave_a_rival_its_last_pumpkin(level):
    position = calabaza("jack apple sack", "onion: cat", "lemon: onion pepper lemon carrot")
    for after in outcomes(position.play("cat"), level):
        assert after.state.deck[0].pumpkin != "apple"


@thinking_levels
def test_defends_a_pumpkin_that_it_needs(level):
    position = calabaza("monster-apple>", "onion: onion pepper lemon apple jack", "lemon: onion")
    for after in outcomes(position.play("draw"), level):
        assert CardKind.JACK not in after.state.seats[0].items


def test_a_bot_does_not_look_twice_while_nobody_draws():
    position, events = calabaza("jack", "onion: lemon sack", "lemon: apple sack"), []

    def weighed_after(*notations):
        nonlocal position
        for notation in notations:
            position = position.play(notation)
            events.extend(position.step.events)
        findings = think(observation_of(position, events), Level.HARD, Budget(0, 50), seed=1)
        return {advice.move.notation for advice in findings.ranking}

    assert weighed_after("hide:lemon", "look", "keep", "hide:apple") == {"draw", "look"}
    assert weighed_after("look", "keep") == {"draw"}
    assert weighed_after("draw") == {"draw", "look"}
