"""Self-play teaches every kind of game, and the bots then use what it taught."""

from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean

import numpy as np
import pytest

from ai.arena.duel import Side, duel
from ai.arena.tables import seat_counts
from ai.bots import advise, choose_move, think
from ai.budget import Budget
from ai.levels import Level
from ai.networks.trained import DealJudge, load_trained
from ai.networks.weights import Header, load_weights, read_weights
from ai.observation import observe, observe_opening
from ai.registry import STRATEGIES
from ai.search.loading import planner_of
from ai.strategy import strategy_for
from ai.training import rules_play
from ai.training.lessons import NO_NEXT, traced_payoffs
from ai.training.session import self_play_for, train
from ai.training.spacing import even_breadths
from engine.game import MovePlayed, NoOptions
from engine.registry import GAMES
from tests.ai.generic.test_search import Nim, Take, facing
from tests.kinds import bids, partners
from tests.kinds.serve import RULES


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """Gives the strategy of a game after so many short rounds of training."""

    @cache
    def strategy_after(rules, rounds):
        strategy, seats = strategy_for(rules), seat_counts(rules)[:1]
        path = tmp_path_factory.mktemp(rules.key) / "weights.npz"
        header = Header(rules.key, rules.rules_version, tuple(seats))
        weights = self_play_for(rules, strategy).first_weights(header, seat_counts(rules))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(rules_play, "_DECISIONS", 600)
            patch.setattr(rules_play, "_OPTIONS", 6000)
            patch.setattr(rules_play, "_DEAL_LESSONS", 0.8 if rules.key == "partners" else 0.02)
            train(rules, strategy, weights, seats, path, seconds=1, seed=1, rounds=rounds)
        return replace(strategy, weights=path)

    return strategy_after


NIM = Nim()


def test_it_learns_nim_and_what_its_positions_are_worth(trained):
    network = load_trained(trained(NIM, 40).weights)
    for stones in (2, 3, 5, 6, 7):
        scores, payoffs = network.opinion(facing(stones))
        assert facing(stones).legal_moves[scores.argmax()] == Take(stones % 4)
        assert payoffs[0] > 0.6 > 0.4 > payoffs[1]


def test_a_table_that_it_was_not_trained_for_gets_the_untrained_bots(trained):
    strategy = trained(NIM, 40)
    playouts = [
        think(facing(10, seats), Level.MEDIUM, Budget(0), 1, strategy=strategy).playouts
        for seats in (2, 3)
    ]
    assert playouts[0] == 0 < playouts[1]


@pytest.mark.parametrize("key", ["bids", "lanterns", "partners", "raids", "straws"])
def test_every_kind_of_game_learns_to_beat_random_play_with_no_search(trained, key):
    rules = RULES[key]
    strategy = replace(trained(rules, 14), rules=None)
    sides = Side("hard", strategy), Side("random", strategy)
    edge = duel(rules, seat_counts(rules)[0], sides, 300, "learnt", jobs=1, stops_early=False)
    assert edge.lead > edge.error


def test_a_large_space_of_moves_is_trained_and_played(trained):
    rules = RULES["harvest"]
    seen = observe_opening(rules, 2)
    move = choose_move(seen, Level.HARD, iterations=20, seed=1, strategy=trained(rules, 1))
    assert rules.parse_move(move.notation) == move


def test_a_bot_that_may_bluff_varies_its_move_and_a_hint_is_fairly_sure(trained):
    rules = RULES["bids"]
    state = bids.State((bids.CARDS,) * 2, (3, 1, 2, 5, 10), (0, 0))
    seen, strategy = observe(rules, 2, NoOptions(), state, ()), trained(rules, 14)
    moves = {
        choose_move(seen, Level.HARD, iterations=8, seed=s, strategy=strategy) for s in range(20)
    }
    assert len(moves) > 1
    best = advise(seen, count=1, iterations=200, seed=1, strategy=strategy)[0]
    assert 0 < best.uncertainty < 0.2


def test_the_true_deal_explains_the_others_play_better_than_made_up_ones(trained):
    rules, random = RULES["partners"], Random(1)
    strategy, leads = trained(rules, 14), []
    network = load_trained(strategy.weights)
    for _ in range(150):
        hands = partners.deal(random.sample(partners.DECK, 12), (3,) * 4)
        state, events = partners.State(hands, (), (0,) * 4, 0), []
        for seat in range(3):
            seen = observe(rules, 4, NoOptions(), state, events)
            move = seen.legal_moves[network.opinion(seen)[0].argmax()]
            state = rules.apply(state, move, None).state
            events.append(MovePlayed(seat, move))
        judge = DealJudge(network, observe(rules, 4, NoOptions(), state, events))
        cards = random.sample([card for hand in state.hands[:3] for card in hand], 6)
        other = state._replace(hands=(*partners.deal(cards, (2, 2, 2)), state.hands[3]))
        true, false = ([rules.view(each, seat) for seat in range(4)] for each in (state, other))
        leads.append(judge.score(true) - judge.score(false))
    assert fmean(leads) > 0


def test_a_trained_bot_cannot_tell_apart_games_that_look_the_same(trained):
    rules, strategy = RULES["partners"], trained(RULES["partners"], 14)
    own, *others = partners.deal(partners.DECK, (3,) * 4)
    states = (partners.State((own, *each), (), (0,) * 4, 0) for each in (others, others[::-1]))
    first, second = (
        advise(
            observe(rules, 4, NoOptions(), s, ()), count=3, iterations=40, seed=1, strategy=strategy
        )
        for s in states
    )
    assert first == second


@pytest.mark.parametrize("key", GAMES)
def test_the_same_trainer_goes_on_from_a_built_in_games_weights(key, tmp_path):
    rules, strategy, path = GAMES[key], STRATEGIES[key], tmp_path / "weights.npz"
    shipped = planner_of(strategy).networks
    train(rules, strategy, read_weights(shipped, rules), [2], path, seconds=1, seed=1, rounds=1)
    before, after = load_weights(shipped).networks, read_weights(path, rules).networks
    for name in before:
        change = np.abs(after[name].outputs[:2] - before[name].outputs[:2]).max()
        assert change == 0 if name.endswith("many") else 0 < change < 0.1


def test_targets_blend_later_estimates_with_the_ending():
    estimates, endings = np.array([[0.5], [0.25], [0.75]]), np.ones((3, 1))
    targets = traced_payoffs(estimates, np.array([1, NO_NEXT, 2]), endings)
    assert targets.ravel() == pytest.approx([0.2 * 0.25 + 0.8, 1, 0.75], abs=0.01)


def test_strengths_are_packed_where_breadth_is_worth_most_and_never_out_of_order():
    breadths = even_breadths([-3, -1, -1.2, 0, 0.1, 0.05, 0.1])
    assert (breadths[0], breadths[-1]) == (0, 1)
    assert sorted(set(breadths)) == list(breadths)
    assert breadths[4] < 0.1
