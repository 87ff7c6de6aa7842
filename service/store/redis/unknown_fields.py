"""Carries the fields that only a later release knows through a rewrite of their record."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import msgpack


def keep_unknown_fields(stored: bytes, known: bytes, changed: bytes) -> bytes:
    """Return `changed`, with everything added that is in `stored` but not in `known`.

    All three are MessagePack: the record as it was read, the same as this release would write
    it, and what this release wants to write in its place.
    """
    if stored == known:
        return changed
    return msgpack.encode(_merge(*map(msgpack.decode, (stored, known, changed))))


def _merge(stored: Any, known: Any, changed: Any) -> Any:
    if changed == known:
        return stored
    if all(isinstance(each, dict) for each in (stored, known, changed)):
        return _merge_fields(stored, known, changed)
    if all(isinstance(each, list) for each in (stored, known, changed)):
        return _merge_items(stored, known, changed)
    return changed


def _merge_fields(
    stored: dict[Any, Any], known: dict[Any, Any], changed: dict[Any, Any]
) -> dict[Any, Any]:
    if known.get("id") != changed.get("id"):
        # What was stored about one player must not pass to another.
        return changed
    merged = {name: value for name, value in stored.items() if name not in known}
    for name, value in changed.items():
        was_there = name in stored and name in known
        merged[name] = _merge(stored[name], known[name], value) if was_there else value
    return merged


def _merge_items(stored: list[Any], known: list[Any], changed: list[Any]) -> list[Any]:
    """Pair each item with the one that it was: an equal one, or else the one in its place."""
    # A game's set is stored as a list in any order, whose items must not be paired by their places.
    if len(stored) < len(known) or Counter(_paths(stored)) <= Counter(_paths(known)):
        return changed
    origins = {at: at for at, item in enumerate(changed[: len(known)]) if item == known[at]}
    unpaired = [at for at in range(len(known)) if at not in origins]
    is_same_length = len(changed) == len(known)
    has_moved = not is_same_length or all(
        known.count(item) == changed.count(item) for item in known
    )
    for at, item in enumerate(changed):
        if at in origins:
            continue
        equal = (old for old in unpaired if known[old] == item)
        if (origin := next(equal, None) if has_moved else at) is not None:
            origins[at] = origin
            unpaired.remove(origin)
    merged = [
        _merge(stored[origins[at]], known[origins[at]], item) if at in origins else item
        for at, item in enumerate(changed)
    ]
    # A record that is stored as an array gains its new fields at the end.
    return merged + stored[len(known) :] if is_same_length else merged


def _paths(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    """Give the names of the fields that lead to each part of a value."""
    yield path
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _paths(part, (*path, name))
    elif isinstance(value, list):
        for item in value:
            yield from _paths(item, path)
