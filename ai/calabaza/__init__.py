"""Bots for La Caza de la Calabaza."""

from ai.calabaza.heuristic import rate_as_beginner, rate_as_child, rate_moves, sporting_moves
from ai.calabaza.reasons import explain, reasons_for
from ai.levels import Level
from ai.strategy import Strategy

STRATEGY = Strategy(
    rate_moves,
    rate_as_beginner,
    planner="ai.calabaza.planner",
    sporting_moves=sporting_moves,
    explain=explain,
    list_reasons=reasons_for,
    longest_thinker=Level.HARD,
    instinct=rate_as_child,
    breadths=(0, 0.1, 0.2, 0.31, 0.43, 0.55, 0.68, 0.8, 0.9, 1),
)
