"""One run of `sobremesa train`: train, measure, and keep the result only if it is better."""

import os
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from ai.arena.duel import Edge, Side, duel
from ai.arena.tables import seat_counts
from ai.networks.trained import PLAIN
from ai.networks.weights import Header, Weights, WeightsError, read_weights, save_weights
from ai.strategy import Strategy, weights_path
from ai.training.calibration import measure_correction
from ai.training.session import self_play_for, train
from ai.training.spacing import measure_breadths
from ai.training.trial import Trial
from engine.game import AnyGame

# Each table but the first, and each breadth, gets one part in so many of the games.
_PARTS = 4

# Is given what is being done, the part of it that is done, and a remark.
Progress = Callable[[str, float, str], None]


@dataclass(frozen=True)
class Course:
    """The training of one game's bots."""

    rules: AnyGame
    strategy: Strategy
    # The numbers of seats to train for, the most usual first.
    seats: Sequence[int]
    jobs: int
    show: Progress
    seed: int | None = None

    @property
    def path(self) -> Path:
        """Where the bots find their weights."""
        given = self.strategy.weights_file() if self.strategy.planner else None
        if path := given or weights_path(self.rules):
            return path
        raise WeightsError(f"The rules of {self.rules.key} are in no file, to put weights beside.")

    @property
    def unfinished(self) -> Path:
        """Where weights wait until they have proved better."""
        return self.path.with_suffix(".unfinished")

    def start(self) -> Weights:
        """Return the weights to go on from, or new ones. It raises WeightsError if it cannot."""
        rules = self.rules
        if not os.access(self.path.parent, os.W_OK):
            raise WeightsError(
                f"{self.path.parent} cannot be written to. Install {rules.key} from its sources, "
                "with `pip install --editable`."
            )
        saved = [
            read_weights(path, rules) for path in (self.unfinished, self.path) if path.exists()
        ]
        seats = tuple(sorted({*self.seats, *(saved[0].header.seats if saved else ())}))
        header = Header(rules.key, rules.rules_version, seats)
        new = self_play_for(rules, self.strategy).first_weights(header, seat_counts(rules))
        if not saved:
            return new
        header = msgspec.structs.replace(saved[0].header, seats=seats, corrections={})
        return Weights(header, {**new.networks, **saved[0].networks})

    def train(self, weights: Weights, minutes: float) -> Weights:
        def show(done: float, header: Header) -> None:
            self.show("Training", done, f"{header.games:,} games")

        return train(
            *(self.rules, self.strategy, weights, self.seats, self.unfinished),
            seconds=60 * minutes,
            jobs=self.jobs,
            seed=self.seed,
            on_round=show,
        )

    def measure(self, games: int) -> dict[int, Edge]:
        """Play the new HARD against the present one at each table, unless it fails at the first."""
        sides = Side("hard", self._candidate), Side("hard", self.strategy)
        edges: dict[int, Edge] = {}
        for seats in dict.fromkeys((self.seats[0], *read_weights(self.unfinished).header.seats)):
            if seats != self.seats[0] and not _is_ahead(edges[self.seats[0]]):
                break
            most = games if seats == self.seats[0] else games // _PARTS

            def show(edge: Edge, seats: int = seats, most: int = most) -> None:
                self.show(f"Measuring at {seats} seats", edge.games / max(1, most), str(edge))

            edges[seats] = duel(
                self.rules, seats, sides, most, self._deals, self.jobs, on_deal=show
            )
        return edges

    def improved_tables(self, edges: dict[int, Edge]) -> list[int]:
        """Return the numbers of seats to use the new weights at, or none if they are not better.

        A table that the present weights serve cannot be left out, so it must not clearly lose.
        """
        served = read_weights(self.path).header.seats if self.path.exists() else ()
        loses = any(edge.lead < -edge.margin for seats, edge in edges.items() if seats in served)
        if loses or not _is_ahead(edges[self.seats[0]]):
            return []
        return sorted(seats for seats, edge in edges.items() if edge.lead > 0 or seats in served)

    def keep(self, weights: Weights, tables: list[int], games: int) -> Header:
        """Space the strengths, check the hints, and put the weights where the bots find them."""
        header = msgspec.structs.replace(weights.header, seats=tuple(tables), breadths=None)
        trial = Trial(self.rules, self._candidate, self.seats[0], games, self._deals, self.jobs)
        if not (self.strategy.breadths or self.strategy.planner):
            brief = trial._replace(games=games // _PARTS)
            breadths = measure_breadths(brief, self._progress_of("Spacing the strengths"))
            header = msgspec.structs.replace(header, breadths=breadths)
        if correction := measure_correction(trial, self._progress_of("Checking the hints")):
            header = msgspec.structs.replace(header, corrections={self.seats[0]: correction})
        networks = {name: each for name, each in weights.networks.items() if name != PLAIN}
        save_weights(Weights(header, networks), self.path)
        self.unfinished.unlink()
        return header

    def _progress_of(self, doing: str) -> Callable[[float], None]:
        return lambda done: self.show(doing, done, "")

    @property
    def _candidate(self) -> Strategy:
        return replace(self.strategy, weights=self.unfinished)

    @property
    def _deals(self) -> str:
        """Seeds deals that training never met, since it draws its own seeds at random."""
        return f"measure/{secrets.token_hex(4) if self.seed is None else self.seed}"


def _is_ahead(edge: Edge) -> bool:
    return edge.lead > edge.error
