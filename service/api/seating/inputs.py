"""The inputs for joining and hosting a table, and the filters of the lists of tables."""

import strawberry

from service.actions.seating.lobby import LobbyFilter
from service.actions.seating.my_tables import MyTablesFilter
from service.api.declare import field, given, optional
from service.api.enums import Level, Status
from service.api.games.game_types import GameKind
from service.api.seating.setup import MATCH_ME, REQUEST_ID

_TABLE = "The table."
SEAT_CHOICE = "If `seatOrder` is CHOICE, a seat that is free or a bot's. The bot then moves."


@strawberry.input(description="Give the table's id, its invite code, or both.")
class JoinTableInput:
    table_id: strawberry.ID | None = optional(_TABLE)
    invite_code: str | None = optional("In any letter case. A private table needs it.")
    request_id: str | None = optional(REQUEST_ID)
    seat: int | None = optional(SEAT_CHOICE)


@strawberry.input(description="Where to sit on joining.")
class WantedSeatInput:
    seat: int | None = optional(SEAT_CHOICE)


@strawberry.input(description="The seat to move to.")
class ChooseSeatInput:
    table_id: strawberry.ID = field(_TABLE)
    seat: int = field(SEAT_CHOICE)
    request_id: str | None = optional(REQUEST_ID)


@strawberry.input(description="The table to start.")
class StartTableInput:
    table_id: strawberry.ID = field(_TABLE)


@strawberry.input(description="The table to cancel.")
class CancelTableInput:
    table_id: strawberry.ID = field(_TABLE)


@strawberry.input(description="The game to play again.")
class RematchInput:
    table_id: strawberry.ID = field("The finished table.")


@strawberry.input(description="The game not to play again.")
class DeclineRematchInput:
    table_id: strawberry.ID = field("The finished table.")


@strawberry.input(description="A bot for a free seat.")
class AddBotInput:
    table_id: strawberry.ID = field(_TABLE)
    level: Level | None = optional("The table's `fillWith` and `strength` if left out.")
    request_id: str | None = optional(REQUEST_ID)
    strength: int | None = optional("From 1 to 10. It takes the place of `level`.")
    match_me: bool = field(MATCH_ME, default=False)


@strawberry.input(description="The bot to take out.")
class RemoveBotInput:
    table_id: strawberry.ID = field(_TABLE)
    seat: int = field("Its seat's index.")
    request_id: str | None = optional(REQUEST_ID)


@strawberry.input(description="Which public tables to list.")
class LobbyFilterInput:
    status: Status = field("WAITING to join, or PLAYING to watch.", default=Status.WAITING)
    game: GameKind | None = optional("Only this game.")
    seats: int | None = optional("Only tables with this many seats.")
    rated: bool | None = optional("Only rated tables, or only unrated ones.")
    timed: bool | None = optional("Only tables with a turn clock, or only those without.")


def lobby_filter(wanted: LobbyFilterInput | None) -> LobbyFilter:
    if not wanted:
        return LobbyFilter()
    return LobbyFilter(
        wanted.status,
        given(wanted.game),
        given(wanted.seats),
        given(wanted.rated),
        given(wanted.timed),
    )


@strawberry.input(description="Which of the viewer's tables to list.")
class MyTablesFilterInput:
    statuses: list[Status] | None = optional("Only tables with one of these.")
    game: GameKind | None = optional("Only this game.")
    my_turn: bool | None = optional("Only tables that wait for the viewer, or only the others.")
    invited: bool | None = optional("Only invitations to the viewer, or only the others.")


def my_tables_filter(wanted: MyTablesFilterInput | None) -> MyTablesFilter:
    if not wanted:
        return MyTablesFilter()
    return MyTablesFilter(
        frozenset(wanted.statuses or Status),
        given(wanted.game),
        given(wanted.my_turn),
        given(wanted.invited),
    )


@strawberry.input(description="The players for whom to keep seats.")
class InvitePlayersInput:
    table_id: strawberry.ID = field(_TABLE)
    player_ids: list[strawberry.ID] = field("Any who already have a seat here are passed over.")
    request_id: str | None = optional(REQUEST_ID)


@strawberry.input(description="The table not to come to.")
class DeclineInvitationInput:
    table_id: strawberry.ID = field(_TABLE)


@strawberry.input(description="The person to take out.")
class RemovePlayerInput:
    table_id: strawberry.ID = field(_TABLE)
    player_id: strawberry.ID = field("Someone who is seated or awaited.")
    request_id: str | None = optional(REQUEST_ID)
