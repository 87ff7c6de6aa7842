from collections import Counter

import pytest

from engine.calabaza import events
from engine.calabaza.state import Phase
from engine.game import EndReason, MovePlayed, Result
from tests.support.positions import calabaza_at, cards, seat_of

FOUR = "onion pepper lemon carrot"


@pytest.mark.parametrize("card", ["lemon", "jack", "sprayer"])
def test_two_identical_cards_are_kept_and_a_third_is_discarded(card):
    second = calabaza_at(f"{card} doctor", f"onion: {card}", "apple").play("draw")
    assert (second.state.seats[0], second.state.discards) == (seat_of(f"onion: {card} {card}"), ())
    third = calabaza_at(f"{card} doctor", f"onion: {card} {card}", "apple").play("draw")
    assert (third.state.seats, third.state.discards) == (second.state.seats, cards(card))


def test_cards_are_listed_in_the_order_of_their_enums():
    game = calabaza_at("lemon alarm jack", "onion: apple onion sack cat sprayer", "apple")
    seat = game.play("draw", "draw", "draw").view(None).seats[0]
    assert seat.pumpkins == ("onion", "lemon", "apple")
    assert seat.items == ("jack", "sprayer", "cat", "sack")


@pytest.mark.parametrize(("turn", "following"), [(0, 1), (2, 0)])
def test_the_turn_passes_clockwise(turn, following):
    game = calabaza_at("lemon doctor", "onion", "apple", "carrot", turn=turn).play("draw")
    assert game.to_act == following
    assert game.events(events.TurnStarted) == [events.TurnStarted(following)]


def test_a_turn_offers_only_what_the_seat_has():
    assert calabaza_at("doctor", "onion: lemon jack", "apple").moves == ["draw"]
    assert calabaza_at("doctor", "onion: cat [lemon]", "apple").moves == ["cat", "draw", "look"]
    game = calabaza_at("doctor", "onion: lemon jack", "apple: cat [onion]")
    reasons = [game.refusal(move) for move in ("cat", "look", "jack", "cover:none")]
    assert reasons == ["no_cat", "no_filled_sack", "phase_turn", "cover_not_solo"]


def test_an_alarm_takes_one_pumpkin_of_the_revealers_shield_despite_items():
    game = calabaza_at(
        "alarm doctor", "onion: onion onion lemon jack sprayer", "apple: apple onion"
    )
    after = game.play("draw")
    assert after.state.seats == (seat_of("onion: onion lemon jack sprayer"), game.state.seats[1])
    assert (after.state.discards, after.to_act) == (cards("onion alarm"), 1)


def test_an_alarm_spares_a_pumpkin_in_a_sack():
    game = calabaza_at("alarm doctor", "onion: lemon [onion]", "apple").play("draw")
    assert (game.state.seats[0], game.state.discards) == (
        seat_of("onion: lemon [onion]"),
        cards("alarm"),
    )


def test_a_new_cat_is_played_or_kept():
    game = calabaza_at("cat lemon doctor", "onion: cat", "apple").play("draw")
    assert (game.moves, game.view(None).pending) == (["cat", "keep"], *cards("cat"))
    assert game.refusal("draw") == "phase_new_cat"
    kept, played = game.play("keep"), game.play("cat")
    assert (kept.state.seats[0], kept.to_act) == (seat_of("onion: cat cat"), 1)
    assert (played.state.seats[0], played.state.phase) == (seat_of("onion: cat"), Phase.PICKING)
    assert played.state.discards == cards("cat")


def test_a_third_cat_is_played_at_once():
    game = calabaza_at("cat lemon doctor", "onion: cat cat", "apple").play("draw")
    assert (game.state.phase, game.state.discards) == (Phase.PICKING, cards("cat"))
    assert game.state.seats[0] == seat_of("onion: cat cat")


def test_a_cat_takes_one_of_three_and_orders_the_rest():
    game = calabaza_at("jack alarm lemon apple doctor", "onion: cat", "apple").play("cat")
    assert game.state.discards == cards("cat")
    after = game.play("pick:3,2,1")
    assert after.state.deck == cards("alarm jack apple doctor")
    assert game.play("pick:2,3,1").state.deck == cards("lemon jack apple doctor")
    assert after.events(events.CardRevealed) == [events.CardRevealed(0, *cards("lemon"), True)]
    assert (after.state.seats[0], after.to_act) == (seat_of("onion: lemon"), 1)


def test_only_the_picker_sees_the_cards_and_their_order():
    game = calabaza_at("jack alarm lemon doctor", "onion: cat", "apple").play("cat")
    top, (peeked,) = cards("jack alarm lemon"), game.events(events.CatPeeked)
    (played,) = game.play("pick:3,2,1").events(MovePlayed)
    for viewer, sight, notation in [
        (0, top, "pick:3,2,1"),
        (1, None, "pick"),
        (None, None, "pick"),
    ]:
        assert (game.view(viewer).peek, game.view(viewer).deck_count) == (sight, 4)
        assert peeked.seen_by(viewer) == events.CatPeeked(0, 3, sight)
        assert played.seen_by(viewer).move.notation == notation
    assert game.view(None, reveal=True).peek == top
    assert game.play("pick:3,2,1").view(1, reveal=True).peek is None


@pytest.mark.parametrize(
    ("deck", "orders"),
    [
        ("doctor", "1"),
        ("jack doctor", "1,2 2,1"),
        ("jack jack jack doctor", "1,2,3 1,3,2 2,1,3 2,3,1 3,1,2 3,2,1"),
    ],
)
def test_every_order_is_offered_even_of_few_or_identical_cards(deck, orders):
    game = calabaza_at(deck, "onion: cat", "apple").play("cat")
    assert game.moves == [f"pick:{order}" for order in orders.split()]
    assert (game.refusal("pick:1,1,2"), game.refusal("draw")) == ("bad_pick", "phase_picking")


def test_a_cat_may_find_a_cat_all_in_one_turn():
    game = calabaza_at("cat lemon doctor", "onion: cat", "apple")
    after = game.play("cat", "pick:1,2,3", "cat", "pick:1,2")
    assert after.state.seats[0] == seat_of("onion: lemon")
    assert after.state.turns_left == game.state.turns_left - 1


def test_the_doctor_takes_all_items_but_filled_sacks_and_remakes_the_deck():
    seats = "onion: lemon jack cat sack [apple]", "apple: sprayer sprayer"
    game = calabaza_at("doctor carrot", *seats, discards="alarm pepper").play("draw")
    assert game.state.seats == (seat_of("onion: lemon [apple]"), seat_of("apple"))
    unshuffled = cards("carrot alarm pepper jack cat sack sprayer sprayer doctor")
    assert Counter(game.state.deck) == Counter(unshuffled)
    assert game.state.deck != unshuffled
    assert (game.state.discards, game.to_act) == ((), 1)


@pytest.mark.parametrize("held", [FOUR, "onion pepper lemon [carrot]"])
def test_five_types_win_at_once_counting_a_sack(held):
    game = calabaza_at("apple doctor", f"onion: {held}", "apple: lemon lemon").play("draw")
    assert game.result == Result((0,), EndReason.GOAL_REACHED, (5, 1))
    assert game.view(None).phase is Phase.OVER


@pytest.mark.parametrize("card", ["jack", "lemon"])
def test_neither_jacks_pumpkin_nor_a_second_copy_is_a_fifth_type(card):
    assert calabaza_at(f"{card} doctor", f"onion: {FOUR}", "apple").play("draw").result is None


def test_after_the_last_turn_the_most_types_win():
    seats = "onion: lemon lemon", "apple: onion [pepper]", "lemon: onion apple"
    game = calabaza_at("jack jack doctor", *seats, turns_left=2).play("draw")
    assert game.result is None
    assert game.play("draw").result == Result((1, 2), EndReason.BEST_AT_END, (1, 2, 2))


def test_five_types_on_the_last_turn_is_a_goal_reached():
    game = calabaza_at("apple doctor", f"onion: {FOUR}", "apple", turns_left=1).play("draw")
    assert game.result.reason is EndReason.GOAL_REACHED
