"""What a game gives its bots. Importing this loads no compiled code."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ai.levels import STRENGTHS, THINK_MS, Level
from ai.observation import Observation
from ai.reasons import Reason, no_reason
from engine.game import AnyGame, Move

# One number for each legal move, in their order; the highest is played.
Heuristic = Callable[[Observation], Sequence[float]]


def rate_all_alike(observation: Observation) -> list[float]:
    return [0] * len(observation.legal_moves)


@dataclass(frozen=True, slots=True)
class Strategy:
    """How bots of each level play one game."""

    # MEDIUM, the generic search's playouts, and the searching levels whenever they cannot search.
    # To weigh deals, the search also has it rate moves that another seat has just played.
    heuristic: Heuristic = rate_all_alike
    # How EASY judges moves; by default, as the heuristic does. Either way it slips now and then.
    beginner: Heuristic | None = None
    # The module whose PLANNER searches this game. It is named because importing it loads Numba.
    planner: str | None = None
    # The legal moves that a searching bot allows itself, where the best play could stall a game.
    sporting_moves: Callable[[Observation], tuple[Move, ...]] | None = None
    # With no planner, the rules that the generic search plays out. They must be able to resample.
    rules: AnyGame | None = None
    # A true fact in a legal move's favour, for hints and reviews.
    explain: Callable[[Observation, Move], Reason | None] = no_reason
    # Where more thinking gains nothing, the level whose time no bot goes beyond. Hints still do.
    longest_thinker: Level = Level.EXPERT
    # Rates first the move that every strength thinks of; by default, the beginner's.
    instinct: Heuristic | None = None
    # The breadth of each strength from 1 to 10, where those of `ai.rungs` are unevenly spaced.
    breadths: Sequence[float] | None = None
    # Every fact that `explain` could give, the weightiest first.
    list_reasons: Callable[[Observation, Move], Iterable[Reason]] | None = None
    # The payoff from 0 to 1 that the deciding seat can expect. It lets playouts stop early.
    evaluate: Callable[[Observation], float] | None = None
    # The file that `sobremesa train` wrote. It is found beside the rules, and need not be given.
    weights: Path | None = None

    def __post_init__(self) -> None:
        if self.breadths is not None and (
            len(self.breadths) != len(STRENGTHS)
            or not all(0 <= each <= 1 for each in self.breadths)
        ):
            raise ValueError(f"breadths must be {len(STRENGTHS)} numbers from 0 to 1")

    def reason_to_prefer(self, observation: Observation, best: Move, played: Move) -> Reason | None:
        """Return a fact in the best move's favour; if possible, one that the played move lacks."""
        if self.list_reasons and best != played:
            shared = list(self.list_reasons(observation, played))
            for reason in self.list_reasons(observation, best):
                if reason not in shared:
                    return reason
        return self.explain(observation, best)

    def weights_file(self) -> Path | None:
        """Return the file of the networks that its bots use. A planner is loaded to find out."""
        if not self.planner:
            return self.weights
        from ai.search.loading import planner_of

        return planner_of(self).networks

    def effective_level(self, level: Level) -> Level:
        """Return the level that a bot of this level thinks as."""
        return min(level, self.longest_thinker, key=THINK_MS.__getitem__)


# For a game that gives its bots nothing: all moves look alike, so they play at random.
NO_STRATEGY = Strategy()


def strategy_for(rules: AnyGame, given: Strategy | None = None) -> Strategy:
    """Return a game's strategy, with the generic search added if it has no search of its own."""
    strategy = given or NO_STRATEGY
    if strategy.planner:
        return strategy
    path = weights_path(rules)
    weights = path if path and path.exists() else None
    return replace(strategy, rules=rules if rules.can_resample else None, weights=weights)


def weights_path(rules: AnyGame) -> Path | None:
    """Return where the weights for this version of a game's rules belong: beside their module."""
    module_file = getattr(sys.modules.get(type(rules).__module__), "__file__", None)
    name = f"{rules.key}.rules-{getattr(rules, 'rules_version', None)}.npz"
    return Path(module_file).parent / name if module_file else None
