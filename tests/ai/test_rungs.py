"""Bots of strength 1 to 10."""

from dataclasses import replace
from itertools import count, islice
from random import Random
from statistics import fmean

import pytest

from ai import bots
from ai.arena.contest import run_contest
from ai.arena.entrants import ArenaError
from ai.arena.referee import Contest
from ai.bots import choose_at_strength, choose_repeatably, think_at_strength
from ai.budget import CappedBudget
from ai.generic.search import search
from ai.levels import STRENGTHS, Level, nearest_level
from ai.observation import observe
from ai.registry import STRATEGIES
from ai.rungs import RUNGS, notice_moves, rung_for
from ai.strategy import NO_STRATEGY, strategy_for
from engine.kumbha.board import add, largest_group_size
from engine.kumbha.moves import Place
from tests.ai.generic.test_search import NIM, Nim, Take, facing
from tests.ai.harness import decisions
from tests.ai.test_bots import choices
from tests.support.playthroughs import SETUPS, playthrough, setup_named
from tests.support.twins import twin_state

pytestmark = pytest.mark.usefixtures("warm")

KUMBHA = STRATEGIES["kumbha"]


@pytest.fixture
def observation():
    return choices(setup_named("kumbha-2-usual"))[12]


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_every_strength_can_take_over_a_seat_at_any_point(setup):
    for _, observation in islice(decisions(setup, 1), 0, 150, 11):
        for strength in STRENGTHS:
            assert choose_at_strength(observation, strength, effort=0.02) in observation.legal_moves


@pytest.mark.parametrize(
    ("name", "is_plug_in"),
    [
        ("kumbha-2-usual", False),
        ("kumbha-4-usual", False),
        ("calabaza-3-usual", False),
        ("calabaza-3-usual", True),
    ],
)
def test_games_that_look_the_same_get_the_same_thoughts(name, is_plug_in, monkeypatch):
    monkeypatch.setattr(bots, "_LONGEST_PLAIN_SECONDS", 600)
    setup, rng, events, twins = setup_named(name), Random(1), [], 0
    strategy = strategy_for(setup.game) if is_plug_in else None
    for number, step in enumerate(playthrough(setup, "0")[:-1][:30]):
        events += step.events
        if number % (5 if is_plug_in else 2):
            continue
        twin = twin_state(setup.game, step.state, setup.game.to_act(step.state), rng)
        twins += twin != step.state
        both = [
            observe(setup.game, setup.seats, setup.options, s, events) for s in (step.state, twin)
        ]
        for strength in STRENGTHS:
            one, other = (
                think_at_strength(seen, strength, 7, effort=0.02, strategy=strategy)
                for seen in both
            )
            assert one == other
    assert twins > 3


def test_each_strength_notices_more_and_never_misses_the_obvious(observation):
    obviousness = dict(zip(observation.legal_moves, KUMBHA.instinct(observation), strict=True))
    sizes = []
    for strength in STRENGTHS:
        breadth = rung_for(strength, KUMBHA).breadth
        samples = [notice_moves(observation, KUMBHA, breadth, Random(n)) for n in range(40)]
        for noticed in samples:
            assert len(set(noticed)) == len(noticed)
            assert max(map(obviousness.get, noticed)) == max(obviousness.values())
        sizes.append(fmean(map(len, samples)))
    assert sizes == sorted(sizes)
    assert (sizes[0], sizes[-1]) == (1, len(observation.legal_moves))


def test_strength_1_puts_like_with_like_and_its_own_colour_first():
    kinds = set()
    for seen in choices(setup_named("kumbha-2-usual")):
        board, goal = seen.view.board, seen.view.seats[seen.seat].goal
        placings = [move for move in seen.legal_moves if isinstance(move, Place)]
        growing = {
            move
            for move in placings
            if largest_group_size(add(board, move.pyramid, (move.x, move.y)), move.color)
            > largest_group_size(board, move.color)
        }
        own = {move for move in growing if move.color is goal}
        expected = own or growing or placings or seen.legal_moves
        assert choose_at_strength(seen, 1, seed=0) in expected
        kinds.add("own" if own else "other" if growing else "none")
    assert kinds >= {"own", "other"}


def test_a_game_may_space_the_breadths_itself():
    narrow = replace(NIM, breadths=[0.5] * len(STRENGTHS))
    assert rung_for(9, narrow) == RUNGS[9]._replace(breadth=0.5)
    assert rung_for(9, NIM) == RUNGS[9]
    for breadths in ((), (0, 1), [2] * len(STRENGTHS)):
        with pytest.raises(ValueError, match="10 numbers from 0 to 1"):
            replace(NIM, breadths=breadths)


def test_plausible_moves_are_noticed_more_often_than_others():
    seen = facing(10)
    strategy = replace(NO_STRATEGY, heuristic=lambda _: [0, 1, 2])
    noticed = [move for n in range(600) for move in notice_moves(seen, strategy, 0, Random(n))]
    assert noticed.count(Take(1)) < noticed.count(Take(2)) < noticed.count(Take(3))


def test_less_effort_means_fewer_playouts_over_the_same_moves(observation):
    full, hurried = (think_at_strength(observation, 10, 1, effort=each) for each in (1, 0.1))
    assert hurried.playouts < full.playouts
    assert {each.move for each in hurried.ranking} == {each.move for each in full.ranking}


def test_a_search_that_is_not_compiled_leaves_the_rules_of_thumb(observation, monkeypatch):
    monkeypatch.setattr(bots, "is_warm", lambda: False)
    ratings = dict(zip(observation.legal_moves, KUMBHA.heuristic(observation), strict=True))
    assert ratings[choose_at_strength(observation, 10)] == max(ratings.values())


@pytest.mark.parametrize("level", Level)
def test_a_seed_decides_a_levels_move(observation, level):
    for seen, strategy in ((observation, None), (facing(10), NIM)):
        assert len({choose_repeatably(seen, level, 3, strategy=strategy) for _ in range(2)}) == 1


def test_a_game_with_only_its_rules_has_a_ladder():
    def share(*strengths):
        entrants = tuple(f"strength-{each}" for each in strengths)
        return run_contest(Contest("nim", entrants, 60, "nim", (Nim(), NIM)), jobs=1)[0].share

    assert share(5, 1) > 0.6
    assert share(10, 5) > 0.6


def test_a_game_that_gives_its_bots_nothing_is_still_played():
    moves = {
        choose_at_strength(facing(10), 1, seed=seed, strategy=NO_STRATEGY) for seed in range(30)
    }
    assert moves == set(facing(10).legal_moves)


def test_slow_playouts_are_given_up_in_time():
    ticks = count()
    budget = CappedBudget(20, 1_000_000, clock=lambda: next(ticks))
    assert 0 < search(NIM, facing(10), budget, 1).playouts < 100


def test_stronger_bots_report_levels_that_are_no_weaker():
    places = [list(Level).index(nearest_level(strength)) for strength in STRENGTHS]
    assert places == sorted(places)
    assert {nearest_level(each) for each in STRENGTHS} == {Level.EASY, Level.MEDIUM, Level.HARD}


def test_strengths_off_the_scale_are_refused(observation):
    with pytest.raises(ValueError, match="from 1 to 10, not 11"):
        choose_at_strength(observation, 11)
    for name, message in (("strength-0", "strength-1 to strength-10"), ("strength-9@5ms", "time")):
        with pytest.raises(ArenaError, match=message):
            run_contest(Contest("kumbha", (name, "easy"), 2, ""), jobs=1)
