from random import Random

import pytest

from engine.legal_moves import ListedMoves, legal_moves_for
from engine.replay import replay
from engine.sides import payoffs_of, teams_of
from sobremesa import (
    Dealer,
    EndReason,
    IllegalMoveError,
    Level,
    Result,
    choose_move,
    observe,
    play_turn,
    seed_from_text,
    turn_of,
)
from tests.kinds import harvest
from tests.kinds.serve import HOSTED, RULES

SEED = seed_from_text("kinds")


def opening(key):
    game = RULES[key]
    return game, game.start(game.max_seats, game.options_type(), Dealer(SEED))


@pytest.mark.parametrize("key", RULES)
@pytest.mark.parametrize("level", [Level.RANDOM, Level.HARD])
def test_bots_play_each_kind_to_an_end_that_replays(key, level):
    game, step = opening(key)
    seats, options, random = game.max_seats, game.options_type(), Random(1)
    events, notations = list(step.events), []
    while turn := turn_of(game, step.state).seats:
        moves = [
            choose_move(
                observe(game, seats, options, step.state, events, seat),
                level,
                iterations=10,
                seed=random.getrandbits(32),
                strategy=HOSTED[key].strategy,
            )
            for seat in turn
        ]
        step = play_turn(game, step.state, moves, step.dealer)
        events += step.events
        notations += [move.notation for move in moves]
    assert game.result(step.state)
    again = list(replay(game, seats, options, SEED, notations))
    assert (len(again), again[-1]) == (len(notations) + 1, step)
    assert [event for each in again for event in each.events] == events


def test_a_replay_refuses_an_illegal_move_among_those_made_at_once():
    with pytest.raises(IllegalMoveError):
        list(replay(RULES["bids"], 2, None, SEED, ["bid:1", "bid:2", "bid:1"]))


def test_winning_teams_split_a_win_unless_the_rules_give_payoffs():
    pairs, alone = teams_of(RULES["partners"], 4, None), teams_of(RULES["bids"], 4, None)
    won = Result((0, 2), EndReason.BEST_AT_END, (2, 1, 2, 1))
    assert payoffs_of(won, pairs) == (1, 0, 1, 0)
    assert payoffs_of(won, alone) == (0.5, 0, 0.5, 0)
    assert payoffs_of(Result((), EndReason.BEST_AT_END, (0,) * 4), pairs) == (0,) * 4
    scored = Result((), EndReason.BEST_AT_END, (3, 3), payoffs=(0.3, 0.3))
    assert payoffs_of(scored, ((0, 1),)) == (0.3, 0.3)


@pytest.mark.parametrize(
    "prefix", [(), ("keep",), ("keep", "b"), ("keep", "e"), ("keep", "b", "a"), ("x",), ("",)]
)
def test_moves_offered_in_steps_page_and_branch_as_their_list_does(prefix, monkeypatch):
    monkeypatch.setattr(harvest, "PLACES", tuple("abcde"))
    game, step = opening("harvest")
    stepped = legal_moves_for(game, step.state, 0)
    listed = ListedMoves(stepped.page(0, 100))
    assert len(set(listed.moves)) == 32
    assert all(move in stepped for move in listed.moves)
    assert harvest.Keep(("z",)) not in stepped
    assert stepped.count(prefix) == listed.count(prefix)
    assert stepped.branches(prefix) == listed.branches(prefix)
    for start in range(34):
        assert stepped.page(start, start + 3, prefix) == listed.page(start, start + 3, prefix)


def test_without_a_random_move_from_the_rules_every_stepped_move_can_be_drawn(monkeypatch):
    monkeypatch.setattr(harvest, "PLACES", tuple("abc"))
    monkeypatch.delattr(harvest.Harvest, "random_legal_move")
    game, step = opening("harvest")
    legal = legal_moves_for(game, step.state, 0)
    assert {legal.random(Dealer(SEED, draw)) for draw in range(100)} == set(legal.page(0, 8))


def test_an_observation_holds_a_sample_of_a_large_move_space():
    game, step = opening("harvest")
    observation = observe(game, 3, None, step.state, ())
    assert observation.is_sample
    assert 60 <= len(observation.legal_moves) <= 64
