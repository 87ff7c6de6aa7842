"""Request ids, by which a repeated request is recognised where its arguments cannot tell."""

import hashlib
from typing import NamedTuple

import msgspec

from service.model.errors import invalid
from service.model.players.player import Account
from service.model.validation import check_text


class RequestMark(NamedTuple):
    """What is stored of a request that was carried out, so that it is not carried out again."""

    key: bytes
    # Tells a true repeat from other input under the same request id.
    input_digest: bytes


def request_key(account: Account, action: str, request_id: str | None) -> bytes | None:
    """Return the key under which this player's request is remembered; None with no request id."""
    check_text("requestId", request_id)
    return None if request_id is None else account.derive(action, request_id)[:16]


def request_mark(
    account: Account, action: str, request_id: str | None, *arguments: object
) -> RequestMark | None:
    """Return the mark of a request with these arguments; None with no request id."""
    key = request_key(account, action, request_id)
    if key is None:
        return None
    return RequestMark(key, hashlib.sha256(key + msgspec.json.encode(arguments)).digest()[:8])


def is_repeat(request: RequestMark | None, stored_digest: bytes) -> bool:
    """Tell whether the request was carried out before. Refuse its id if the input has changed."""
    if request is None or not stored_digest:
        return False
    if stored_digest != request.input_digest:
        raise invalid("requestId", "request_id_reused")
    return True
