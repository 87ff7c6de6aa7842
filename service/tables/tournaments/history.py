"""What earlier rounds mean for pairing the next."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.sides import Teams
from service.model.tournaments.rounds import Round


@dataclass(slots=True)
class Past:
    """One entrant's earlier rounds."""

    met: Counter[str] = field(default_factory=Counter)
    partnered: Counter[str] = field(default_factory=Counter)
    # Their place in the order of play in each game, where 0 moved first.
    turns: list[int] = field(default_factory=list)
    # The rounds in which they had a bye or a table with bots.
    odd_rounds: int = 0

    def lead(self, seats: int) -> int:
        """Return by how much they have moved first more than their share, in 1/seats of a game."""
        return seats * self.turns.count(0) - len(self.turns)


def pasts_of(rounds: Sequence[Round], teams: Teams) -> defaultdict[str, Past]:
    pasts: defaultdict[str, Past] = defaultdict(Past)
    team_of = {seat: team for team in teams for seat in team}
    for each in rounds:
        for key in each.byes:
            pasts[key].odd_rounds += 1
        for pairing in each.pairings:
            people = {seat: key for seat, key in enumerate(pairing.seats) if key}
            for seat, key in people.items():
                past = pasts[key]
                past.turns.append((seat - pairing.opener) % len(pairing.seats))
                past.odd_rounds += len(people) < len(pairing.seats)
                for other_seat, other in people.items():
                    if other != key:
                        past.met[other] += 1
                        if other_seat in team_of[seat]:
                            past.partnered[other] += 1
    return pasts
