"""What a rated game shows of its players, and when that makes a rating established."""

from collections.abc import Mapping

from msgspec.structs import replace

from service.model.ids import fingerprint
from service.model.players.player import Evidence, Rating
from service.model.settings import Settings
from service.model.tables.table import Table

# A two-seat game that is given up sooner than this was not played.
PLAYED_FROM_MOVES = 10
_ESTABLISHED_WEIGHT = 2


def opponents_played(table: Table, seat: int) -> list[int]:
    """Return the seats of the people against whom this seat's player really played."""
    people_moves = table.move_count - sum(each.stand_in_moves for each in table.seats)
    # With more seats a bot plays on, so the count of moves says nothing about whoever gave up.
    is_long_duel = len(table.seats) == 2 and people_moves >= PLAYED_FROM_MOVES
    players = [
        index
        for index, each in enumerate(table.seats)
        if each.is_human and (is_long_duel or not each.forfeited_at)
    ]
    return [index for index in players if index != seat] if seat in players else []


def may_gain(table: Table, seat: int, before: Mapping[int, Rating]) -> bool:
    """Tell whether the game may raise this seat's rating. `before` has each person's rating."""
    if table.seats[seat].forfeited_at:
        # Giving up later than another is no win.
        return False
    if not before[seat].established or opponents_played(table, seat):
        return True
    # Otherwise newcomers who resign at once would lift a player up the filtered leaderboard.
    return any(rating.established for other, rating in before.items() if other != seat)


def with_evidence(
    rating: Rating, table: Table, seat: int, before: Mapping[int, Rating], settings: Settings
) -> Rating:
    """Return the seat's new rating with what this game shows, and established if that is enough."""
    if rating.established:
        return rating
    played, walkovers, opponents = (
        rating.evidence.played,
        rating.evidence.walkovers,
        dict(rating.evidence.opponents),
    )
    if others := opponents_played(table, seat):
        played += 1
    elif not table.seats[seat].forfeited_at:
        walkovers += 1
    for other in others:
        mark = _mark(table, seat, other)
        if mark and sum(opponents.values()) < settings.established_opponents:
            weight = _ESTABLISHED_WEIGHT if before[other].established else 1
            opponents[mark] = max(weight, opponents.get(mark, 0))
    has_games = played >= max(settings.established_games, walkovers)
    if has_games and sum(opponents.values()) >= settings.established_opponents:
        return replace(rating, established=True, evidence=Evidence())
    return replace(rating, evidence=Evidence(played, walkovers, opponents))


def _mark(table: Table, seat: int, other: int) -> str | None:
    """Return a mark that tells a player's opponents apart without keeping their ids."""
    player, opponent = table.seats[seat].person, table.seats[other].person
    return fingerprint(f"{player.id}:{opponent.id}")[:6] if player and opponent else None
