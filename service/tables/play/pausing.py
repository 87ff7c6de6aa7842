"""Pausing an unrated game, which takes all of its people, and resuming it, which takes one."""

from service.model.errors import UserErrorCode, refused
from service.model.tables import log
from service.model.tables.table import Status, Table
from service.tables.draft import Draft
from service.tables.play import time_banks
from service.tables.refusals import require_status


def ask(draft: Draft, seat: int) -> None:
    """Have a player ask for a pause or agree to one. The last to do so pauses the game."""
    table = draft.table
    require_status(table, Status.PLAYING)
    if table.setup.rated or table.is_binding:
        raise refused(UserErrorCode.NOT_ALLOWED, "no_pause_here")
    if table.paused_at:
        return
    if seat not in (needed := _must_agree(table)):
        raise refused(UserErrorCode.NOT_ALLOWED, "pause_needs_player")
    if needed <= {seat, *table.pause_asked_by}:
        draft.count_repeatable_change()
        for deciding in table.deciding_seats:
            time_banks.settle(draft, deciding)
        draft.update(paused_at=draft.now, pause_asked_by=())
        draft.emit(log.GamePaused(seat))
    elif seat not in table.pause_asked_by:
        draft.count_repeatable_change()
        draft.update(pause_asked_by=(*table.pause_asked_by, seat))
        draft.emit(log.PauseAsked(seat))


def play_on(draft: Draft, seat: int | None) -> None:
    """Resume a paused game, with the turn begun anew, or drop a request for a pause."""
    table = draft.table
    require_status(table, Status.PLAYING)
    if table.paused_at:
        draft.update(paused_at=None, turn_started_at=draft.now)
        draft.emit(log.GameResumed(seat))
    elif table.pause_asked_by:
        draft.update(pause_asked_by=())
        draft.emit(log.PauseDeclined(seat))


def resume_if_unattended(draft: Draft) -> None:
    """Let bots finish a paused game in which no person has a move left to make."""
    if draft.table.paused_at and not _must_agree(draft.table):
        play_on(draft, None)


def _must_agree(table: Table) -> set[int]:
    playing = {i for i, seat in enumerate(table.seats) if seat.present_id and seat.bot is None}
    return playing - set(table.seats_out)
