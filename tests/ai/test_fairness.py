"""Two games that look the same from a seat give it the same output, whoever is asked.

The twins differ in their states and, where a move left a secret, in their logs. They are asked
about in opposite orders, so that nothing can pass from one search to the next either.
"""

import math
from functools import cache, partial
from types import SimpleNamespace

import pytest

from ai import bots
from ai.levels import STRENGTHS, Level
from ai.observation import observe
from ai.registry import STRATEGIES
from ai.review import judging
from ai.strategy import strategy_for
from tests.support.playthroughs import playthrough, setup_named, twin_steps

pytestmark = pytest.mark.usefixtures("warm")

COMPILED = [f"kumbha-{seats}-usual" for seats in (2, 5)]
COMPILED += [f"calabaza-{seats}-usual" for seats in (1, 2, 4)] + ["calabaza-3-open"]
PLAIN = ["kumbha-2-usual", "calabaza-3-usual"]
# So long a game leaves each decision few playouts.
HURRIED = judging.Allowance(decisions=400, decisions_left=1, seconds_spent=0)


@cache
def twins(name):
    """Pairs of what a seat knows at a decision, the latest first, and how many logs differ."""
    setup, pairs, other_logs = setup_named(name), [], 0
    game, steps = setup.game, playthrough(setup, "0")
    # For each viewer, a log in which each move's secrets are those of its twin, if it has one.
    other_steps = {viewer: list(steps) for viewer in setup.viewers}
    for viewer, step, twin in twin_steps(setup, "0"):
        if [e.seen_by(viewer) for e in step.events] != [e.seen_by(viewer) for e in twin.events]:
            continue
        number = steps.index(step)
        other_steps[viewer][number] = twin
        is_choice = game.to_act(step.state) == viewer and len(game.legal_moves(step.state)) > 1
        if is_choice and step.state != twin.state:
            one, other = (
                [event for each in history[: number + 1] for event in each.events]
                for history in (steps, other_steps[viewer])
            )
            other_logs += one != other
            know = partial(observe, game, setup.seats, setup.options)
            pairs.append((know(step.state, one), know(twin.state, other)))
    return pairs[::-1], other_logs


@pytest.mark.parametrize("name", ["kumbha-2-usual", "kumbha-5-usual", "calabaza-4-usual"])
def test_the_twins_have_other_secrets_in_their_logs(name):
    assert twins(name)[1] > 1


def levels(seen, strategy):
    return [
        bots.choose_move(seen, each, iterations=40, seed=7, strategy=strategy) for each in Level
    ]


def rungs(seen, strategy):
    return [
        bots.think_at_strength(seen, each, 7, effort=0.02, strategy=strategy) for each in STRENGTHS
    ]


def hints_and_reasons(seen, strategy):
    advice = bots.advise(seen, count=3, iterations=40, seed=7, strategy=strategy)
    return advice, [strategy.explain(seen, move) for move in seen.legal_moves[:40]]


def review(seen, strategy):
    judgement, _ = judging.judge(seen, seen.legal_moves[-1], strategy, HURRIED)
    assert judgement
    return judgement


@pytest.mark.parametrize("ask", [levels, rungs, hints_and_reasons, review])
@pytest.mark.parametrize(
    ("name", "is_plain"), [*((name, False) for name in COMPILED), *((name, True) for name in PLAIN)]
)
def test_twins_get_the_same_answer(name, is_plain, ask, monkeypatch):
    # Only a count of playouts is repeatable, so no clock may cut a search short.
    monkeypatch.setattr(bots, "_LONGEST_PLAIN_SECONDS", 600)
    monkeypatch.setattr(judging, "time", SimpleNamespace(thread_time=lambda: 0))
    # So few playouts would leave most decisions ungraded, with no figures to compare.
    monkeypatch.setattr(judging, "LEAST_LOSS", {judging.Grade.BLUNDER: math.inf})
    game, pairs = setup_named(name).game, twins(name)[0]
    pairs = pairs[:2] if is_plain else pairs[:: 1 + len(pairs) // 6]
    strategy = strategy_for(game) if is_plain else STRATEGIES[game.key]
    assert len(pairs) > 1
    forwards = [ask(one, strategy) for one, _ in pairs]
    backwards = [ask(other, strategy) for _, other in reversed(pairs)]
    assert forwards == backwards[::-1]
