"""Alternates self-play and learning, and saves the weights as it goes."""

import gc
import multiprocessing
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import cycle
from pathlib import Path
from pickle import dumps, loads
from typing import Protocol

import numpy as np
from msgspec.structs import replace
from threadpoolctl import threadpool_limits

from ai.generic.moves import has_turns_at_once
from ai.networks.weights import Header, Weights, save_weights
from ai.processes import exit_with_parent
from ai.strategy import Strategy
from ai.training.learner import Learner
from ai.training.lessons import Round
from ai.training.rules_play import RulesPlay
from engine.game import AnyGame

# Both fall as a network's training goes on, over all its sessions.
_FIRST_RATE, _LAST_RATE = 0.0016, 0.0001
_FIRST_ENTROPY, _LAST_ENTROPY = 0.1, 0.02
# Where seats choose at once, a sure choice is one that can be answered.
_MIXING_AT_ONCE = 4
# A plain player is beaten by exact play, which the bonus would blur.
_MIXING_WHEN_SPARRING = 0.25
_WARMING_ROUNDS = 5
_SAVE_SECONDS = 15
# More players than this would only wait for the learner.
_MOST_PLAYERS = 4


class SelfPlay(Protocol):
    def first_weights(self, header: Header, seat_counts: Sequence[int]) -> Weights: ...

    def play(self, weights: Weights, seats: int, seed: int) -> Round: ...


def self_play_for(rules: AnyGame, strategy: Strategy) -> SelfPlay:
    if not strategy.planner:
        return RulesPlay(rules)
    from ai.training.compiled_play import CompiledPlay

    return CompiledPlay(rules, strategy)


def train(
    rules: AnyGame,
    strategy: Strategy,
    weights: Weights,
    seat_counts: Sequence[int],
    path: Path,
    *,
    seconds: float,
    jobs: int = 1,
    seed: int | None = None,
    rounds: int | None = None,
    on_round: Callable[[float, Header], None] = lambda _done, _header: None,
) -> Weights:
    """Train for so many seconds of each core's work, or else so many rounds, saving to `path`.

    The networks change in place. Half of the rounds are at the first number of seats.
    """
    random, header = np.random.default_rng(seed), weights.header
    learners = {name: Learner(layers, random) for name, layers in weights.networks.items()}
    cores = min(jobs, _MOST_PLAYERS + 1)
    tables = cycle(
        each for other in seat_counts[1:] or seat_counts for each in (seat_counts[0], other)
    )
    earlier = header.cpu_seconds / (header.cpu_seconds + cores * seconds or 1)
    mixing = _MIXING_AT_ONCE if has_turns_at_once(rules) else 1
    spent = saved = done = 0.0

    def next_task() -> tuple[Weights, int, int]:
        return weights, next(tables), int(random.integers(1 << 62))

    try:
        # The matrices are too small to gain from threads, which would spin on the players' cores.
        with threadpool_limits(1), closing(_rounds(rules, strategy, next_task, jobs)) as played:
            for number, (lessons, games, sparring_games, playing) in enumerate(played, 1):
                began, left = time.thread_time(), (1 - earlier) * (1 - done)
                rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * left
                entropy = _LAST_ENTROPY + (_FIRST_ENTROPY - _LAST_ENTROPY) * left
                entropy *= _MIXING_WHEN_SPARRING if sparring_games else mixing
                for lesson in lessons:
                    warmth = min(1, number / _WARMING_ROUNDS)
                    learners[lesson.network].learn(lesson, warmth * rate, entropy)
                learning = time.thread_time() - began
                spent += max(learning, (learning + playing) / cores)
                header = replace(
                    header,
                    games=header.games + games,
                    sparring_games=header.sparring_games + sparring_games,
                    cpu_seconds=header.cpu_seconds + learning + playing,
                )
                done = min(1, number / rounds if rounds else spent / seconds)
                on_round(done, header)
                if done == 1:
                    break
                if spent > saved + _SAVE_SECONDS:
                    save_weights(Weights(header, weights.networks), path)
                    saved = spent
    finally:
        gc.unfreeze()
        save_weights(Weights(header, weights.networks), path)
    return Weights(header, weights.networks)


def _rounds(
    rules: AnyGame, strategy: Strategy, next_task: Callable[[], tuple[Weights, int, int]], jobs: int
) -> Generator[Round, None, None]:
    """Yield rounds for ever. With several jobs, later ones are played while one is learnt."""
    if jobs == 1:
        player = self_play_for(rules, strategy)
        while True:
            yield _timed(player, *next_task())
    count, context = min(jobs, _MOST_PLAYERS), multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, _start_player, (rules, strategy))
    try:
        # A task is pickled at once, since its weights are about to change.
        waiting = deque(pool.submit(_play, dumps(next_task())) for _ in range(count))
        while True:
            played = waiting.popleft().result()
            waiting.append(pool.submit(_play, dumps(next_task())))
            yield played
    finally:
        pool.shutdown(cancel_futures=True)


_player: SelfPlay


def _start_player(rules: AnyGame, strategy: Strategy) -> None:
    global _player
    exit_with_parent()
    _player = self_play_for(rules, strategy)


def _play(task: bytes) -> Round:
    return _timed(_player, *loads(task))


def _timed(player: SelfPlay, weights: Weights, seats: int, seed: int) -> Round:
    began = time.thread_time()
    played = player.play(weights, seats, seed)
    # What has been read stays for long, and the collector would walk it again and again.
    gc.collect()
    gc.freeze()
    return played._replace(cpu_seconds=time.thread_time() - began)
