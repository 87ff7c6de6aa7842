"""A tournament's standings and pairings."""

from typing import Self

import strawberry

from service.actions.tournaments.following import Meeting, Report, Row
from service.api.declare import NEXT_CURSOR, field
from service.api.players.player import Player, player_or_none
from service.api.tournaments.enums import EntrantStatus, RoundResult
from service.api.tournaments.tournament import Tournament
from service.model.paging import Page

ROUND = "Only this round, from 1."
PLAYER = "Only this player's."


@strawberry.type(description="One player's line in the standings.")
class TournamentStanding:
    rank: int = field("From 1. Those who are level on points and all tie-breaks share a rank.")
    player: Player | None = field("Null once they are erased.")
    status: EntrantStatus = field("Whether they are still being paired.")
    points: float = field("Up to 1 a round: the share of their opponents whom they outranked.")
    opponents_points: float = field(
        "The first tie-break (Buchholz): the mean points of each game's opponents, added up."
    )
    weighted_points: float = field(
        "The second (Sonneborn-Berger): the same, with each game weighted by its points."
    )
    wins: int = field("The third: games won.")
    games: int = field("Games that have a result.")
    byes: int = field("Rounds that they sat out for a point.")

    @classmethod
    def of(cls, row: Row) -> Self:
        standing = row.standing
        return cls(
            rank=standing.rank,
            player=player_or_none(row.person),
            status=standing.entrant.status,
            points=standing.points,
            opponents_points=standing.opponents_points,
            weighted_points=standing.weighted_points,
            wins=standing.wins,
            games=standing.games,
            byes=standing.byes,
        )


@strawberry.type(description="A page of the standings, with the viewer's own line and table.")
class TournamentStandings:
    tournament: Tournament = field("The tournament.")
    standings: list[TournamentStanding] = field("The players on this page, best first.")
    next_cursor: str | None = field(NEXT_CURSOR)
    my_standing: TournamentStanding | None = field("The viewer's line, on whichever page it is.")
    my_table_id: strawberry.ID | None = field(
        "Where the viewer is to play now. Their seat is taken and the game has begun."
    )
    has_bye: bool = field("Whether the viewer sits out the round that is under way.")

    @classmethod
    def of(cls, report: Report) -> Self:
        return cls(
            tournament=Tournament.of(report.summary),
            standings=[*map(TournamentStanding.of, report.page.items)],
            next_cursor=report.page.next_cursor,
            my_standing=TournamentStanding.of(report.own) if report.own else None,
            my_table_id=strawberry.ID(report.table_id) if report.table_id else None,
            has_bye=report.has_bye,
        )


@strawberry.type(description="One seat of a pairing.")
class TournamentSeat:
    player: Player | None = field("Null for a bot, or for one who is erased, banned or removed.")
    is_bot: bool = field("Whether a bot was paired here.")
    result: RoundResult | None = field("Null for a bot, and until the game has ended.")
    points: float | None = field("What the player got; null when `result` is.")


@strawberry.type(description="One table of a round, or one player's bye.")
class TournamentPairing:
    round: int = field("From 1.")
    table_id: strawberry.ID | None = field("Null for a bye.")
    seats: list[TournamentSeat] = field("In the order of the table's seats.")

    @classmethod
    def of(cls, meeting: Meeting) -> Self:
        pairing, seats = meeting.pairing, []
        for index, (key, person) in enumerate(zip(pairing.seats, meeting.people, strict=True)):
            score = pairing.scores[index] if key and pairing.scores else None
            seats.append(
                TournamentSeat(
                    player=player_or_none(person),
                    is_bot=key is None,
                    result=score.result if score else None,
                    points=round(score.points, 4) if score else None,
                )
            )
        table_id = strawberry.ID(meeting.table_id) if meeting.table_id else None
        return cls(round=meeting.round, table_id=table_id, seats=seats)


@strawberry.type(description="A page of pairings, by round and from the top table down.")
class TournamentPairingPage:
    pairings: list[TournamentPairing] = field("Those on this page.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    def of(cls, page: Page[Meeting]) -> Self:
        return cls(pairings=[*map(TournamentPairing.of, page.items)], next_cursor=page.next_cursor)
