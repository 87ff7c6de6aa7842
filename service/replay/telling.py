"""A checked game in words, with its secrets shown."""

from collections.abc import Iterator
from typing import Any, cast

from engine.game import MovePlayed
from service.api.game_api import EventHeader
from service.api.result import GameResult
from service.api.scalars import Instant
from service.api.sight import Sight
from service.caller import Caller
from service.i18n import Translator
from service.model import log
from service.model.table import Snapshot
from service.tables.draft import Draft
from service.tables.records import GameRecord

_INDENT = " " * 6


def tell(record: GameRecord, played: Draft, translator: Translator) -> Iterator[str]:
    table, say = played.table, translator.text
    assert table.outcome, "only a finished game passes the check"
    # Wording asks nothing of the service.
    reader = Caller(cast(Any, None), None, translator.language, "")
    sight = Sight(reader, None, Snapshot(table, b"", frozenset()))
    names = sight.narrator.seat_names
    yield say("replay.title", game=table.rules.name, names=", ".join(names))
    yield say("replay.opened", table=table.id, at=record.created_at)
    yield ""
    for entry in played.entries:
        if not isinstance(entry.event, log.GameEnded):
            yield _line(sight, entry)
    result = GameResult.of(sight, table.outcome)
    yield ""
    yield result.text
    for standing in result.standings:
        key = "standing_forfeited" if table.seats[standing.seat].forfeited_at else "standing"
        line = say(f"replay.{key}", name=names[standing.seat], score=standing.score)
        yield f"{standing.rank:>4}. {line}"
    yield ""
    yield say("replay.seed_chosen" if table.seeded else "replay.seed", seed=table.seed)
    yield say("replay.seed_hash", hash=record.seed_hash)
    yield say("replay.verdict", count=table.move_count)


def _line(sight: Sight, entry: log.Entry) -> str:
    event = entry.event
    if isinstance(event, MovePlayed):
        text = sight.api.move_text(event.seat, event.move, sight.narrator)
        if entry.by_bot and sight.table.seats[event.seat].is_human:
            text = sight.translator.text("replay.stand_in", text=text)
        return f"{entry.move_number:>4}. {text}  [{event.move.notation}]"
    header = EventHeader(
        version=entry.version, at=Instant(entry.at), seat=event.seat, move_number=entry.move_number
    )
    return _INDENT + sight.api.event(event, header, sight.narrator).word()
