import pytest

from engine.calabaza import events
from engine.calabaza.state import Phase
from engine.game import EndReason
from tests.support.positions import calabaza_at, cards, seat_of


def holding(held, deck="sack doctor", **more):
    return calabaza_at(deck, f"onion: {held}", "apple", **more)


def inside(game, viewer, reveal=False):
    return [sack.pumpkin for sack in game.view(viewer, reveal).seats[0].filled_sacks]


def test_hiding_before_a_turn_costs_nothing():
    game = holding("lemon lemon apple sack sack")
    assert game.moves == ["draw", "hide:apple", "hide:lemon"]
    after = game.play("hide:lemon")
    assert after.state.seats[0] == seat_of("onion: lemon apple sack [lemon]")
    assert (after.to_act, after.state.turns_left) == (0, game.state.turns_left)
    assert after.moves == ["draw", "look"]


@pytest.mark.parametrize(
    ("held", "reason"),
    [
        ("lemon", "no_empty_sack"),
        ("lemon sack [apple]", "sack_already_filled"),
        ("apple sack", "not_face_up"),
    ],
)
def test_hiding_needs_an_empty_sack_no_filled_one_and_the_pumpkin(held, reason):
    assert holding(held).refusal("hide:lemon") == reason


def test_a_new_sack_asks_at_once_and_either_answer_ends_the_turn():
    game = holding("lemon").play("draw")
    assert (game.state.phase, game.moves) == (Phase.NEW_SACK, ["hide:lemon", "keep"])
    assert game.refusal("draw") == "phase_new_sack"
    for move, held in [("hide:lemon", "[lemon]"), ("keep", "lemon sack")]:
        after = game.play(move)
        assert (after.state.seats[0], after.to_act) == (seat_of(f"onion: {held}"), 1)


@pytest.mark.parametrize("held", ["jack", "lemon [apple]"])
def test_a_new_sack_does_not_ask_if_it_cannot_be_filled(held):
    game = holding(held).play("draw")
    assert (game.state.seats[0], game.to_act) == (seat_of(f"onion: {held} sack"), 1)


@pytest.mark.parametrize("held", ["lemon sack sack", "lemon sack [apple]"])
def test_a_third_sack_is_discarded_without_asking(held):
    game = holding(held).play("draw")
    assert game.state.seats[0] == seat_of(f"onion: {held}")
    assert (game.state.discards, game.to_act) == (cards("sack"), 1)


def test_a_hidden_pumpkin_leaves_room_for_two_face_up():
    game = holding("lemon [lemon]", "lemon doctor").play("draw")
    assert game.state.seats[0] == seat_of("onion: lemon lemon [lemon]")


def test_a_sack_that_is_looked_into_moves_only_to_another_type():
    game = holding("lemon apple [lemon]").play("look")
    assert game.moves == ["discard-sack", "hide:apple", "keep"]
    reasons = [game.refusal(move) for move in ("hide:lemon", "hide:carrot", "draw")]
    assert reasons == ["same_type", "not_face_up", "phase_looking"]


@pytest.mark.parametrize(
    ("before", "move", "after", "discards"),
    [
        ("apple [lemon]", "keep", "apple [lemon]", ""),
        ("apple [lemon]", "hide:apple", "lemon [apple]", ""),
        ("apple sack [lemon]", "discard-sack", "apple lemon sack", "sack"),
        ("apple lemon lemon [lemon]", "hide:apple", "lemon lemon [apple]", "lemon"),
        ("lemon lemon [lemon]", "discard-sack", "lemon lemon", "lemon sack"),
    ],
)
def test_looking_takes_the_turn_instead_of_a_draw(before, move, after, discards):
    start = holding(before)
    game = start.play("look", move)
    assert (game.state.seats[0], game.state.discards) == (
        seat_of(f"onion: {after}"),
        cards(discards),
    )
    assert (game.to_act, game.state.deck) == (1, start.state.deck)
    assert game.state.turns_left == start.state.turns_left - 1


def test_a_sack_is_closed_to_all_but_its_owner_while_looking():
    game = holding("apple [lemon]")
    looking = game.play("look")
    (inspected,) = looking.events(events.SackInspected)
    for viewer, sight in [(0, "lemon"), (1, None), (None, None)]:
        assert inside(game, viewer) == inside(looking.play("keep"), viewer) == [None]
        assert inside(looking, viewer) == [inspected.seen_by(viewer).pumpkin] == [sight]
        assert looking.view(viewer).seats[0].type_count == (sight and 2)


def test_looking_opens_no_other_sack():
    game = calabaza_at("doctor", "onion: [lemon]", "apple: [carrot]", turn=1).play("look")
    assert inside(game, 1) == inside(game, 0) == [None]


def test_sacks_are_open_in_the_variant_and_when_revealed():
    assert inside(holding("[lemon]", open_sacks=True), None) == ["lemon"]
    assert inside(holding("[lemon]"), None, reveal=True) == ["lemon"]


def test_everyone_sees_what_goes_in_and_comes_out():
    game = holding("apple [lemon]").play("look", "hide:apple")
    assert [event.seen_by(None) for event in game.step.events[1:3]] == [
        events.PumpkinUncovered(0, "lemon"),
        events.PumpkinHidden(0, "apple"),
    ]


@pytest.mark.parametrize(
    ("arrow", "hidden", "route"),
    [(">", "carrot onion lemon", (2, 3, 0)), ("<", "lemon carrot onion", (0, 3, 2))],
)
def test_a_swapper_passes_filled_sacks_among_their_holders(arrow, hidden, route):
    seats = "onion: [onion]", "apple: sack", "pepper: sack [lemon]", "lemon: [carrot]"
    game = calabaza_at(f"swapper{arrow} doctor", *seats, turn=1).play("draw")
    first, second, third = hidden.split()
    assert [seat.hidden for seat in game.state.seats] == [(first,), (), (second,), (third,)]
    assert [swap.seats for swap in game.events(events.SacksSwapped)] == [route]
    assert (game.state.discards, game.to_act) == (cards(f"swapper{arrow}"), 2)


def test_a_swapper_does_nothing_to_a_lone_sack():
    game = holding("[lemon]", "swapper> doctor").play("draw")
    assert game.state.seats[0] == seat_of("onion: [lemon]")
    assert (game.events(events.SacksSwapped), game.state.discards) == ([], cards("swapper>"))


def test_a_swap_can_win_out_of_turn_for_two_at_once():
    seats = "onion: onion pepper lemon carrot [carrot]", "apple: onion pepper lemon apple [apple]"
    result = calabaza_at("swapper> doctor", "lemon", *seats).play("draw").result
    assert (result.winners, result.reason) == ((1, 2), EndReason.GOAL_REACHED)
