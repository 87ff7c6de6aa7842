import pytest

from engine.calabaza import events
from engine.calabaza.state import Phase
from engine.game import EndReason, Result
from tests.support.positions import calabaza_at, seat_of


def solo(held, deck="alarm doctor", draws=28):
    return calabaza_at(deck, f"onion: {held}", turns_left=draws)


@pytest.mark.parametrize("card", ["lemon", "alarm", "sack", "monster-pepper>", "doctor"])
def test_any_card_uses_one_step_and_asks_nothing(card):
    game = solo("apple", f"{card} jack").play("draw")
    assert (game.view(0).draws_left, game.state.phase) == (27, Phase.TURN)


def test_the_last_card_is_resolved_in_full_before_the_loss():
    game = solo("lemon jack", "monster-lemon> doctor", draws=1).play("draw")
    assert (game.result, game.view(0).draws_left) == (None, 0)
    lost = game.play("jack")
    assert (lost.result, lost.view(0).draws_left) == (
        Result((), EndReason.COUNTER_RAN_OUT, (1,)),
        0,
    )


def test_the_last_card_may_win():
    game = solo("onion pepper [lemon] [carrot]", "apple doctor", draws=1).play("draw")
    assert game.result == Result((0,), EndReason.GOAL_REACHED, (5,))


@pytest.mark.parametrize(
    ("held", "covers"),
    [
        ("lemon apple", ""),
        ("lemon apple sack", "apple lemon"),
        ("onion apple sack sack", "apple apple,onion onion"),
        ("[lemon] apple sack", "apple apple,lemon none"),
    ],
)
def test_a_cover_names_any_other_set_that_the_sacks_can_hold(held, covers):
    assert solo(held).moves == [*(f"cover:{cover}" for cover in covers.split()), "draw"]


def test_a_cover_is_free_once_before_each_draw():
    game = solo("[lemon] [apple] carrot").play("cover:lemon, Carrot")
    assert game.step.events[0].move.notation == "cover:carrot,lemon"
    assert game.step.events[1:] == (
        events.PumpkinUncovered(0, "apple"),
        events.PumpkinHidden(0, "carrot"),
    )
    assert game.state.seats[0] == seat_of("onion: [lemon] [carrot] apple")
    assert (game.view(0).draws_left, game.moves) == (28, ["draw"])
    assert game.refusal("cover:none") == "already_covered"
    assert game.play("draw", "cover:none").state.seats[0].items == ("sack", "sack")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("hide:apple", "solo_uses_cover"),
        ("look", "solo_uses_cover"),
        ("cover:lemon", "cover_unchanged"),
        ("cover:carrot", "not_held"),
        ("cover:apple,apple", "not_held"),
        ("cover:apple,lemon,onion", "too_few_sacks"),
    ],
)
def test_a_bad_cover_says_why(move, reason):
    assert solo("[lemon] apple onion sack").refusal(move) == reason


def test_solo_sacks_are_open():
    sacks = solo("[lemon] [apple]").view(0).seats[0].filled_sacks
    assert [sack.pumpkin for sack in sacks] == ["lemon", "apple"]
