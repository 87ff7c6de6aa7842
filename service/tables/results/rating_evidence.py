"""What a rated game shows of its players, and when that makes a rating established."""

from collections.abc import Mapping

from msgspec.structs import replace

from service.model.ids import fingerprint
from service.model.players.player import Evidence, Rating
from service.model.settings import Settings
from service.model.tables.table import Table

# A game that is given up before people have made so many moves each was not played.
PLAYED_FROM_MOVES_EACH = 5
_ESTABLISHED_WEIGHT = 2


def opponents_played(table: Table, seat: int) -> list[int]:
    """Return the seats of the people against whom this seat's player really played."""
    players = [index for index in range(len(table.seats)) if _has_played(table, index)]
    team = table.team_of(seat)
    return [index for index in players if index not in team] if seat in players else []


def _has_played(table: Table, index: int) -> bool:
    seat = table.seats[index]
    if not seat.is_human or not seat.forfeited_at:
        return seat.is_human
    if len(table.teams) > 2:
        # A bot plays on, so the table's count of moves says nothing about whoever gave up.
        return (seat.own_moves or 0) >= PLAYED_FROM_MOVES_EACH
    people_moves = table.move_count - sum(each.stand_in_moves for each in table.seats)
    return seat.own_moves != 0 and people_moves >= PLAYED_FROM_MOVES_EACH * len(table.seats)


def with_evidence(
    rating: Rating, table: Table, seat: int, before: Mapping[int, Rating], settings: Settings
) -> Rating:
    """Return the seat's new rating with what this game shows, and established if that is enough."""
    others = opponents_played(table, seat)
    if rating.established or not others:
        return rating
    evidence = rating.evidence
    played, opponents = evidence.played + 1, dict(evidence.opponents)
    for other in others:
        mark = _mark(table, seat, other)
        if mark and sum(opponents.values()) < settings.established_opponents:
            weight = _ESTABLISHED_WEIGHT if before[other].established else 1
            opponents[mark] = max(weight, opponents.get(mark, 0))
    has_games = played >= max(settings.established_games, evidence.walkovers)
    if has_games and sum(opponents.values()) >= settings.established_opponents:
        return replace(rating, established=True, evidence=Evidence())
    return replace(rating, evidence=replace(evidence, played=played, opponents=opponents))


def _mark(table: Table, seat: int, other: int) -> str | None:
    """Return a mark that tells a player's opponents apart without keeping their ids."""
    player, opponent = table.seats[seat].person, table.seats[other].person
    return fingerprint(f"{player.id}:{opponent.id}")[:6] if player and opponent else None
