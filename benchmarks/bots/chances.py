"""Compares a trained game's hints with what follows when they are taken.

python -m benchmarks.bots.chances brisca 600

Each hint is for one random decision of a game of its own. The game then goes on several times from
the true state. To make that affordable, the seats play by the network and do not search. That
misleads where tactics decide, so with `--searching` bots that search play whole games.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from secrets import token_hex
from statistics import fmean
from typing import Any, NamedTuple

import typer

from ai.bots import advise
from ai.findings import Advice
from ai.generic.moves import new_dealer
from ai.generic.network_guide import as_trained
from ai.observation import Observation, observe
from ai.registry import installed_strategy
from ai.strategy import Strategy
from ai.training.calibration import Hint, hints_in_game
from benchmarks.bots.calibration import by_band
from engine.game import AnyGame, Event, Move, Step
from engine.sides import payoffs_of, teams_of
from engine.turns import play_turn, turn_of

PLAYOUTS, SEQUELS = 100, 4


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

    def hint(self, seen: Observation) -> Advice:
        return advise(seen, count=1, iterations=PLAYOUTS, strategy=self.strategy)[0]

    def start(self) -> Moment:
        step = self.rules.start(self.seats, self.rules.options_type(), new_dealer(self.random))
        return Moment(step, step.events)

    def play_on(self, moment: Moment, choose: Callable[[Observation], Move]) -> Iterator[Moment]:
        """Yield each moment to the end of the game."""
        step, events = moment
        while seats := turn_of(self.rules, step.state).seats:
            yield (moment := Moment(step, events))
            moves = [choose(self.seen(moment, seat)) for seat in seats]
            step = play_turn(self.rules, step.state, moves, step.dealer)
            events += step.events
        yield Moment(step, events)

    def payoffs(self, moment: Moment, choose: Callable[[Observation], Move]) -> Sequence[float]:
        step = Step(moment.step.state, (), new_dealer(self.random))
        *_, last = self.play_on(Moment(step, moment.events), choose)
        result = self.rules.result(last.step.state)
        assert result is not None
        return payoffs_of(result, teams_of(self.rules, self.seats, self.rules.options_type()))

    def one_hint(self) -> list[Hint]:
        *moments, _end = self.play_on(self.start(), self.favourite)
        moment = self.random.choice(moments)
        seat = self.random.choice(turn_of(self.rules, moment.step.state).seats)
        best = self.hint(self.seen(moment, seat))

        def sequel() -> float:
            first = {seat: best.move}
            return self.payoffs(moment, lambda s: first.pop(s.seat, None) or self.favourite(s))[
                seat
            ]

        return [Hint(best.win_chance, fmean(sequel() for _ in range(SEQUELS)))]


def compare(strategy: Strategy, games: int, seats: int, searching: bool) -> None:
    if not (strategy.rules and strategy.weights):
        raise typer.BadParameter("That game has no weights from `sobremesa train`.")
    table = Table(strategy.rules, strategy, seats, Random())
    whole_game = partial(hints_in_game, table.rules, strategy, seats, token_hex(4))
    played = [whole_game(number) if searching else table.one_hint() for number in range(games)]
    for band, figures in by_band(played).items():
        print(band, figures)


def main(game: str, games: int, seats: int = 2, searching: bool = False) -> None:
    compare(installed_strategy(game), games, seats, searching)


if __name__ == "__main__":
    typer.run(main)
