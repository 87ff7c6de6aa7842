"""What an Accept header allows in reply."""

from functools import lru_cache
from typing import NamedTuple

from service.graphql.transports.http_streams import EVENT_STREAM, MULTIPART, StreamFormat

JSON = "application/json"
GRAPHQL_RESPONSE = "application/graphql-response+json"

_JSON_TYPES = {JSON: JSON, GRAPHQL_RESPONSE: GRAPHQL_RESPONSE, "application/*": JSON, "*/*": JSON}
_STREAM_FORMATS = {"text/event-stream": EVENT_STREAM, "multipart/mixed": MULTIPART}


class Accepted(NamedTuple):
    json_type: str | None
    stream_format: StreamFormat | None
    html: bool


def read_accept(header: str | None) -> Accepted:
    return _read((header or JSON)[:500])


@lru_cache(maxsize=128)
def _read(header: str) -> Accepted:
    weighted = [_weigh(entry) for entry in header.lower().split(",")]
    # Among equals, a named type goes before a wildcard, and then the client's order holds.
    weighted.sort(key=lambda pair: (-pair[1], "*" in pair[0]))
    types = [media_type for media_type, weight in weighted if weight > 0]
    return Accepted(
        next((_JSON_TYPES[each] for each in types if each in _JSON_TYPES), None),
        next((_STREAM_FORMATS[each] for each in types if each in _STREAM_FORMATS), None),
        "text/html" in types or "*/*" in types,
    )


def _weigh(entry: str) -> tuple[str, float]:
    media_type, *parameters = (part.strip() for part in entry.split(";"))
    try:
        return media_type, next((float(p[2:]) for p in parameters if p.startswith("q=")), 1)
    except ValueError:
        return media_type, 0
