"""Counts what a stored change did to a table."""

from service.model.settings import Settings
from service.model.tables.table import Status, Table
from service.runtime import metrics
from service.tables.draft import Draft


def count_change(before: Table | None, draft: Draft, settings: Settings) -> None:
    table, was = draft.table, before.status if before else Status.WAITING
    # The moves that a game starts with were not played here.
    for move in draft.moves if was is Status.PLAYING else ():
        metrics.MOVES.labels(table.game, "bot" if move.by_bot else "player").inc()
    if table.status is was:
        return
    has_started = table.state is not None
    if was is Status.WAITING:
        if has_started:
            metrics.GAMES_STARTED.labels(table.game).inc()
        if _is_own_search(table, settings):
            waited = (draft.now - table.created_at) / 1000
            metrics.MATCH_WAIT_SECONDS.labels(table.game, _outcome_of_wait(table)).observe(waited)
    if has_started and not table.is_open:
        ended = metrics.GAMES_FINISHED if table.outcome else metrics.GAMES_ABANDONED
        ended.labels(table.game).inc()


def _is_own_search(table: Table, settings: Settings) -> bool:
    """Tell whether quick match opened the table for a person who has not moved to another."""
    has_its_wait = table.setup.fill_after_seconds == settings.quick_match_wait_seconds
    return table.is_peoples_match and has_its_wait and not table.moved_to


def _outcome_of_wait(table: Table) -> str:
    if table.state is None:
        return "left"
    return "people" if sum(seat.is_human for seat in table.seats) > 1 else "bots"
