import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from random import Random

import msgspec
import pytest
from scipy.special import logit

from ai import bots
from ai.bots import advise, choose_move, heuristic_move, think
from ai.budget import Budget
from ai.findings import Correction
from ai.levels import Level
from ai.networks.weights import Weights, read_weights, save_weights
from ai.observation import observe
from ai.registry import STRATEGIES
from ai.search.loading import planner_for
from ai.strategy import NO_STRATEGY, Strategy
from tests.ai.harness import decisions
from tests.ai.test_models import LARGEST_DECK
from tests.support.playthroughs import SETUPS, playthrough, setup_named
from tests.support.twins import twin_state

pytestmark = pytest.mark.usefixtures("warm")


def choices(setup, seed=0):
    """The observations of a game in which there is more than one legal move."""
    return [seen for _, seen in decisions(setup, seed) if len(seen.legal_moves) > 1]


@pytest.fixture
def observation():
    return choices(setup_named("kumbha-3-usual"))[12]


@pytest.mark.parametrize("setup", [*SETUPS, LARGEST_DECK], ids=str)
def test_every_level_can_take_over_a_seat_at_any_point(setup):
    for _, observation in islice(decisions(setup, 1), 0, 150, 2):
        for level in Level:
            assert choose_move(observation, level, iterations=20) in observation.legal_moves


@pytest.mark.parametrize("name", ["kumbha-2-usual", "kumbha-4-usual", "calabaza-3-usual"])
def test_games_that_look_the_same_get_the_same_move(name):
    setup, rng, events, twins = setup_named(name), Random(1), [], 0
    for step in playthrough(setup, "0")[:-1][:60]:
        events += step.events
        twin = twin_state(setup.game, step.state, setup.game.to_act(step.state), rng)
        twins += twin != step.state
        one, other = (
            observe(setup.game, setup.seats, setup.options, state, events)
            for state in (step.state, twin)
        )
        for level in Level:
            moves = {choose_move(seen, level, iterations=100, seed=7) for seen in (one, other)}
            assert len(moves) == 1
    assert twins > 20


def test_threads_do_not_disturb_each_others_searches():
    both_games = choices(setup_named("kumbha-2-usual")) + choices(setup_named("calabaza-2-usual"))

    def ask(observation):
        return advise(observation, count=3, iterations=300, seed=5)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, both_games)) == list(map(ask, both_games))


def test_without_a_seed_moves_vary(observation):
    assert len({choose_move(observation, Level.RANDOM) for _ in range(50)}) > 1


def test_a_forced_move_costs_no_search_but_is_still_advised_on():
    _, forced = next(decisions(setup_named("calabaza-2-usual"), 0))
    assert think(forced, Level.EXPERT, Budget(60), seed=1).playouts == 0
    (advice,) = advise(forced, count=3, iterations=2000, seed=1)
    assert advice.move == forced.legal_moves[0]
    assert 0.4 < advice.win_chance < 0.6


@pytest.mark.parametrize("count", [1, 3, 40])
def test_advice_is_distinct_legal_moves_best_first(observation, count):
    advice = advise(observation, count=count, iterations=1000, seed=1)
    moves, chances = {each.move for each in advice}, [each.win_chance for each in advice]
    assert len(moves) == len(advice) == min(count, len(observation.legal_moves))
    assert moves <= set(observation.legal_moves)
    assert chances == sorted(chances, reverse=True)
    assert 0 <= chances[-1] <= chances[0] <= 1


@pytest.mark.parametrize(
    ("name", "line"), [("kumbha-2-usual", (-0.2, 1.5)), ("kumbha-4-usual", (0, 1))]
)
def test_advice_is_corrected_only_at_the_table_that_was_checked(name, line, tmp_path):
    seen, weights = choices(setup_named(name))[5], read_weights(planner_for("kumbha").networks)

    def bot(corrections):
        path = tmp_path / f"{len(corrections)}.npz"
        header = msgspec.structs.replace(weights.header, corrections=corrections)
        save_weights(Weights(header, weights.networks), path)
        settings = {
            "iterations": 300,
            "seed": 1,
            "strategy": replace(STRATEGIES["kumbha"], weights=path),
        }
        return choose_move(seen, Level.HARD, **settings), advise(seen, count=3, **settings)

    (move, advice), (same_move, found) = bot({2: Correction(-0.2, 1.5)}), bot({})

    assert move == same_move
    for given, raw in zip(advice, found, strict=True):
        assert given.move == raw.move
        assert logit(given.win_chance) == pytest.approx(line[0] + line[1] * logit(raw.win_chance))
        assert given.uncertainty >= raw.uncertainty


def test_kumbhas_shipped_weights_temper_the_two_seat_searchs_hopes():
    corrections = read_weights(STRATEGIES["kumbha"].weights_file()).header.corrections
    assert corrections == {2: Correction(-0.15, 1)}


@pytest.mark.parametrize(("key", "seconds"), [("kumbha", 0.3), ("calabaza", 0.03)])
def test_an_expert_thinks_longer_only_where_that_can_pay(key, seconds, monkeypatch):
    seen, allowed = choices(setup_named(f"{key}-2-usual"))[0], []
    monkeypatch.setattr(bots, "Budget", lambda time, _: allowed.append(time) or Budget(0))
    choose_move(seen, Level.EXPERT)
    advise(seen, count=1)
    assert allowed == [seconds, 0.3]


def test_no_time_at_all_still_gives_a_move(observation):
    assert choose_move(observation, Level.EXPERT, seconds=0) in observation.legal_moves


def test_until_warm_the_heuristic_answers(observation, monkeypatch):
    monkeypatch.setattr(bots, "is_warm", lambda: False)
    findings = think(observation, Level.EXPERT, Budget(60), seed=3)
    assert findings.playouts == 0
    assert findings.ranking[0].move == heuristic_move(observation, seed=3)


def test_a_game_with_only_a_heuristic_is_played_at_every_level(observation):
    last_is_best = Strategy(lambda seen: range(len(seen.legal_moves)))
    third = replace(observation, game="third")
    for level in (Level.MEDIUM, Level.HARD, Level.EXPERT):
        assert choose_move(third, level, strategy=last_is_best) == third.legal_moves[-1]
    easy = [choose_move(third, Level.EASY, seed=seed, strategy=last_is_best) for seed in range(100)]
    assert 70 < easy.count(third.legal_moves[-1]) < 100
    assert [each.move for each in advise(third, count=2, strategy=last_is_best)] == list(
        third.legal_moves[:-3:-1]
    )


@pytest.mark.parametrize("level", Level)
def test_a_game_with_no_strategy_is_played_at_random(observation, level):
    unknown = replace(observation, game="unknown")
    moves = {choose_move(unknown, level, seed=seed, strategy=NO_STRATEGY) for seed in range(30)}
    assert len(moves) > 5
    assert moves <= set(unknown.legal_moves)


def test_importing_the_bots_loads_no_compiled_code():
    program = (
        "import sys, ai.bots, ai.levels, ai.warmup; print({'numba', 'numpy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
