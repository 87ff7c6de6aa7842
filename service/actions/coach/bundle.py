"""The use cases for hints, reviews and practice, together."""

from dataclasses import dataclass

from service.actions.coach.hints import Hints
from service.actions.coach.practising import Practising
from service.actions.coach.reviews import Reviews


@dataclass(frozen=True, kw_only=True)
class CoachActions:
    hints: Hints
    reviews: Reviews
    practising: Practising
