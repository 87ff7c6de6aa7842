"""Trains one of a game's pairs of deep networks by self-play, and writes it into the package.

The critic learns the result from its own later guesses, by TD(lambda). The actor learns how the
critic rates the positions that a few of its moves lead to. It does not see the secrets that the
critic does, so it learns their average over all that it cannot tell apart.

python -m benchmarks.bots.train_deep kumbha 2 --minutes 10
"""

import math
import time
from collections.abc import Callable
from pathlib import Path

import numba
import numpy as np
import typer

from ai.search import deep
from ai.search import network as net
from ai.search.chance import fraction, mix
from ai.search.jit import Array, Record, compiled
from ai.search.loading import planner_for
from ai.search.model import GAME_OVER, MAX_SEATS, share_of
from ai.search.planner import Planner
from ai.search.policy import build_policy
from ai.search.vectors import add_to_row, dot_row, sum_rows
from benchmarks.bots.train import openings

GAMES_PER_STEP = 24
# How much of a position's target comes from later positions and not from the next one's value.
TRACE_DECAY = 0.7
CARELESS_GAMES = 0.12
# The actor learns from so many moves of a decision, drawn by this much of their scores.
TRIED_MOVES, TRIAL_SHARPNESS = 4, 0.15
# So often one of them is any legal move, since the root of a search has to score them all.
STRAY_TRIALS = 0.3
EXPLORING_MOVES = 0.03
MAX_POSITIONS = 256

POSITION = np.dtype(
    [
        ("to_act", np.int64),
        ("is_explored", np.int64),
        ("note_count", np.int64),
        ("notes", np.int64, (net.MAX_NOTES,)),
    ]
)
LESSON = np.dtype(
    [
        ("first_slopes", np.float32, (net.FIRST_LAYER,)),
        ("second_slopes", np.float32, (net.SECOND_LAYER,)),
        ("count", np.int64),
        ("rows", np.int64, (8 * TRIED_MOVES,)),
        ("slopes", np.float32, (8 * TRIED_MOVES,)),
        ("moves", np.int64, (TRIED_MOVES,)),
        ("traits", np.int64, (TRIED_MOVES,)),
        ("errors", np.float64, (TRIED_MOVES,)),
        ("targets", np.float64, (MAX_SEATS,)),
    ]
)


@compiled
def push(lesson: Record, row: int, slope: float) -> None:
    """Asks for an output to be raised by so much."""
    lesson.rows[lesson.count], lesson.slopes[lesson.count] = row, slope
    lesson.count += 1


@compiled
def propagate(layers: Record, gradient: Record, menu: Record, lesson: Record) -> None:
    """Adds to the gradient for all that has been pushed since the layers were activated."""
    for at in range(lesson.count):
        add_to_row(gradient.outputs, lesson.rows[at], menu.second_layer, lesson.slopes[at])
    sum_rows(layers.outputs, lesson.rows, lesson.slopes, lesson.count, lesson.second_slopes)
    lesson.count = 0
    for unit in range(net.SECOND_LAYER):
        lesson.second_slopes[unit] *= np.float32(1 if menu.second_layer[unit] > 0 else 0.01)
    for unit in range(net.FIRST_LAYER):
        lesson.first_slopes[unit] = 0
    for at in range(menu.active_count):
        unit = menu.active_units[at]
        add_to_row(gradient.middle, unit, lesson.second_slopes, menu.active_levels[at])
        lesson.first_slopes[unit] = dot_row(layers.middle, unit, lesson.second_slopes)
    for at in range(menu.note_count):
        add_to_row(gradient.inputs, menu.notes[at], lesson.first_slopes, np.float32(1))


@compiled
def draw_trials(menu: Record, lesson: Record) -> int:
    """Draws different moves to try, the better ones more often, and returns how many."""
    for at in range(menu.count):
        noise = -math.log(np.float32(1e-9) - math.log(np.float32(fraction(menu) * 0.999 + 1e-9)))
        menu.odds[at] = TRIAL_SHARPNESS * menu.scores[at] + noise
    count = min(TRIED_MOVES, menu.count)
    for trial in range(count):
        best = 0
        for at in range(menu.count):
            best = at if menu.odds[at] > menu.odds[best] else best
        lesson.moves[trial], lesson.traits[trial] = menu.moves[best], menu.traits[best]
        menu.odds[best] = -1e9
    return int(count)


def build_self_play(game: str, planner: Planner) -> Callable[..., None]:
    model = planner.model
    set_up, deal, play, random_move = model.set_up, model.deal, model.play, model.random_move
    traits_of, describe_secrets = model.traits_of, planner.describe_secrets
    _, score, weigh, estimate = build_policy(game, model, describe_secrets)

    @compiled
    def teach_actor(
        worlds: Array, menus: Array, lesson: Record, pair: Record, gradient: Record
    ) -> None:
        world, after, menu, spare = worlds[0], worlds[1], menus[0], menus[1]
        count = draw_trials(menu, lesson)
        if fraction(menu) < STRAY_TRIALS:
            spare.chance = mix(menu.chance, 1)
            lesson.moves[count - 1] = random_move(world, spare)
            lesson.traits[count - 1] = traits_of(world, lesson.moves[count - 1])
        mean = 0.0
        for trial in range(count):
            worlds[1] = worlds[0]
            play(after, lesson.moves[trial])
            share = share_of(after, world.to_act)
            if after.to_act != GAME_OVER:
                estimate(after, pair, spare)
                share = spare.shares[world.to_act]
            guess = score(pair, menu, lesson.traits[trial]) / deep.POINTS_PER_WIN
            lesson.errors[trial] = share - guess
            mean += (share - guess) / count
        for trial in range(count):
            traits = lesson.traits[trial]
            while traits:
                push(lesson, traits & (deep.TRAITS - 1), lesson.errors[trial] - mean)
                traits >>= deep.TRAIT_BITS
        propagate(pair.actor, gradient.actor, menu, lesson)

    @compiled
    def teach_critic(
        world: Record, seen: Array, menu: Record, lesson: Record, pair: Record, gradient: Record
    ) -> None:
        for seat in range(world.seats):
            lesson.targets[seat] = share_of(world, seat)
        for at in range(len(seen) - 1, -1, -1):
            position = seen[at]
            world.to_act, menu.note_count = position.to_act, position.note_count
            for index in range(menu.note_count):
                menu.notes[index] = position.notes[index]
            deep.activate(pair.critic, menu)
            deep.set_shares(pair, menu, world)
            for seat in range(world.seats):
                # What follows a move made only to explore says nothing of the position before it.
                error = 0 if position.is_explored else lesson.targets[seat] - menu.shares[seat]
                push(lesson, (seat - world.to_act) % world.seats, error)
                lesson.targets[seat] = menu.shares[seat] + TRACE_DECAY * error
            propagate(pair.critic, gradient.critic, menu, lesson)

    @numba.njit(_nrt=False, fastmath=True, error_model="numpy")
    def self_play(
        starts: tuple[Array, Array],
        scratch: tuple[Array, Array, Array, Record],
        pair: Record,
        gradient: Record,
        seed: int,
        sharpness: float,
    ) -> None:
        """Plays a batch of games and adds what they teach to `gradient`."""
        (known, beliefs), (worlds, menus, seen, lesson) = starts, scratch
        world, menu, spare = worlds[0], menus[0], menus[1]
        menu.chance = seed
        for index in range(GAMES_PER_STEP):
            start = int(fraction(menu) * len(known))
            worlds[0] = known[start]
            world.chance, world.luck = mix(seed, 2 * index + 1), mix(seed, 2 * index + 2)
            set_up(world, beliefs[start])
            deal(world, beliefs[start])
            others = (1 << world.seats) - 1 & ~(1 << index % world.seats)
            style = fraction(menu) / CARELESS_GAMES
            world.careless = others if style < 0.6 else others & world.luck if style < 1 else 0
            count = 0
            while world.to_act != GAME_OVER:
                position = seen[count]
                count += 1
                spare.note_count = spare.next_input = 0
                describe_secrets(world, spare)
                position.to_act, position.note_count = world.to_act, spare.note_count
                for at in range(spare.note_count):
                    position.notes[at] = spare.notes[at]
                position.is_explored = False
                if world.careless >> world.to_act & 1:
                    play(world, random_move(world, menu))
                    continue
                weigh(world, pair, menu)
                move = menu.moves[0]
                if menu.count > 1:
                    if sharpness < 1:
                        for at in range(menu.count):
                            menu.scores[at] *= sharpness
                        net.set_odds(menu)
                    move = menu.moves[net.pick_by_odds(menu)]
                    teach_actor(worlds, menus, lesson, pair, gradient)
                    if fraction(menu) < EXPLORING_MOVES:
                        move, position.is_explored = (
                            lesson.moves[min(menu.count, TRIED_MOVES) - 1],
                            True,
                        )
                play(world, move)
            teach_critic(world, seen[:count], menu, lesson, pair, gradient)

    return self_play


@numba.njit(fastmath=True, error_model="numpy")
def adam_step(weights: Array, slopes: Array, means: Array, squares: Array, rate: float) -> None:
    """Moves the weights along the gradient, and clears it."""
    # The tiny terms keep idle weights' numbers out of the range where arithmetic is slow.
    tiny, floor, step = np.float32(1e-20), np.float32(1e-3), np.float32(rate)
    for at in range(len(weights)):
        slope, slopes[at] = slopes[at], 0
        means[at] += np.float32(0.1) * (slope - means[at]) + tiny
        squares[at] += np.float32(0.002) * (slope * slope - squares[at]) + tiny
        weights[at] += step * means[at] / (np.sqrt(squares[at]) + floor)


def randomise(pair: Array) -> None:
    random = np.random.default_rng(0)
    for layers in (pair["actor"], pair["critic"]):
        for name, spread in (("inputs", 0.04), ("middle", 0.12), ("outputs", 0.01)):
            layers[name] = random.normal(0, spread, layers[name].shape)


def save(pair: Array, path: Path, index: int) -> None:
    both = np.load(path) if path.exists() else np.zeros((2, pair.view(np.float32).size), np.float16)
    both[index] = pair.view(np.float32)
    np.save(path, both)


def main(
    game: str,
    seats: list[int],
    minutes: float = typer.Option(10, help="Of CPU."),
    rate: float = typer.Option(0.001, help="The first learning rate. It falls to nothing."),
    start_from: int = typer.Option(0, help="Start from the file's weights for so many seats."),
    file: Path | None = typer.Option(None, help="By default, the game's own."),  # noqa: B008
) -> None:
    planner = planner_for(game)
    file, index = file or planner.networks, net.network_index(seats[0])
    pair, gradient = deep.new_pairs(1), deep.new_pairs(1)
    weights, slopes = pair.view(np.float32), gradient.view(np.float32)
    if start_from:
        weights[:] = np.load(file)[net.network_index(start_from)]
    else:
        randomise(pair)
    means, squares = np.zeros_like(weights), np.zeros_like(weights)
    self_play, starts = build_self_play(game, planner), openings(game, planner, seats)
    worlds, menus = np.zeros(2, planner.world_type), np.zeros(2, net.MENU)
    scratch = worlds, menus, np.zeros(MAX_POSITIONS, POSITION), np.zeros(1, LESSON)[0]
    seeds = np.random.default_rng()
    self_play(starts, scratch, pair[0], gradient[0], 0, 1.0)
    began, steps, tenths, done = time.process_time(), 0, 0, 0.0
    while done < 1:
        sharpness = 1.0 if start_from else min(1.0, 0.3 + 2 * done)
        self_play(starts, scratch, pair[0], gradient[0], int(seeds.integers(1 << 62)), sharpness)
        steps += 1
        adam_step(weights, slopes, means, squares, rate * min(steps / 500, 1 - done))
        done = (time.process_time() - began) / (60 * minutes)
        if int(10 * done) > tenths:
            tenths = int(10 * done)
            save(pair, file, index)
            print(f"{done:.0%}: {steps * GAMES_PER_STEP:,} games", flush=True)


if __name__ == "__main__":
    typer.run(main)
