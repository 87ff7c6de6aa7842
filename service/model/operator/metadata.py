"""The JSON that an operator attaches to a table, and gets back in its webhooks."""

import json
from typing import Any

from service.model.errors import ServiceError, UserErrorCode

# It is stored in the table's record, which every move rewrites.
MAX_METADATA_BYTES = 2048
# Far below the depth at which a JSON library, ours or a receiver's, gives up.
MAX_METADATA_DEPTH = 16


def encode_metadata(metadata: dict[str, Any] | None) -> str | None:
    """Return metadata as compact JSON with sorted keys, or refuse it."""
    if metadata is None:
        return None
    if _is_deeper_than(metadata, MAX_METADATA_DEPTH):
        raise _refusal("metadata_too_deep", most=MAX_METADATA_DEPTH)
    try:
        text = json.dumps(
            metadata, ensure_ascii=False, allow_nan=False, sort_keys=True, separators=(",", ":")
        )
        size = len(text.encode())
    except ValueError:
        raise _refusal("metadata_not_json") from None
    if size > MAX_METADATA_BYTES:
        raise _refusal("metadata_too_large", size=size, most=MAX_METADATA_BYTES)
    return text


def _is_deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    members = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(member, levels - 1) for member in members)


def _refusal(key: str, **details: Any) -> ServiceError:
    return ServiceError(UserErrorCode.INVALID_INPUT, f"operator.{key}", field="metadata", **details)
