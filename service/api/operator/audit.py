"""The audit log."""

from typing import Self

import strawberry

from service.api.declare import NEXT_CURSOR, field, publish_enum
from service.api.games.game_types import GameKind
from service.model.instants import Instant
from service.model.operator import audit
from service.model.operator.audit import AuditAction
from service.model.paging import Page

publish_enum(
    AuditAction,
    "AuditAction",
    "What an operator did.",
    SIGN_IN="Signed in one of the backend's users.",
    PAIR="Opened a table for named players.",
    RENAME="Renamed a player.",
    EXPORT="Read a page of a player's export.",
    ERASE="Erased a player.",
    BAN="Banned a player.",
    UNBAN="Lifted a ban.",
    RESET_RATING="Reset a player's rating in one game.",
    START_SEASON="Started or renamed a season.",
    CLOSE_REPORT="Closed a report.",
    END_TABLE="Ended a table.",
    EXPORT_FAULT="Read the seed and moves of a table whose rules threw.",
    RETRY_WORK="Had a table's work tried again.",
    RETRY_PARKED="Resumed webhooks, and had all parked work tried again.",
    PAUSE="Stopped new tables.",
    RESUME="Allowed new tables again.",
    CREATE_TOURNAMENT="Made a public tournament.",
    START_TOURNAMENT="Started a tournament.",
    END_TOURNAMENT="Ended a tournament.",
    REMOVE_FROM_TOURNAMENT="Took a player out of a tournament.",
    REINDEX="Had the lists of tables filled in again.",
)


@strawberry.type(description="One change by an operator. It holds ids, and no name or other text.")
class AuditEntry:
    id: strawberry.ID = field("Never changes.")
    at: Instant = field("When the change began.")
    action: AuditAction = field("What was done.")
    key_id: str = field("The first 8 hex digits of the SHA-256 of the key that was used.")
    player_ids: list[strawberry.ID] = field("The players concerned.")
    table_id: strawberry.ID | None = field("The table concerned.")
    game: GameKind | None = field("The game of a pairing, a pause or a reset rating.")
    report_id: strawberry.ID | None = field("The report that was closed.")
    tournament_id: strawberry.ID | None = field("The tournament concerned.")
    completed: bool = field("False if it is under way or failed, perhaps after doing a part.")


@strawberry.type(description="A page of the audit log, newest first.")
class AuditPage:
    entries: list[AuditEntry] = field("The entries. A page may be short and still have a next.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    def of(cls, page: Page[audit.AuditEntry]) -> Self:
        # A stored entry has the same fields, so it renders as it is.
        return cls(entries=page.items, next_cursor=page.next_cursor)  # type: ignore[arg-type]
