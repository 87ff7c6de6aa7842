import pytest

from engine.calabaza import events
from engine.calabaza.state import Phase
from tests.support.positions import calabaza_at, cards, seat_of


def hunted(*seats, arrow=">", turn=0):
    """The seat whose turn it is draws a monster that wants a lemon."""
    return calabaza_at(f"monster-lemon{arrow} doctor", *seats, turn=turn).play("draw")


def visits(game):
    return [visit.seat for visit in game.events(events.MonsterVisited)]


@pytest.mark.parametrize(("arrow", "route"), [(">", [1, 2, 3, 0]), ("<", [1, 0, 3, 2])])
def test_it_visits_the_revealer_then_each_seat_once_and_leaves_alone(arrow, route):
    game = hunted("onion", "pepper", "carrot", "apple", arrow=arrow, turn=1)
    assert visits(game) == route
    assert (game.state.discards, game.to_act) == (cards(f"monster-lemon{arrow}"), 2)


def test_it_takes_one_pumpkin_from_the_first_seat_that_has_it():
    game = hunted("onion: apple", "pepper: lemon lemon cat sack", "carrot: lemon")
    assert [seat.pumpkins for seat in game.state.seats] == [("apple",), ("lemon",), ("lemon",)]
    assert (visits(game), game.state.discards) == ([0, 1], cards("lemon monster-lemon>"))


def test_it_passes_a_shield_and_a_sack_without_asking():
    seats = "lemon: lemon jack", "pepper: [lemon] sprayer", "carrot: jack"
    game = hunted(*seats)
    outcomes = [visit.outcome for visit in game.events(events.MonsterVisited)]
    assert outcomes == ["shielded", "no_pumpkin", "no_pumpkin"]
    assert (game.state.seats, game.state.phase) == (tuple(map(seat_of, seats)), Phase.TURN)


@pytest.mark.parametrize(
    ("item", "answer", "missing", "reason"),
    [("jack", "jack", "spray", "no_sprayer"), ("sprayer", "spray", "jack", "no_jack")],
)
def test_a_threatened_seat_with_an_item_is_asked_out_of_turn(item, answer, missing, reason):
    game = hunted("onion: jack", "pepper", f"carrot: lemon {item}", "apple")
    view = game.view(None)
    assert (game.to_act, view.turn_seat, view.phase) == (2, 0, Phase.DEFENDING)
    assert (view.pending, view.monster_route) == (*cards("monster-lemon>"), (2, 3))
    assert game.moves == [answer, "surrender"]
    assert (game.refusal(missing), game.refusal("draw")) == (reason, "phase_defending")


def test_it_may_give_up_the_pumpkin_and_the_turn_passes_from_the_revealer():
    game = hunted("onion", "pepper", "carrot: lemon jack", "apple").play("surrender")
    assert game.state.seats[2] == seat_of("carrot: jack")
    assert (game.state.discards, game.to_act) == (cards("lemon monster-lemon>"), 1)
    assert (game.view(None).pending, game.view(None).monster_route) == (None, None)


def test_jacks_pumpkin_ends_the_round():
    game = hunted("onion: lemon jack jack", "pepper: lemon").play("jack")
    assert game.state.seats == (seat_of("onion: lemon jack"), seat_of("pepper: lemon"))
    assert game.state.discards == cards("jack monster-lemon>")


def test_a_sprayer_sends_it_back_past_every_other_seat():
    game = hunted("onion", "pepper", "carrot: lemon sprayer", "apple").play("spray")
    assert visits(game) == [1, 0, 3]
    assert game.state.seats[2] == seat_of("carrot: lemon")
    assert (game.state.discards, game.to_act) == (cards("sprayer monster-lemon>"), 1)


def test_a_second_sprayer_turns_it_again_onto_the_first():
    game = hunted("onion: lemon sprayer", "pepper: lemon", "carrot: lemon sprayer").play("spray")
    assert (game.to_act, game.view(None).pending) == (2, *cards("monster-lemon<"))
    after = game.play("spray")
    assert visits(after) == [0]
    assert after.state.discards == cards("sprayer sprayer lemon monster-lemon>")


def test_a_monster_found_by_a_cat_hunts_as_if_drawn():
    game = calabaza_at("doctor monster-lemon<", "onion: cat", "pepper: lemon")
    assert game.play("cat", "pick:2,1").state.discards == cards("cat lemon monster-lemon<")
