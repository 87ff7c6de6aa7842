"""The use cases for quick match, together."""

from dataclasses import dataclass

from service.actions.matchmaking.quick_match import QuickMatch
from service.actions.matchmaking.relocating import Relocating


@dataclass(frozen=True, kw_only=True)
class MatchmakingActions:
    quick_match: QuickMatch
    relocating: Relocating
