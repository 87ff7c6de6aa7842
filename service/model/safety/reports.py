"""What one player tells the operator about another."""

from dataclasses import dataclass
from enum import StrEnum


class ReportReason(StrEnum):
    OFFENSIVE_NAME = "offensive_name"
    HARASSMENT = "harassment"
    CHEATING = "cheating"
    STALLING = "stalling"
    OTHER = "other"


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    id: str
    # None once the reporter's data has been erased.
    reporter_id: str | None
    player_id: str
    # As it was when the report was made, since the player may change it. Erasure empties it.
    player_name: str
    reason: ReportReason
    table_id: str | None
    # No two reports share it, so it also serves as a cursor.
    made_at: int
    closed_at: int | None = None
    # What the operator wrote on closing it.
    note: str | None = None
