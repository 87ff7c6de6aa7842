"""The pairing of whole tournaments, with random results."""

import random
from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from service.model.tables.setup import Setup
from service.model.tournaments.entrants import Entrant
from service.model.tournaments.rounds import Crosstable, Pairing, Round, RoundResult, Score
from service.model.tournaments.tournament import OddPlayers, Plan, Tournament
from service.tables.tournaments.pairing import pair_round
from service.tables.tournaments.standings import points_of, standings_of


def alone(seats):
    return tuple((seat,) for seat in range(seats))


def crosstable_of(keys, seats, rounds=(), odd=OddPlayers.BOTS):
    plan = Plan(
        game="any",
        setup=Setup(seats),
        rounds=20,
        max_players=2000,
        break_seconds=0,
        odd_players=odd,
        ends_when_decided=False,
        allows_programs=False,
        is_public=True,
    )
    tournament = Tournament(
        id="n_", plan=plan, rules_version=1, options=b"", secret=b"s", created_at=0
    )
    entrants = {key: Entrant(key) for key in keys}
    return Crosstable(replace(tournament, round=len(rounds)), entrants, list(rounds))


def played(count, seats, rounds, odd=OddPlayers.BOTS, blocks=None, teams=None):
    dice, keys, done = random.Random(count), [f"p{number}" for number in range(count)], []
    blocked = {key: (blocks or {}).get(key, set()) for key in keys}
    for _ in range(rounds):
        crosstable = crosstable_of(keys, seats, done, odd)
        paired = pair_round(
            crosstable, blocked, teams or alone(seats), lambda _: dice.randrange(seats)
        )
        placed = [key for pairing in paired.pairings for key in pairing.seats if key]
        assert sorted([*placed, *paired.byes]) == sorted(keys)
        assert all(len(each.seats) == seats and any(each.seats) for each in paired.pairings)
        scores = [Score(RoundResult.LOST, place / max(1, seats - 1)) for place in range(seats)]
        results = (replace(p, scores=tuple(dice.sample(scores, seats))) for p in paired.pairings)
        done.append(replace(paired, pairings=tuple(results)))
    return done


def meetings(rounds):
    return Counter(
        frozenset(pair)
        for each in rounds
        for pairing in each.pairings
        for pair in combinations(filter(None, pairing.seats), 2)
    )


@pytest.mark.parametrize("odd", OddPlayers)
@pytest.mark.parametrize("seats", range(1, 7))
def test_every_number_of_players_is_placed_once(seats, odd):
    for count in range(2, 15):
        played(count, seats, 3, odd)


@pytest.mark.parametrize(
    ("count", "seats", "rounds"), [(8, 2, 4), (33, 2, 9), (201, 2, 12), (30, 3, 4), (100, 4, 5)]
)
def test_nobody_meets_twice_where_there_is_room(count, seats, rounds):
    assert max(meetings(played(count, seats, rounds)).values()) == 1


@pytest.mark.parametrize(
    ("count", "seats", "rounds"), [(2, 2, 9), (64, 2, 9), (3, 3, 9), (4, 4, 8)]
)
def test_moving_first_is_evened_out_whichever_seat_the_deal_names(count, seats, rounds):
    firsts = Counter(
        p.seats[p.opener] for each in played(count, seats, rounds) for p in each.pairings
    )
    allowed = 1 if count == seats else 3

    assert len(firsts) == count
    assert max(firsts.values()) - min(firsts.values()) <= allowed


def test_players_meet_their_equals():
    rounds = played(64, 2, 4)
    for number, each in enumerate(rounds):
        points = points_of(rounds[:number])
        assert all(points[a] == points[b] for a, b in (p.seats for p in each.pairings))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_blocked_players_never_share_a_table_where_there_is_room(seats):
    blocks = {"p0": {"p1", "p2", "p3"}, "p4": {"p5"}}
    met = meetings(played(12, seats, 10, blocks=blocks))

    assert not any(met[frozenset((a, b))] for a, others in blocks.items() for b in others)


def test_two_who_block_each_other_still_play_if_there_is_nobody_else():
    assert len(meetings(played(2, 2, 1, blocks={"p0": {"p1"}}))) == 1


def test_bots_are_spread_over_the_tables():
    (first,) = played(9, 4, 1)

    assert [pairing.seats.count(None) for pairing in first.pairings] == [1, 1, 1]


def test_tie_breaks_apply_in_order_and_equals_share_a_rank():
    def game(winner, loser):
        return Pairing((winner, loser), 0, (Score(RoundResult.WON, 1), Score(RoundResult.LOST, 0)))

    rounds = [Round((game("a", "b"), game("c", "d"))), Round((game("a", "c"), game("b", "d")))]
    rows = standings_of(crosstable_of("abcde", 2, rounds), alone(2))

    assert sorted((row.rank, row.key, *row.merit) for row in rows) == [
        (1, "a", 2, 2, 2, 2),
        (2, "b", 1, 2, 0, 1),
        (2, "c", 1, 2, 0, 1),
        (4, "d", 0, 2, 0, 0),
        (5, "e", 0, 0, 0, 0),
    ]
