"""Two seats with an empty bag, where every small must still be played."""

from collections import Counter
from dataclasses import replace

import pytest

from ai.bots import advise, choose_move
from ai.kumbha.habits import JOINS, KEEN, Sign, odds_of
from ai.kumbha.stages import EARLY, KEEPING, SWAPPING, UNSETTLED, stage_of
from ai.levels import Level
from engine.kumbha.pieces import FULL_BAG, Color, Size
from tests.ai.harness import SampledWorld, observation_of
from tests.support.positions import kumbha_at

pytestmark = pytest.mark.usefixtures("warm")

COLORS = dict(zip("RYGBK", Color, strict=True))


def endgame(picture, *hands):
    """Seat 0 is to play for red. A colour's first three letters stand for its mediums."""
    seen, board = Counter(), []
    for y, line in enumerate(picture.split()):
        for x, letter in enumerate(line):
            if letter in COLORS:
                seen[letter] += 1
                board.append(
                    f"{COLORS[letter]}-{'medium' if seen[letter] <= 3 else 'large'}:{x},{y}"
                )
    position = kumbha_at(" ".join(board), *hands)
    rest = Counter(FULL_BAG) - Counter(placed.pyramid for placed in position.state.board)
    rest -= Counter(sum(position.state.hands, ()))
    assert all(pyramid.size is Size.SMALL for pyramid in rest)
    state = replace(position.state, bag=(), spent_smalls=tuple(p.color for p in rest.elements()))
    return replace(position, step=replace(position.step, state=state))


def test_a_bot_that_must_trade_last_first_breaks_up_the_colour_that_it_gives_away():
    board = "RRRRYGBK YYGGBBKK GBKYKYGB KRBGYR"
    position = endgame(board, "yellow-small green-small", "black-small")
    for seed in range(5):
        after = position
        while not after.result:
            seen = observation_of(after, ())
            after = after.play(choose_move(seen, Level.HARD, iterations=3000, seed=seed).notation)
        assert after.state.goals[1] is Color.RED
        assert after.result.scores[1] <= 2


def test_a_hint_does_not_suppose_that_the_rival_can_see_the_goal():
    # Blind to the goal, the rival's Move does as well by growing as by breaking red or yellow.
    board = "RRRRR.YYYYY GGGBBBKKKRG KYK.....BG. ..G.....KB. ..B"
    seen = observation_of(endgame(board, "black-small", "yellow-small"), ())
    chances = [advise(seen, count=1, iterations=6000, seed=n)[0].win_chance for n in range(12)]
    # Red loses to yellow, and to one reply in three. A rival that saw the goal would always win.
    assert sum(chances) / len(chances) == pytest.approx(3 / 4 * 2 / 3, abs=0.15)


@pytest.mark.parametrize(
    ("seats", "bag", "redeals", "trades", "stage"),
    [
        (2, 7, 0, 1, EARLY),
        (2, 6, 1, 1, UNSETTLED),
        (2, 0, 0, 2, KEEPING),
        (2, 0, 0, 1, SWAPPING),
        (3, 0, 0, 2, UNSETTLED),
        (3, 0, 0, 0, KEEPING),
    ],
)
def test_the_smalls_that_are_left_set_the_stage(seats, bag, redeals, trades, stage):
    assert stage_of(seats, bag, redeals, trades) == stage


def test_building_a_colour_speaks_against_it_as_a_goal_that_must_be_traded():
    builds = Sign(JOINS, Color.RED, joining_part=0.3)
    (own, other), (given_away, received) = (odds_of(builds, s, KEEN) for s in (KEEPING, SWAPPING))
    assert own > 1.5 * other
    assert received > 1.5 * given_away


def test_the_shortlist_has_the_frail_way_to_grow_a_group_and_the_firm_one():
    board = ".R.. RR.. YYYYY.GGGGG KKKKKBBBBBG BYKR R".replace(" ", "\n")
    position = endgame(board, "red-large", "yellow-small")
    seen = observation_of(position, ())
    world = SampledWorld(seen, 1)
    offered = {m.notation for m in seen.legal_moves if world.encode(m) in world.shortlist()}
    assert offered >= {"place:red-large:0,0", "place:red-large:2,1"}
