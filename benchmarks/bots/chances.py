"""Compares a trained game's hints with what follows when they are taken.

python -m benchmarks.bots.chances brisca 600

Each hint is for one random decision of a game of its own. The game then goes on several times from
the true state. To make that affordable, the seats play by the network and do not search.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

import typer

from ai.bots import advise
from ai.generic.moves import new_dealer
from ai.generic.network_guide import as_trained
from ai.observation import Observation, observe
from ai.registry import installed_strategy
from ai.strategy import Strategy
from engine.game import AnyGame, Event, Move, Step
from engine.sides import payoffs_of, teams_of
from engine.turns import play_turn, turn_of

BANDS, SEQUELS = 4, 4


class Moment(NamedTuple):
    step: Step[Any]
    events: tuple[Event, ...]


class Table(NamedTuple):
    rules: AnyGame
    strategy: Strategy
    seats: int
    random: Random

    def seen(self, moment: Moment, seat: int) -> Observation:
        options = self.rules.options_type()
        return observe(self.rules, self.seats, options, moment.step.state, moment.events, seat)

    def favourite(self, seen: Observation) -> Move:
        ratings = list(as_trained(self.strategy, self.seats, self.random).heuristic(seen))
        return seen.legal_moves[ratings.index(max(ratings))]

    def play_on(self, moment: Moment, first: dict[int, Move]) -> Iterator[Moment]:
        """Yield each moment to the end of the game. The seats in `first` begin with those moves."""
        step, events = moment
        while seats := turn_of(self.rules, step.state).seats:
            yield (moment := Moment(step, events))
            moves = [
                first.pop(seat, None) or self.favourite(self.seen(moment, seat)) for seat in seats
            ]
            step = play_turn(self.rules, step.state, moves, step.dealer)
            events += step.events
        yield Moment(step, events)

    def payoff_after(self, moment: Moment, seat: int, move: Move) -> float:
        step = Step(moment.step.state, (), new_dealer(self.random))
        *_, last = self.play_on(Moment(step, moment.events), {seat: move})
        result = self.rules.result(last.step.state)
        assert result is not None
        teams = teams_of(self.rules, self.seats, self.rules.options_type())
        return payoffs_of(result, teams)[seat]


def compare(strategy: Strategy, hints: int, playouts: int, seats: int) -> None:
    if not (strategy.rules and strategy.weights):
        raise typer.BadParameter("That game has no weights from `sobremesa train`.")
    rules, random = strategy.rules, Random()
    table, errors = Table(rules, strategy, seats, random), defaultdict[int, list[float]](list)
    for _ in range(hints):
        start = rules.start(seats, rules.options_type(), new_dealer(random))
        *moments, _end = table.play_on(Moment(start, start.events), {})
        moment = random.choice(moments)
        seat = random.choice(turn_of(rules, moment.step.state).seats)
        (best,) = advise(table.seen(moment, seat), count=1, iterations=playouts, strategy=strategy)
        followed = fmean(table.payoff_after(moment, seat, best.move) for _ in range(SEQUELS))
        errors[min(BANDS - 1, int(BANDS * best.win_chance))].append(best.win_chance - followed)
    for band, each in sorted(errors.items()):
        margin = 196 * stdev(each) / sqrt(len(each)) if each[1:] else 100
        print(
            f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}: {len(each):,} hints, "
            f"{100 * fmean(each):+.1f} ± {margin:.1f} points too high"
        )


def main(game: str, hints: int, playouts: int = 100, seats: int = 2) -> None:
    compare(installed_strategy(game), hints, playouts, seats)


if __name__ == "__main__":
    typer.run(main)
