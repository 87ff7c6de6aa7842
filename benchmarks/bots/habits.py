"""Counts how each style of seat plays two-seat Kumbha, and writes `ai/kumbha/habits.json`.

python -m benchmarks.bots.habits --games 450
"""

from collections import Counter

import msgspec
import typer

from ai.arena.referee import Contest, play_game
from ai.kumbha.habits import APART, CARELESS, HABITS_FILE, JOINS, KEEN, Habits, sign_in
from ai.kumbha.memory import Goal, Play
from ai.kumbha.stages import EARLY, STAGES, stage_of
from ai.observation import Observation
from engine.game import Move
from engine.kumbha.moves import KumbhaMove, Redeal, Trade
from engine.kumbha.pieces import Color, Size
from engine.kumbha.state import State

_ENTRANTS = ("hard@4ms", "medium", "random")
# Nobody keeps to a style, so this part of its plays is taken to be careless.
_SLIPS = 0.03
# Each count is raised by this, so that what was seldom seen proves little.
_PRIOR_COUNT = 2
_SMALLS_OF_A_COLOR = 2


class Tally:
    """What one entrant did in games against itself."""

    def __init__(self, entrant: str, games: int) -> None:
        # By stage, kind of play, and whether it was on the seat's own colour.
        self.signs: Counter[tuple[int, str, bool | None]] = Counter()
        self.turns: Counter[int] = Counter()
        self.held: Counter[Color | None] = Counter()
        self.played: Counter[Color | None] = Counter()
        contest = Contest("kumbha", (entrant, entrant), 2 * games, "habits")
        for game in range(games):
            play_game(contest, 2 * game, self._watch)

    def _watch(self, observation: Observation, state: State, move: Move) -> None:
        assert isinstance(move, KumbhaMove)
        left = (_SMALLS_OF_A_COLOR - state.spent_smalls.count(k.small) for k in (Redeal, Trade))
        board = {placed.cell: placed.pyramid for placed in state.board}
        play = Play(observation.seat, Goal(), move, board, len(state.bag), *left)
        stage = stage_of(observation.seats, play.bag_count, play.redeals_left, play.trades_left)
        self.turns[stage] += 1
        if sign := sign_in(play):
            self.signs[stage, sign.kind, sign.color and sign.color is state.goals[play.seat]] += 1
        for pyramid, copies in Counter(state.hands[play.seat] if state.bag else ()).items():
            sort = pyramid.color if pyramid.size is Size.SMALL else None
            self.held[sort] += copies
            self.played[sort] += pyramid == move.pyramid

    def count(self, stage: int, kind: str, is_own: bool) -> int:
        return self.signs[stage, kind, is_own] + self.signs[stage, kind, None] + _PRIOR_COUNT

    def usual_count(self, stage: int, kind: str, is_own: bool) -> float:
        """Return the count to expect of a seat that plays on its own colour as on any other."""
        if any(whose is None for _, each, whose in self.signs if each == kind):
            return self.count(stage, kind, is_own)
        both = self.count(stage, kind, True) + self.count(stage, kind, False)
        return both * (1 if is_own else len(Color) - 1) / len(Color)

    def plays(self, stage: int, careless: "Tally") -> dict[str, tuple[float, float]]:
        def number(kind: str, is_own: bool) -> float:
            count = self.count(stage, kind, is_own)
            if kind == JOINS:
                found, slip = count / (count + self.count(stage, APART, is_own)), 0.5
            else:
                usual = careless.usual_count(stage, kind, is_own) / careless.turns[stage]
                found, slip = count / self.turns[stage] / usual, 1
            return round(found + _SLIPS * (slip - found), 3)

        kinds = sorted({kind for _, kind, _ in careless.signs} - {APART})
        return {kind: (number(kind, True), number(kind, False)) for kind in kinds}

    def hazards(self) -> list[float]:
        return [round((self.played[sort] + 1) / self.held[sort], 3) for sort in (*Color, None)]


def main(games: int = 450) -> None:
    tallies = [Tally(entrant, games) for entrant in _ENTRANTS]
    careless = tallies[CARELESS]
    habits = [
        Habits(
            [each.plays(stage, careless) for stage in STAGES if each is not careless],
            each.hazards(),
        )
        for each in tallies
    ]
    # Another keen player may hide its goal better early on, so this one is only half believed.
    early = habits[KEEN].plays[EARLY]
    early |= {kind: (round((own + other) / 2, 3), other) for kind, (own, other) in early.items()}
    HABITS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(habits), indent=1) + b"\n")


if __name__ == "__main__":
    typer.run(main)
