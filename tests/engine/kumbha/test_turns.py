import pytest

from engine.game import EndReason, Result
from engine.kumbha import events
from engine.kumbha.board import groups_of
from engine.kumbha.pieces import Color
from tests.support.positions import board_of, kumbha_at, pyramids, started

ONE = "red-large:0,0"
PLACE = "place:red-large:1,0"
# It fits beside neither a red nor a large.
STUCK = "blue-medium"


def row(color, length, y=0):
    return " ".join(f"{color}-large:{x},{y}" for x in range(length))


def story(game):
    return [(event.kind, event.seat) for event in game.step.events[2:]]


def test_play_goes_up_and_wraps_and_the_next_seat_draws():
    bag = "red-medium green-large"
    game = kumbha_at(ONE, "black-large " * 6, "", "red-large", bag=bag, turn=2).play(PLACE)
    assert game.to_act == game.view(None).turn_seat == 0
    assert game.state.hands[0] == pyramids("red-medium " + "black-large " * 6)
    assert game.state.bag == pyramids("green-large")


def test_a_draw_is_secret():
    (drew,) = kumbha_at(ONE, "red-large", "", bag="red-medium").play(PLACE).events(events.Drew)
    assert drew.seen_by(1) == events.Drew(1, *pyramids("red-medium"))
    assert drew.seen_by(0) == drew.seen_by(None) == events.Drew(1, None)


def test_a_seat_that_cannot_play_keeps_its_draw_and_is_passed():
    game = kumbha_at(ONE, "red-large", "", "", bag=f"{STUCK} red-medium").play(PLACE)
    assert story(game) == [("drew", 1), ("passed", 1), ("drew", 2)]
    assert (game.to_act, game.state.hands[1]) == (2, pyramids(STUCK))


def test_play_goes_on_without_drawing_once_the_bag_is_empty():
    game = kumbha_at(ONE, "red-large red-large", STUCK, "").play(PLACE)
    assert story(game) == [("passed", 1), ("passed", 2)]
    assert game.to_act == 0


def test_a_seat_with_only_a_small_must_spend_it():
    assert kumbha_at(ONE, "red-large", "green-small").play(PLACE).moves == ["trade:0"]


def test_the_largest_group_wins_when_the_bag_is_empty_and_nobody_can_play():
    board = f"{ONE} {row('yellow', 3, 5)} {row('yellow', 2, 7)} {row('green', 5, 9)}"
    game = kumbha_at(board, "red-large", STUCK).play(PLACE)
    assert game.result == Result((1,), EndReason.BEST_AT_END, (2, 3))
    assert story(game) == []


def test_the_end_is_checked_after_a_pass():
    game = kumbha_at(ONE, "red-large", "", bag=STUCK).play(PLACE)
    assert story(game) == [("drew", 1), ("passed", 1)]
    assert game.result == Result((0,), EndReason.BEST_AT_END, (2, 0))


def test_a_tie_is_shared():
    game = kumbha_at(f"{ONE} {row('green', 2, 5)}", "red-large", "", "").play(PLACE)
    assert game.result.winners == (0, 2)


def test_a_branching_six_wins_before_anyone_draws():
    board = f"{row('red', 4)} red-medium:1,1"
    game = kumbha_at(board, "red-medium", "", bag="red-small").play("place:red-medium:2,-1")
    assert game.result == Result((0,), EndReason.GOAL_REACHED, (6, 0))
    assert story(game) == []


def test_six_wins_for_its_owner_whoever_played():
    game = kumbha_at(row("yellow", 5), "yellow-large", "blue-small").play("place:yellow-large:5,0")
    assert game.result == Result((1,), EndReason.GOAL_REACHED, (0, 6))


def test_five_and_one_at_a_corner_is_not_six():
    board = f"{row('red', 5)} blue-large:5,0"
    game = kumbha_at(board, "red-large", "blue-small").play("place:red-large:5,1")
    assert game.result is None
    assert game.game.scores(game.state) == (5, 0)


def test_six_of_an_unused_colour_wins_only_once_a_redeal_hands_it_out():
    board = f"{row('black', 5)} {row('blue', 6, 2)}"
    winners = set()
    for seed in range(40):
        game = kumbha_at(board, "black-large green-small", "blue-small", seed=seed)
        game = game.play("place:black-large:5,0")
        assert game.result is None
        game = game.play("redeal")
        lucky = tuple(seat for seat in (0, 1) if game.state.goals[seat] in ("black", "blue"))
        assert (game.result.winners if game.result else ()) == lucky
        winners.add(lucky)
    assert winners == {(), (0,), (1,), (0, 1)}


def test_groups_are_of_one_colour_and_come_largest_first():
    board = board_of("red-large:0,0 blue-large:1,0 red-large:2,0 red-medium:2,1")
    cells = [[each.cell for each in group.pyramids] for group in groups_of(board, Color.RED)]
    assert cells == [[(2, 0), (2, 1)], [(0, 0)]]


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_a_hand_and_a_goal_are_their_seats_alone_until_revealed(viewer):
    game = started("kumbha", 2)
    for seat, hand in enumerate(game.state.hands):
        secrets = hand, game.state.goals[seat]
        shown, revealed = game.view(viewer).seats[seat], game.view(viewer, reveal=True).seats[seat]
        assert (shown.hand, shown.goal) == (secrets if seat == viewer else (None, None))
        assert (revealed.hand, revealed.goal) == secrets
        assert shown.hand_count == len(hand)
        dealt = game.events(events.Dealt)[seat].seen_by(viewer)
        assert (dealt.goal, dealt.hand is None) == (shown.goal, seat != viewer)


def test_a_hand_is_listed_by_colour_then_size():
    hand = "red-large yellow-small yellow-large green-medium blue-small black-small"
    game = kumbha_at(ONE, "red-large", hand, bag="yellow-medium").play(PLACE)
    assert game.view(1).seats[1].hand == pyramids(
        hand.replace("l yellow", "l yellow-medium yellow")
    )
