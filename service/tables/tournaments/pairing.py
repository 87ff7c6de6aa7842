"""Pairing a Swiss round, at any number of seats."""

import random
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import combinations

from engine.sides import Teams
from service.model.tournaments.rounds import Crosstable, Pairing, Round
from service.model.tournaments.tournament import OddPlayers
from service.tables.tournaments.history import Past, pasts_of
from service.tables.tournaments.matching import cheapest_assignment, cheapest_pairs
from service.tables.tournaments.seat_order import seat_players
from service.tables.tournaments.standings import points_of

# A large field is paired in bands of neighbours in the standings, each of at least this many
# tables. With two seats, a band of 40 players has a round without repeats for 20 rounds.
_TABLES_IN_A_BAND = 20
_EXCHANGES_FOR_EACH_SEAT = 6

# The costs of two players' sharing a table.
_BLOCKED = 10**14
_MET_BEFORE = 10**10
_BOTH_OVERDUE = 10**7
_POINTS_APART = 1000
_BOTH_DUE = 10

# A bot is None.
Group = list[str | None]


def pair_round(
    crosstable: Crosstable,
    blocks: Mapping[str, Set[str]],
    teams: Teams,
    opener_of: Callable[[int], int],
) -> Round:
    """Pair the next round. `blocks` has each entrant who is to play, with those whom they block.

    `opener_of` gives the seat that moves first at the table with an index.
    """
    tournament = crosstable.tournament
    seats = tournament.plan.setup.seats
    chance = random.Random(tournament.derive("pairing", tournament.round + 1))
    points, pasts = points_of(crosstable.rounds), pasts_of(crosstable.rounds, teams)
    players = sorted(blocks)
    chance.shuffle(players)
    players.sort(key=lambda key: -points[key])
    # The lowest of those who have been left over least often.
    from_the_bottom = players[::-1]
    odd = sorted(from_the_bottom, key=lambda key: pasts[key].odd_rounds)[: len(players) % seats]
    has_byes = tournament.plan.odd_players is OddPlayers.BYES and len(players) > seats
    byes = tuple(odd) if has_byes else ()
    field: Group = [key for key in players if key not in byes]
    leads = {key: pasts[key].lead(seats) for key in players}
    costs = _Costs(seats, points, pasts, leads, blocks)
    groups = [
        group
        for band in _bands(_with_bots(field, seats), seats)
        for group in _groups(band, costs, chance)
    ]
    pairings = []
    for index, group in enumerate(groups):
        opener = opener_of(index)
        pairings.append(Pairing(seat_players(group, opener, teams, pasts), opener))
    return Round(tuple(pairings), byes)


@dataclass(frozen=True)
class _Costs:
    seats: int
    points: Mapping[str, float]
    pasts: Mapping[str, Past]
    leads: Mapping[str, int]
    blocks: Mapping[str, Set[str]]

    def of_pair(self, a: str | None, b: str | None) -> int:
        if a is None or b is None:
            person = a or b
            # Bots are spread over the tables, and over the players from round to round.
            return _MET_BEFORE * (self.pasts[person].odd_rounds if person else self.seats)
        cost = _MET_BEFORE * self.pasts[a].met[b] ** 2
        cost += round(_POINTS_APART * (self.points[a] - self.points[b]) ** 2)
        if b in self.blocks[a] or a in self.blocks[b]:
            cost += _BLOCKED
        if self.seats == 2 and (both := self.leads[a] * self.leads[b]) > 0:
            is_overdue = min(abs(self.leads[a]), abs(self.leads[b])) > 1
            cost += _BOTH_OVERDUE if is_overdue else _BOTH_DUE * both
        return cost

    def of_joining(self, group: Group, key: str | None) -> int:
        return sum(self.of_pair(key, other) for other in group)

    def has_clash(self, group: Group) -> bool:
        return any(self.of_pair(a, b) >= _MET_BEFORE for a, b in combinations(group, 2))


def _with_bots(field: Group, seats: int) -> Group:
    """Return the field with the bots that fill its tables, spread over the last of them."""
    tables, bots = -(-len(field) // seats), -len(field) % seats
    filled: Group = []
    people = iter(field)
    for table in range(tables):
        here = bots // tables + (tables - table <= bots % tables)
        filled += [*(next(people) for _ in range(seats - here)), *[None] * here]
    return filled


def _bands(field: Group, seats: int) -> Iterator[Group]:
    tables = len(field) // seats
    count = max(1, tables // _TABLES_IN_A_BAND)
    for band in range(count):
        yield field[tables * band // count * seats : tables * (band + 1) // count * seats]


def _groups(band: Group, costs: _Costs, chance: random.Random) -> list[Group]:
    """Return a band's players by table.

    Beyond two seats the best grouping is too hard to find, so neighbours sit together, and are
    exchanged while any two clash. Each exchange takes one player from every table and puts them
    all back in the cheapest way, so it never makes things worse.
    """
    if costs.seats == 2:
        return cheapest_pairs(band, costs.of_pair)
    groups = [band[start : start + costs.seats] for start in range(0, len(band), costs.seats)]
    for _ in range(_EXCHANGES_FOR_EACH_SEAT * costs.seats):
        if not any(map(costs.has_clash, groups)):
            break
        lifted = [group.pop(chance.randrange(len(group))) for group in groups]
        placed = cheapest_assignment(groups, lifted, costs.of_joining)
        for group, key in zip(groups, placed, strict=True):
            group.append(key)
    return groups
