"""Reads a game record from a file, however it was saved."""

import json
import re
import sys
from collections import Counter
from contextlib import nullcontext
from typing import Any

import msgspec

from service.replay.errors import RecordError
from service.tables.play.records import RECORD_FORMAT, RECORD_VERSION, GameRecord

STANDARD_INPUT = "-"
# The longest games make records of well under one.
_MAX_MEGABYTES = 16
_FENCE = re.compile(r"^```\w*", re.MULTILINE)


def read_record(path: str) -> GameRecord:
    """Reads the record at `path`, or on standard input for "-". Raises RecordError if it cannot."""
    document = _unwrap(_parse(_decode(_read(path))))
    version = document.get("version")
    if isinstance(version, int) and version > RECORD_VERSION:
        raise RecordError("later_version", version=version, known=RECORD_VERSION)
    try:
        record = msgspec.convert(document, GameRecord, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError("malformed", reason=error) from None
    if record.version != RECORD_VERSION:
        raise RecordError("unknown_version", version=version)
    return record


def _read(path: str) -> bytes:
    limit = _MAX_MEGABYTES * 1_000_000
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else open(path, "rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise RecordError("no_such_file", path=path) from None
    except OSError as error:
        raise RecordError("unreadable", path=path, reason=error.strerror) from None
    if len(content) > limit:
        raise RecordError("too_large", megabytes=_MAX_MEGABYTES)
    return content


def _decode(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise RecordError("not_unicode", line=content.count(b"\n", 0, error.start) + 1) from None
    if not text.strip():
        raise RecordError("empty")
    # A record pasted from a chat may bring its Markdown fence along.
    return _FENCE.sub("", text)


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_refuse_repeated_fields)
    except json.JSONDecodeError as error:
        raise RecordError("not_json", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise RecordError("not_a_record") from None


def _refuse_repeated_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Whoever reads the file might believe the first of two values, while we check the second.
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise RecordError("repeated_field", name=name)
    return dict(pairs)


def _unwrap(document: Any) -> dict[str, Any]:
    """Finds the record inside whatever part of an API reply was saved.

    GraphQL gives the record as a string, and people save it with or without the reply around it.
    """
    while not (isinstance(document, dict) and document.get("format") == RECORD_FORMAT):
        match document:
            case str() if document.lstrip().startswith("{"):
                document = _parse(document)
            case (
                {"error": {"message": str(message)}}
                | {"errors": [{"message": str(message)}, *_]}
                | {"code": _, "detail": str(message)}
            ):
                raise RecordError("error_reply", message=message)
            case {"json": inner} | {"data": inner}:
                document = inner
            case dict() if len(document) == 1:
                (document,) = document.values()
            case _:
                raise RecordError("not_a_record")
    return document
