from collections import Counter

import pytest

from engine.kumbha import events
from engine.kumbha.pieces import Color
from tests.support.positions import board_of, kumbha_at, pyramids

ROW = "red-large:0,0 red-medium:1,0 blue-medium:2,0"
# Always playable, so a seat that holds it is never passed.
READY = "blue-small"


@pytest.mark.parametrize(
    ("color", "move"),
    [
        ("red", "grab:0,0"),
        ("yellow", "move:0,0:1,1"),
        ("green", "trade:1"),
        ("blue", "redeal"),
        ("black", "new-hand"),
    ],
)
def test_each_small_has_its_action_and_is_spent_for_good(color, move):
    game = kumbha_at(ROW, f"{color}-small", READY)
    assert {each.partition(":")[0] for each in game.moves} == {move.partition(":")[0]}
    after = game.play(move)
    assert after.view(None).spent_smalls == (color,)
    assert pyramids(f"{color}-small")[0] not in after.state.hands[0] + after.state.bag


def test_grab_takes_any_pyramid_and_may_split_the_board():
    game = kumbha_at(ROW, "red-small " + "black-large " * 5, READY)
    assert [move for move in game.moves if "grab" in move] == ["grab:0,0", "grab:1,0", "grab:2,0"]
    assert game.refusal("grab:3,0") == "cell_empty"
    after = game.play("grab:1,0")
    assert after.state.board == board_of("red-large:0,0 blue-medium:2,0")
    assert after.state.hands[0] == pyramids("red-medium " + "black-large " * 5)
    assert after.events(events.Grabbed) == [events.Grabbed(0, *pyramids("red-medium"), 1, 0)]


def test_grab_may_empty_the_board():
    game = kumbha_at("red-large:3,3", "red-small", "blue-medium").play("grab:3,3")
    assert game.moves == ["place:blue-medium:0,0"]


def test_move_may_split_the_board():
    game = kumbha_at(ROW, "yellow-small", READY).play("move:1,0:3,0")
    assert game.state.board == board_of("red-large:0,0 blue-medium:2,0 red-medium:3,0")
    assert game.events(events.Relocated) == [
        events.Relocated(0, *pyramids("red-medium"), 1, 0, 3, 0)
    ]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("move:0,0:-1,0", "no_match"),  # Only its own old cell would match.
        ("move:0,0:3,0", "no_match"),
        ("move:0,0:0,0", "same_cell"),
        ("move:0,0:2,0", "cell_taken"),
        ("move:5,5:1,1", "cell_empty"),
    ],
)
def test_a_moved_pyramid_must_fit_elsewhere_among_the_rest(move, reason):
    game = kumbha_at(ROW, "yellow-small", READY)
    assert game.refusal(move) == reason
    assert move not in game.moves


def test_move_needs_two_pyramids():
    alone = kumbha_at("red-large:3,3", "yellow-small blue-small", READY)
    assert alone.moves == ["redeal"]
    assert alone.refusal("move:3,3:0,0") == "too_few_to_move"
    pair = kumbha_at("red-large:0,0 red-large:1,0", "yellow-small", READY)
    assert len(pair.moves) == 6
    assert pair.refusal("move:0,0:2,0") is None


def test_a_trade_is_with_any_other_seat():
    game = kumbha_at(ROW, READY, "green-small", READY, turn=1)
    assert game.moves == ["trade:0", "trade:2"]
    reasons = [game.refusal(f"trade:{seat}") for seat in (1, 3, -1)]
    assert reasons == ["trade_with_self", "no_such_seat", "no_such_seat"]
    assert game.play("trade:2").state.goals == ("red", "green", "yellow", "blue", "black")


def test_only_the_two_who_trade_see_the_goals():
    (trade,) = kumbha_at(ROW, "green-small", READY, "").play("trade:2").events(events.GoalsTraded)
    assert trade.seen_by(0) == trade.seen_by(2) == events.GoalsTraded(0, 2, "red", "green")
    assert trade.seen_by(1) == trade.seen_by(None) == events.GoalsTraded(0, 2, None, None)


def test_a_redeal_mixes_all_five_goals():
    redeals = [kumbha_at(ROW, READY, READY, seed=seed).play("redeal") for seed in range(40)]
    assert {game.state.goals[0] for game in redeals} == set(Color)
    for game in redeals:
        assert set(game.state.goals) == set(Color)
        dealt = [event.seen_by(1) for event in game.events(events.GoalRedealt)]
        assert dealt == [events.GoalRedealt(0, None), events.GoalRedealt(1, game.state.goals[1])]


def test_a_new_hand_is_five_from_the_bag_with_the_old_hand_mixed_in():
    bag, drawn = "green-large " * 6, Counter()
    for seed in range(10):
        game = kumbha_at(ROW, "black-small red-large", READY, bag=bag, seed=seed).play("new-hand")
        (replaced,) = game.events(events.HandReplaced)
        assert replaced == events.HandReplaced(0, 1, 5, pyramids("red-large"), game.state.hands[0])
        assert replaced.seen_by(1) == events.HandReplaced(0, 1, 5, None, None)
        drawn[pyramids("red-large")[0] in game.state.hands[0]] += 1
    assert set(drawn) == {True, False}


@pytest.mark.parametrize(("rest", "bag"), [("", ""), ("red-large", ""), ("", "red-large " * 4)])
def test_a_new_hand_takes_all_there_are_if_fewer_than_five(rest, bag):
    game = kumbha_at(ROW, f"black-small {rest}", READY, bag=bag).play("new-hand")
    assert (game.state.hands[0], game.state.bag) == (pyramids(f"{rest} {bag}"), ())


def test_drawing_resumes_if_a_new_hand_refills_the_bag():
    game = kumbha_at(ROW, "black-small " + "red-large " * 7, READY).play("new-hand")
    assert game.events(events.Drew) == [events.Drew(1, *pyramids("red-large"))]
    assert game.view(None).bag_count == 1
