"""Chooses the strength against which a player will win about half of their games."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from ai.levels import STRENGTHS
from ai.ratings import points_per_strength

GAMES_RECALLED = 30
# Each game counts this much as the one after it, so that the match follows a player who learns.
_FADING = 0.95
# A newcomer is taken to be about so strong, give or take so much.
_NEWCOMER, _NEWCOMER_SPREAD = 3, 3.5
_SKILLS = [quarter / 4 for quarter in range(-20, 81)]


class Encounter(NamedTuple):
    """One finished game against bots."""

    strengths: tuple[int, ...]
    # The player's share of the win, from 0 to 1.
    share: float


def even_strength(game: str, recent: Sequence[Encounter], opponents: int = 1) -> int:
    """Return the strength for so many opponents, from a player's games with the latest first."""
    recent = recent[:GAMES_RECALLED]
    step = 10 ** (points_per_strength(game) / 400)

    def chance(skill: float, strengths: Sequence[int]) -> float:
        return float(1 / (1 + sum(step ** (strength - skill) for strength in strengths)))

    def fit(skill: float) -> float:
        # The first guess fades too, or it would hold a strong player back for ever.
        total = -(_FADING ** len(recent)) * ((skill - _NEWCOMER) / _NEWCOMER_SPREAD) ** 2 / 2
        for age, (strengths, share) in enumerate(recent):
            expected = chance(skill, strengths)
            total += _FADING**age * (share * log(expected) + (1 - share) * log(1 - expected))
        return total

    skill = max(_SKILLS, key=fit)
    return min(STRENGTHS, key=lambda each: abs(chance(skill, [each] * max(1, opponents)) - 0.5))
