"""What clients see of names, blocks, reports and recent opponents."""

from typing import Self

import strawberry

from service.actions.bundle import ApiCaller
from service.api.declare import NEXT_CURSOR, field, given, optional, publish_enum
from service.api.enums import ReportReason
from service.api.players.player import Player
from service.model.instants import Instant
from service.model.players.names import NameMode

_SUGGESTIONS = 12
_SHORT = "A page may be short and still have a next."

publish_enum(
    NameMode,
    "NameMode",
    "Who chooses a player's name.",
    FREE="The player types any name that the operator's word list allows.",
    GENERATED="The player picks one of the generated names.",
    BACKEND="Only the app's backend sets names.",
)


@strawberry.type(description="How a player gets a name here.")
class NameChoices:
    mode: NameMode = field("Who chooses it.")
    suggestions: list[str] = field(
        "Twelve generated names in the viewer's language, others each time; none under BACKEND."
    )

    @classmethod
    def of(cls, caller: ApiCaller) -> Self:
        names = caller.actions.players.signing_in.names
        count = 0 if names.mode is NameMode.BACKEND else _SUGGESTIONS
        return cls(mode=names.mode, suggestions=names.suggestions(caller.translator, count))


@strawberry.type(description="Someone whom the viewer has blocked.")
class BlockedPlayer:
    player: Player = field("Who it is.")
    blocked_at: Instant = field("When they were blocked.")


@strawberry.type(description="A page of those whom the viewer has blocked, the latest first.")
class BlockedPlayerPage:
    blocked: list[BlockedPlayer] = field(f"The players. {_SHORT}")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    async def find(cls, caller: ApiCaller, first: int, after: str | None) -> Self:
        page = await caller.actions.safety.contacts.blocked(caller, first, after)
        blocked = [
            BlockedPlayer(player=Player.of(person), blocked_at=Instant(at))
            for person, at in page.items
        ]
        return cls(blocked=blocked, next_cursor=page.next_cursor)


@strawberry.type(description="Someone whom the viewer has played.")
class RecentOpponent:
    player: Player = field("Who it is.")
    last_played_at: Instant = field("When their latest game together ended.")


@strawberry.type(description="A page of the viewer's opponents of the last 90 days, latest first.")
class RecentOpponentPage:
    opponents: list[RecentOpponent] = field(f"All but those whom the viewer has blocked. {_SHORT}")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    async def find(cls, caller: ApiCaller, first: int, after: str | None) -> Self:
        page = await caller.actions.safety.contacts.recent_opponents(caller, first, after)
        opponents = [
            RecentOpponent(player=Player.of(person), last_played_at=Instant(at))
            for person, at in page.items
        ]
        return cls(opponents=opponents, next_cursor=page.next_cursor)


@strawberry.input(description="The player to block.")
class BlockPlayerInput:
    player_id: strawberry.ID = field("Their id.")


@strawberry.input(description="The player to unblock.")
class UnblockPlayerInput:
    player_id: strawberry.ID = field("Their id.")


@strawberry.input(description="A report to the operator. The same report again is a repeat.")
class ReportPlayerInput:
    player_id: strawberry.ID = field("Whom it is about.")
    reason: ReportReason = field("Why.")
    at_table_id: strawberry.ID | None = optional("The table at which it happened, if any.")

    async def carry_out(self, caller: ApiCaller) -> None:
        await caller.actions.safety.reporting.report_player(
            caller, self.player_id, self.reason, given(self.at_table_id)
        )
