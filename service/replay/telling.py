"""A checked game in words, with its secrets shown."""

from collections.abc import Iterator

from engine.game import EndReason, MovePlayed
from service.api.games.game_api import EventHeader
from service.api.play.wording import TableWording
from service.api.results.result import GameResult
from service.i18n import Translator
from service.model.instants import Instant
from service.model.tables import log
from service.tables.draft import Draft
from service.tables.play.records import GameRecord

_INDENT = " " * 6


def tell(record: GameRecord, played: Draft, translator: Translator) -> Iterator[str]:
    table, say = played.table, translator.text
    assert table.outcome, "only a finished game passes the check"
    wording = TableWording(table, translator)
    names = wording.narrator.seat_names
    yield say("replay.title", game=table.rules.name, names=", ".join(names))
    yield say("replay.opened", table=table.id, at=record.created_at)
    if practice := record.practice:
        yield say("replay.practice", table=practice.from_table_id, count=practice.after_move)
    yield ""
    for entry in played.entries:
        if not isinstance(entry.event, log.GameEnded | log.ChoiceSealed):
            yield _line(wording, entry)
    result = GameResult.of(wording, table.outcome)
    yield ""
    if result.story and result.reason is not EndReason.RESIGNATION:
        yield result.story
    yield result.text
    for standing in result.standings:
        key = "standing_forfeited" if table.seats[standing.seat].forfeited_at else "standing"
        line = say(f"replay.{key}", name=names[standing.seat], score=standing.score)
        yield f"{standing.rank:>4}. {line}"
    yield ""
    is_chosen = table.seeded and not record.practice
    yield say("replay.seed_chosen" if is_chosen else "replay.seed", seed=table.seed)
    yield say("replay.seed_hash", hash=record.seed_hash)
    yield say("replay.verdict", count=table.move_count)


def _line(wording: TableWording, entry: log.Entry) -> str:
    event = entry.event
    if isinstance(event, MovePlayed):
        text = wording.api.move_text(event.seat, event.move, wording.narrator)
        if entry.by_bot and wording.table.seats[event.seat].is_human:
            text = wording.translator.text("replay.stand_in", text=text)
        return f"{entry.move_number:>4}. {text}  [{event.move.notation}]"
    header = EventHeader(
        version=entry.version, at=Instant(entry.at), seat=event.seat, move_number=entry.move_number
    )
    return _INDENT + wording.api.event_after(entry.previous, event, header, wording.narrator).word()
