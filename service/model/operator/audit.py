"""What the audit log keeps of each change that an operator makes."""

from enum import StrEnum

from msgspec import Struct


class AuditAction(StrEnum):
    SIGN_IN = "sign_in"
    PAIR = "pair"
    RENAME = "rename"
    EXPORT = "export"
    ERASE = "erase"
    BAN = "ban"
    UNBAN = "unban"
    RESET_RATING = "reset_rating"
    START_SEASON = "start_season"
    CLOSE_REPORT = "close_report"
    END_TABLE = "end_table"
    EXPORT_FAULT = "export_fault"
    RETRY_WORK = "retry_work"
    RETRY_PARKED = "retry_parked"
    PAUSE = "pause"
    RESUME = "resume"
    CREATE_TOURNAMENT = "create_tournament"
    START_TOURNAMENT = "start_tournament"
    END_TOURNAMENT = "end_tournament"
    REMOVE_FROM_TOURNAMENT = "remove_from_tournament"
    # Only in entries that release 1.1 stored.
    REINDEX = "reindex"

    @property
    def is_routine(self) -> bool:
        """Whether a backend does this all day long, with no person deciding."""
        return self in (AuditAction.SIGN_IN, AuditAction.PAIR)


class AuditEntry(Struct, frozen=True, omit_defaults=True):
    """One change. It holds ids and never anyone's text, so erasing a player need not touch it."""

    # Its time and a random part, so that ids sort by age.
    id: str
    at: int
    action: AuditAction
    key_id: str
    player_ids: tuple[str, ...] = ()
    table_id: str | None = None
    game: str | None = None
    report_id: str | None = None
    tournament_id: str | None = None
    # False until the change is known to have been made in full.
    completed: bool = False
