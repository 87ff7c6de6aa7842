"""Trains a game's two one-layer networks by actor-critic self-play, into the package.

python -m benchmarks.bots.train calabaza --steps 2500 --careless 0
"""

import argparse
import math
import time
from collections.abc import Callable
from random import Random

import numba
import numpy as np

from ai.observation import observe_opening
from ai.search import network as net
from ai.search.chance import fraction, mix
from ai.search.jit import Array, Record, compiled
from ai.search.loading import planner_for
from ai.search.model import GAME_OVER, MAX_SEATS, share_of
from ai.search.planner import Planner
from ai.search.policy import build_policy
from engine.registry import GAMES

OPENINGS = 3000
GAMES_PER_STEP = 256
LEARNING_RATE = 0.004
FIRST_ENTROPY, LAST_ENTROPY = 0.02, 0.004
# How much of a decision's target comes from later decisions and not from the next one's value.
TRACE_DECAY = 0.75
VALUE_WEIGHT = 0.5
# The share of games against seats that play at random, which the search also has to simulate.
# A network that is not told who is careless must have none, or its estimates come out too high.
CARELESS_GAMES = 0.3
MAX_DECISIONS = 2048

DECISION = np.dtype(
    [
        *((name, net.MENU[name]) for name in ("hidden", "note_count", "notes")),
        *((name, net.MENU[name]) for name in ("count", "traits", "odds")),
        ("seat", np.int64),
        ("chosen", np.int64),
        ("value", np.float64),
        ("slopes", np.float32, (net.HIDDEN,)),
    ]
)


@compiled
def remember(decision: Record, menu: Record) -> None:
    """Copies what the network saw and chose from the menu into a decision, to learn from later."""
    decision.count, decision.note_count = menu.count, menu.note_count
    for unit in range(net.HIDDEN):
        decision.hidden[unit] = menu.hidden[unit]
        decision.slopes[unit] = 0
    for at in range(menu.note_count):
        decision.notes[at] = menu.notes[at]
    for at in range(menu.count):
        decision.traits[at], decision.odds[at] = menu.traits[at], menu.odds[at]


@compiled
def push_output(network: Record, gradient: Record, decision: Record, row: int, by: float) -> None:
    """Adds to the gradient for one output, and passes its slope back to the hidden layer."""
    slope = np.float32(by)
    gradient.biases[row] += slope
    for unit in range(net.HIDDEN):
        gradient.outputs[row, unit] += slope * decision.hidden[unit]
    for unit in range(net.HIDDEN):
        decision.slopes[unit] += slope * network.outputs[row, unit]


@compiled
def learn(network: Record, gradient: Record, decision: Record, gain: float, entropy: float) -> None:
    """Adds the gradient for a decision that turned out better than expected by `gain`."""
    push_output(network, gradient, decision, net.VALUE, VALUE_WEIGHT * gain)
    mean_log = 0.0
    for at in range(decision.count):
        mean_log += decision.odds[at] * math.log(decision.odds[at] + 1e-12)
    for at in range(decision.count):
        odds = decision.odds[at]
        slope = gain * ((at == decision.chosen) - odds)
        slope -= entropy * odds * (math.log(odds + 1e-12) - mean_log)
        traits = decision.traits[at] if abs(slope) > 1e-6 else 0
        while traits:
            push_output(network, gradient, decision, traits & (net.TRAITS - 1), slope)
            traits >>= net.TRAIT_BITS
    for unit in range(net.HIDDEN):
        decision.slopes[unit] *= decision.hidden[unit] > 0
    for at in range(decision.note_count):
        row = decision.notes[at]
        for unit in range(net.HIDDEN):
            gradient.inputs[row, unit] += decision.slopes[unit]


def build_self_play(
    game: str, planner: Planner, careless: float
) -> Callable[..., tuple[float, int]]:
    model = planner.model
    set_up, deal, play, random_move = model.set_up, model.deal, model.play, model.random_move
    weigh = build_policy(game, model).weigh

    @numba.njit
    def self_play(
        starts: tuple[Array, Array],
        scratch: tuple[Record, Array],
        network: Record,
        gradient: Record,
        seed: int,
        entropy: float,
    ) -> tuple[float, int]:
        """Plays a batch of games and adds what they teach to `gradient`.

        To show progress, it returns the wins against careless seats and the number of such games.
        """
        (worlds, beliefs), (menu, decisions) = starts, scratch
        targets = np.zeros(MAX_SEATS)
        menu.chance = seed
        wins, contests = 0.0, 0
        for index in range(len(worlds)):
            world = worlds[index]
            world.chance, world.luck = mix(seed, 2 * index), mix(seed, 2 * index + 1)
            set_up(world, beliefs[index])
            deal(world, beliefs[index])
            learner = index % world.seats
            others = (1 << world.seats) - 1 & ~(1 << learner)
            style = fraction(menu) / careless if careless else 1.0
            world.careless = others if style < 0.7 else others & world.luck if style < 1 else 0
            count = 0
            while world.to_act != GAME_OVER:
                if world.careless >> world.to_act & 1:
                    play(world, random_move(world, menu))
                    continue
                weigh(world, network, menu)
                chosen = net.pick_by_odds(menu)
                if menu.count > 1 and count < MAX_DECISIONS:
                    decision = decisions[count]
                    remember(decision, menu)
                    decision.seat, decision.chosen = world.to_act, chosen
                    decision.value = net.expected_share(network, menu)
                    count += 1
                play(world, menu.moves[chosen])
            for seat in range(world.seats):
                targets[seat] = share_of(world, seat)
            if world.careless == others:
                wins, contests = wins + targets[learner], contests + 1
            for at in range(count - 1, -1, -1):
                decision = decisions[at]
                gain = targets[decision.seat] - decision.value
                learn(network, gradient, decision, gain, entropy)
                targets[decision.seat] = decision.value + TRACE_DECAY * gain
        return wins, contests

    return self_play


def openings(game_key: str, planner: Planner, seat_counts: list[int]) -> tuple[Array, Array]:
    game, random = GAMES[game_key], Random(0)
    worlds = np.zeros(OPENINGS, planner.world_type)
    beliefs = np.zeros(OPENINGS, planner.belief_type)
    for index in range(OPENINGS):
        observation = observe_opening(game, random.choice(seat_counts), f"train/{index}")
        planner.believe(observation, worlds[index], beliefs[index], False)
    return worlds, beliefs


def train(
    self_play: Callable[..., tuple[float, int]], starts: tuple[Array, Array], steps: int
) -> Array:
    """Trains one network and returns its weights.

    It uses Adam, and lowers the learning rate and the reward for entropy as it goes.
    """
    random = np.random.default_rng(0)
    network, gradient = np.zeros(1, net.NETWORK), np.zeros(1, net.NETWORK)
    network["inputs"] = random.normal(0.02, 0.1, network["inputs"].shape)
    network["outputs"] = random.normal(0, 0.02, network["outputs"].shape)
    weights, slopes = network.view(np.float32), gradient.view(np.float32)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    worlds, beliefs = starts
    scratch = np.zeros(1, net.MENU)[0], np.zeros(MAX_DECISIONS, DECISION)
    record, began = np.zeros(2), time.process_time()
    for step in range(steps):
        left = 1 - step / steps
        slopes[:] = 0
        batch = random.integers(OPENINGS, size=GAMES_PER_STEP)
        entropy = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left**2
        chosen = worlds[batch], beliefs[batch]
        record += self_play(chosen, scratch, network[0], gradient[0], step, entropy)
        mean += 0.1 * (slopes - mean) + 1e-20
        square += 0.005 * (slopes**2 - square) + 1e-20
        spread = np.sqrt(square / (1 - 0.995 ** (step + 1))) + 0.01
        weights += LEARNING_RATE * left * mean / spread
        if (step + 1) % max(1, steps // 10) == 0:
            wins = f", {record[0] / record[1]:.1%} against random play" if record[1] else ""
            print(f"{time.process_time() - began:4.0f} s: {step + 1} steps{wins}", flush=True)
            record[:] = 0
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=sorted(GAMES))
    parser.add_argument("--steps", type=int, default=4000, help=f"of {GAMES_PER_STEP} games each")
    parser.add_argument(
        "--careless", type=float, default=CARELESS_GAMES, help="share of games against random play"
    )
    arguments = parser.parse_args()
    planner = planner_for(arguments.game)
    if planner.describe_secrets:
        parser.error(f"{arguments.game} has deep networks; use benchmarks.bots.train_deep")
    self_play = build_self_play(arguments.game, planner, arguments.careless)
    networks = [
        train(self_play, openings(arguments.game, planner, seat_counts), arguments.steps)
        for seat_counts in ([2], [3, 4, 5])
    ]
    np.save(planner.networks, np.stack(networks).astype(np.float16))


if __name__ == "__main__":
    main()
