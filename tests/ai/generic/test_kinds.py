"""Bots, advice and the arena in games of teams, shared fates, turns at once and many moves."""

import pytest

from ai.arena.contest import check_setup, run_contest
from ai.arena.duel import Side, duel
from ai.arena.entrants import ArenaError
from ai.arena.referee import Contest
from ai.bots import advise, choose_at_strength, choose_move
from ai.findings import MOST_UNCERTAINTY
from ai.levels import Level
from ai.observation import observe, observe_opening
from ai.review.judgement import Grade
from ai.review.judging import Allowance, judge
from ai.strategy import strategy_for
from engine.game import MovePlayed, NoOptions
from tests.kinds import bids, lanterns, partners, raids
from tests.kinds.harvest import MOST_WEIGHT, PLACES, Harvest
from tests.kinds.straws import Straws

KINDS = bids.Bids(), Harvest(), lanterns.Lanterns(), partners.Partners(), raids.Raids(), Straws()


def contest(rules, *entrants, games=4, seats=None):
    return Contest(rules.key, entrants, games, "kinds", (rules, strategy_for(rules)), seats)


def best_advice(rules, observation, iterations=400):
    strategy = strategy_for(rules)
    return advise(observation, count=1, iterations=iterations, seed=1, strategy=strategy)[0]


@pytest.mark.parametrize("rules", KINDS, ids=lambda rules: rules.key)
def test_the_search_does_better_than_random_play(rules):
    sides = Side("strength-8", strategy_for(rules)), Side("random", strategy_for(rules))
    edge = duel(rules, max(2, rules.min_seats), sides, 24, "kinds", jobs=1, stops_early=False)
    assert edge.lead > 0


@pytest.mark.parametrize("rules", KINDS, ids=lambda rules: rules.key)
def test_a_chance_from_few_playouts_is_never_certain_and_says_so(rules):
    advice = best_advice(rules, observe_opening(rules, rules.max_seats), iterations=2)
    assert 0 < advice.win_chance < 1
    assert advice.uncertainty > MOST_UNCERTAINTY


def test_two_entrants_are_two_pairs_whose_shares_add_up():
    first, second = run_contest(contest(partners.Partners(), "medium", "random"), jobs=1)
    assert first.share + second.share == pytest.approx(1)


def test_partners_stay_together_as_the_seats_rotate():
    seated = check_setup(contest(partners.Partners(), "hard", "easy", "medium", "random"))
    assert seated.seating(0) == {0: 0, 1: 1, 2: 2, 3: 3}
    assert seated.seating(1) == {0: 1, 1: 0, 2: 3, 3: 2}


def test_entrants_that_fit_neither_seats_nor_teams_are_refused():
    with pytest.raises(ArenaError, match="for each team"):
        check_setup(contest(partners.Partners(), "easy", "easy", "easy", seats=4))


def test_a_pair_that_is_sure_to_win_expects_the_whole_win():
    state = partners.State(((2, 3), (4, 5), (6, 7), (1, 11, 10)), (8, 12, 9), (0,) * 4, 3)
    played = [MovePlayed(seat, partners.Play(card)) for seat, card in enumerate(state.trick)]
    seen = observe(partners.Partners(), 4, NoOptions(), state, played)
    advice = best_advice(partners.Partners(), seen)
    assert advice.win_chance > 0.9


def test_a_shared_payoff_is_pursued_and_a_fatal_move_is_a_blunder():
    rules, card = lanterns.Lanterns(), lanterns.Card
    hands = (card(0, 3), card(1, 3)), (card(2, 1), card(2, 2))
    gone = [card(row, number) for row in (0, 1) for number in (1, 1, 2, 2)]
    gone += [card(2, 1), card(2, 2), card(2, 3)]
    state = lanterns.State(hands, ((True, True),) * 2, (), tuple(gone), (2, 1, 3), 0, 1, 0)
    seen = observe(rules, 2, NoOptions(), state, ())
    assert best_advice(rules, seen).move == lanterns.Play(0)
    judged, _ = judge(seen, lanterns.Play(1), strategy_for(rules), Allowance(40, 1, 0))
    assert judged.grade is Grade.BLUNDER


def test_any_seat_of_a_turn_at_once_gets_its_own_move():
    state = bids.State(((1, 2), (3, 10)), (10, 1), (0, 0))
    seen = observe(bids.Bids(), 2, NoOptions(), state, (), seat=1)
    assert best_advice(bids.Bids(), seen).move in seen.legal_moves == (bids.Bid(3), bids.Bid(10))


def test_a_bot_blocks_the_raid_that_would_beat_it():
    state = raids.State(3000, ((), ()), (1, 0), (1, 0), 1, 3)
    seen = observe(raids.Raids(), 2, raids.Options(), state, ())
    strategy = strategy_for(raids.Raids())
    assert choose_move(seen, Level.HARD, iterations=8, strategy=strategy) == raids.BLOCK


def test_a_bot_fills_its_basket_without_listing_the_moves():
    seen = observe_opening(Harvest(), 2)
    assert seen.is_sample
    move = choose_at_strength(seen, 10, seed=1, strategy=strategy_for(Harvest()))
    weight = sum(seen.view.weights[PLACES.index(place)] for place in move.places)
    assert MOST_WEIGHT / 2 < weight <= MOST_WEIGHT
