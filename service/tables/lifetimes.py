"""How long a table is kept, which follows from the table alone."""

from service.model.settings import Settings
from service.model.tables.table import Table, days_to_ms
from service.tables.schedule import idle_at

# For a table that is nobody's game: one of bots alone, or one that never started.
UNPLAYED_TABLE_DAYS = 30
# For a game whose people are all erased. Its last watchers and its last work need a moment.
ORPHANED_GAME_MS = 300_000


def expires_at(table: Table, settings: Settings) -> int | None:
    """Return when Redis may delete the table, or None to keep it while one of its people exists.

    An open table has a time too, in case no worker ever abandons it.
    """
    lifetime_ms = days_to_ms(settings.finished_table_days or UNPLAYED_TABLE_DAYS)
    if table.ended_at is None:
        return idle_at(table, settings) + lifetime_ms
    if table.state is not None:
        if not table.players:
            return table.updated_at + ORPHANED_GAME_MS
        if settings.finished_table_days is None and any(seat.person for seat in table.seats):
            return None
    # A try that went before its day was over could be opened again.
    return max(table.ended_at, table.daily.reveal_at(table.id) if table.daily else 0) + lifetime_ms
