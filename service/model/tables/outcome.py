"""How a finished game ended."""

from enum import StrEnum

from msgspec import Struct

from engine.game import EndReason
from service.model.players.player import RatingChange


class Verdict(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class Outcome(Struct, frozen=True, omit_defaults=True):
    """How a finished game ended. Scores, ranks and payoffs are by seat."""

    winners: tuple[int, ...]
    reason: EndReason
    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    # None until a rated table's ratings have been applied.
    rating_changes: tuple[RatingChange, ...] | None = None
    # None for a game that ended before release 2.0, which ranked all losers by their scores.
    payoffs: tuple[float, ...] | None = None
    is_draw: bool = False
    # The game's own name for how it ended.
    ending: str | None = None

    def verdict(self, seat: int) -> Verdict:
        if self.is_draw:
            return Verdict.DRAWN
        return Verdict.WON if seat in self.winners else Verdict.LOST

    def payoff(self, seat: int) -> float:
        if self.payoffs is not None:
            return self.payoffs[seat]
        return 1 / len(self.winners) if seat in self.winners else 0.0
