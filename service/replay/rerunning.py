"""Runs an operator's export of a table to the exception that its rules threw."""

import traceback

from service.api.errors import message_of
from service.i18n import Translator
from service.model.catalogue import Catalogue
from service.model.errors import RuleRefusalError
from service.replay.checking import deal
from service.replay.errors import RecordError
from service.tables.draft import Draft
from service.tables.play import moves
from service.tables.play.faults import describe, try_position
from service.tables.play.records import GameRecord


def rerun(
    record: GameRecord, catalogue: Catalogue, translator: Translator
) -> tuple[bool, list[str]]:
    """Return whether the rules threw, and the lines that tell how."""
    assert record.fault, "only the export of a fault is run again"
    recorded = {"recorded": record.fault.exception, "message": record.fault.message}
    try:
        draft = deal(record, catalogue, translator)
        _play(draft, record, translator)
        try_position(draft.table)
        if draft.table.turn.window:
            moves.close_window(draft)
    except RecordError:
        raise
    except Exception as error:
        exception, _ = describe(error)
        key = "same_exception" if exception == record.fault.exception else "other_exception"
        verdict = translator.text(f"replay.{key}", exception=exception, **recorded)
        return True, [*"".join(traceback.format_exception(error)).splitlines(), verdict]
    return False, [translator.text("replay.no_exception", **recorded)]


def _play(draft: Draft, record: GameRecord, translator: Translator) -> None:
    for number, move in enumerate(record.moves, 1):
        if move.seat not in draft.table.unanswered_seats:
            raise RecordError("not_asked", number=number, move=move.move, seat=move.seat)
        try:
            parsed = moves.parse_move(draft.table, move.move)
            moves.repeat_move(draft, move.seat, parsed, by_bot=move.by_bot)
        except RuleRefusalError as error:
            why = message_of(error, translator)
            raise RecordError("illegal_move", number=number, move=move.move, reason=why) from None
