"""Compares a trained game's hints with what follows when they are taken.

python -m benchmarks.bots.chances brisca 600

Each hint is for one random decision of a game of its own. The game then goes on several times from
the true state. To make that affordable, the seats play by the network and do not search. That
misleads where tactics decide, so with `--searching` bots that search play whole games.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from secrets import token_hex
from statistics import fmean
from typing import Any, NamedTuple

import typer

from ai.bots import advise
from ai.generic.moves import new_dealer
from ai.generic.network_guide import as_trained
from ai.observation import Observation, observe
from ai.registry import installed_strategy
from ai.strategy import Strategy
from ai.training.calibration import Hint, hints_in_game
from ai.training.trial import Trial
from benchmarks.bots.calibration import by_band
from engine.game import AnyGame, Event, Move, Step
from engine.sides import payoffs_of, teams_of
from engine.turns import play_turn, turn_of

SEQUELS = 4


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

    def payoff_after(self, moment: Moment, seat: int, move: Move) -> float:
        """Play on with fresh luck, and return what the seat gets."""
        step, first = Step(moment.step.state, (), new_dealer(self.random)), {seat: move}
        *_, last = self.play_on(
            Moment(step, moment.events), lambda s: first.pop(s.seat, None) or self.favourite(s)
        )
        result = self.rules.result(last.step.state)
        assert result is not None
        return payoffs_of(result, teams_of(self.rules, self.seats, self.rules.options_type()))[seat]

    def one_hint(self, playouts: int) -> list[Hint]:
        *moments, _end = self.play_on(self.start(), self.favourite)
        moment = self.random.choice(moments)
        seat = self.random.choice(turn_of(self.rules, moment.step.state).seats)
        seen = self.seen(moment, seat)
        (best,) = advise(seen, count=1, iterations=playouts, strategy=self.strategy)
        sequels = (self.payoff_after(moment, seat, best.move) for _ in range(SEQUELS))
        return [Hint(best.win_chance, fmean(sequels))]


def main(
    game: str, games: int, seats: int = 2, playouts: int = 100, searching: bool = False
) -> None:
    strategy = installed_strategy(game)
    if not (strategy.rules and strategy.weights):
        raise typer.BadParameter("That game has no weights from `sobremesa train`.")
    table = Table(strategy.rules, strategy, seats, Random())
    whole_game = partial(hints_in_game, Trial(table.rules, strategy, seats, games, token_hex(4)))
    played = [whole_game(n) if searching else table.one_hint(playouts) for n in range(games)]
    for band, figures in by_band(played).items():
        print(band, figures)


if __name__ == "__main__":
    typer.run(main)
