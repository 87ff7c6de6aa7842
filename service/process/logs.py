"""Writes logs as one JSON object a line, with nothing that a client sent or that a seat hides."""

import logging
import re
import sys
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any

import msgspec

from service.api.play.wording import TableWording
from service.http.observing import request_id
from service.model.tables.table import Snapshot, Table
from service.tables.draft import Draft

OWN_PACKAGES = ("service", "ai")
MAX_EXCEPTIONS = 10
# uvicorn reports these, but we drop a stalled stream and ignore an offer of HTTP/2 on purpose.
EXPECTED_COMPLAINTS = ("without completing response", "Unsupported upgrade request")
RECORD_ATTRIBUTES = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}


class JsonFormatter(logging.Formatter):
    """Formats a record as one line of JSON.

    It leaves out exceptions' messages and the arguments of other libraries' records, since either
    may quote a secret.
    """

    _encoder = msgspec.json.Encoder(enc_hook=lambda value: type(value).__name__)

    def format(self, record: logging.LogRecord) -> str:
        is_own = record.name.partition(".")[0] in OWN_PACKAGES
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage() if is_own else _bare_message(record.msg),
        }
        if current := request_id.get():
            line["request_id"] = current
        if is_own:
            line |= {name: v for name, v in vars(record).items() if name not in RECORD_ATTRIBUTES}
        if record.exc_info and record.exc_info[1]:
            chain = islice(_chain(record.exc_info[1]), MAX_EXCEPTIONS)
            line |= _table_in(record.exc_info[1])
            line["exceptions"] = [_describe(exception) for exception in chain]
        return self._encoder.encode(line).decode()


def configure_logs(level: str) -> None:
    # No line names its source file, thread or process, and finding those is much of its cost.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    # Below warnings, libraries log addresses with their query strings, and whole frames.
    library_level = logging.ERROR if level == "error" else logging.WARNING
    logging.basicConfig(handlers=[handler], level=library_level, force=True)
    logging.captureWarnings(True)
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: not any(words in str(record.msg) for words in EXPECTED_COMPLAINTS)
    )
    for package in OWN_PACKAGES:
        logging.getLogger(package).setLevel(level.upper())


def _bare_message(message: object) -> str:
    """Returns a library's message up to the first place where it may begin to quote data."""
    if not isinstance(message, str):
        return type(message).__name__
    return re.split(r"""[\n(<'"{]""", message, maxsplit=1)[0].strip()


def _chain(exception: BaseException) -> Iterator[BaseException]:
    yield exception
    if isinstance(exception, BaseExceptionGroup):
        for member in exception.exceptions:
            yield from _chain(member)
    if cause := exception.__cause__ or exception.__context__:
        yield from _chain(cause)


def _describe(exception: BaseException) -> dict[str, Any]:
    frames = [
        f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(exception.__traceback__)
    ]
    return {"type": type(exception).__qualname__, "frames": frames}


def _table_in(exception: BaseException) -> dict[str, Any]:
    """Name the table that the innermost of the exception's frames had in hand, if there is one."""
    for frame, _ in reversed([*traceback.walk_tb(exception.__traceback__)]):
        for value in frame.f_locals.values():
            table = value.table if isinstance(value, Snapshot | Draft | TableWording) else value
            if isinstance(table, Table):
                return {"table": table.id, "game": table.game, "rules_version": table.rules_version}
    return {}
