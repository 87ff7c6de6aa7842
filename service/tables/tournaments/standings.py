"""The standings, which follow from the rounds alone, so that no result can count twice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.sides import Teams
from service.model.tournaments.entrants import Entrant
from service.model.tournaments.rounds import Crosstable, Round, RoundResult

BYE_POINTS = 1.0
# Sums of thirds and fifths that are equal must compare as equal.
_DIGITS = 4


@dataclass(slots=True)
class Standing:
    key: str
    entrant: Entrant
    rank: int = 1
    points: float = 0
    opponents_points: float = 0
    weighted_points: float = 0
    wins: int = 0
    games: int = 0
    byes: int = 0

    @property
    def merit(self) -> tuple[float, ...]:
        """The points, and then each tie-break in its order."""
        return self.points, self.opponents_points, self.weighted_points, self.wins


def points_of(rounds: Sequence[Round]) -> defaultdict[str, float]:
    points: defaultdict[str, float] = defaultdict(float)
    for each in rounds:
        for key in each.byes:
            points[key] += BYE_POINTS
        for pairing in each.pairings:
            for seated, score in zip(pairing.seats, pairing.scores or (), strict=False):
                if seated:
                    points[seated] += score.points
    return defaultdict(float, {key: round(total, 2 * _DIGITS) for key, total in points.items()})


def standings_of(crosstable: Crosstable, teams: Teams) -> list[Standing]:
    """Return every ranked entrant, best first. Those who are level on all counts share a rank."""
    points = points_of(crosstable.rounds)
    rows = {key: Standing(key, each) for key, each in crosstable.entrants.items() if each.is_ranked}
    against = {
        seat: [other for rival in teams if rival is not team for other in rival]
        for team in teams
        for seat in team
    }

    def count(row: Standing, earned: float, opponents: list[str]) -> None:
        # A round with no person to beat counts as one against the player's own equal.
        faced = opponents or [row.key]
        strength = sum(points[key] for key in faced) / len(faced)
        row.opponents_points += strength
        row.weighted_points += strength * earned

    for each in crosstable.rounds:
        for row in filter(None, map(rows.get, each.byes)):
            row.byes += 1
            count(row, BYE_POINTS, [])
        for pairing in each.pairings:
            for seat, score in enumerate(pairing.scores or ()):
                seated = rows.get(pairing.seats[seat] or "")
                if seated and score.result is not RoundResult.VOID:
                    seated.games += 1
                    seated.wins += score.result is RoundResult.WON
                    others = [key for other in against[seat] if (key := pairing.seats[other])]
                    count(seated, score.points, others)
    for key, row in rows.items():
        row.points = round(points[key], _DIGITS)
        row.opponents_points = round(row.opponents_points, _DIGITS)
        row.weighted_points = round(row.weighted_points, _DIGITS)
    ranked = sorted(rows.values(), key=lambda row: (row.merit, row.key), reverse=True)
    for place, (above, row) in enumerate(pairwise(ranked), 2):
        row.rank = above.rank if row.merit == above.merit else place
    return ranked


def is_decided(standings: Sequence[Standing], rounds_left: int) -> bool:
    """Tell whether nobody could still draw level with the leader."""
    return len(standings) > 1 and standings[0].points - standings[1].points > rounds_left
