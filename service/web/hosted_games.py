"""Tells the browser client which games are hosted, and how to lay out each plug-in's state."""

import json
import re
from typing import Any

from pydantic.alias_generators import to_snake
from strawberry.types import get_object_definition
from strawberry.types.base import StrawberryContainer
from strawberry.types.enum import StrawberryEnumDefinition
from strawberry.types.union import StrawberryUnion
from strawberry.utils.str_converters import to_camel_case

from service.games.derived.docstrings import plain_name
from service.i18n import translators
from service.model.catalogue import Catalogue, HostedGame

# A list whose description speaks of each seat has an item for each, shown under its name.
_BY_SEAT = re.compile(r"\b(each|every) seat", re.IGNORECASE)


def view_path(game: HostedGame) -> str:
    """Return where a plug-in's own view is served."""
    return f"/assets/js/games/plug-ins/{game.key}.js"


def hosted_games_module(catalogue: Catalogue) -> str:
    """Return the text of js/games/hosted.js for this catalogue."""
    games = [
        {"kind": game.key.upper()} | ({} if game.is_built_in else _plug_in(game))
        for game in catalogue
    ]
    return f"export const HOSTED = {json.dumps(games)};\n"


def _plug_in(game: HostedGame) -> dict[str, Any]:
    return {
        "stateType": get_object_definition(game.api.state_type, strict=True).name,
        "layout": _layout(game.key, game.api.state_type, ()),
        "view": f"../plug-ins/{game.key}.js" if game.browser_view else None,
        "moveFields": _move_fields(game),
    }


def _move_fields(game: HostedGame) -> dict[str, list[dict[str, Any]]]:
    """Return the fields that each type of move adds to those that all moves have."""
    return {
        get_object_definition(kind, strict=True).name: [
            field
            for field in (_layout(game.key, kind, ()) or {}).get("fields", ())
            if field["name"] not in ("notation", "label", "word")
        ]
        for kind in game.api.move_types
    }


def _layout(key: str, kind: Any, enclosing: tuple[Any, ...]) -> dict[str, Any] | None:
    """Describe a type: an enum by its members' words, and an object by its fields.

    Return None for a type that cannot be selected whole.
    """
    while isinstance(kind, StrawberryContainer):
        kind = kind.of_type
    if isinstance(kind, StrawberryEnumDefinition):
        prefix = f"{key}.values.{to_snake(kind.wrapped_cls.__name__)}"
        names = [value.name for value in kind.values]
        return {"members": {name: _words(f"{prefix}.{name.lower()}", name) for name in names}}
    if isinstance(kind, StrawberryUnion) or kind in enclosing:
        return None
    if (definition := get_object_definition(kind)) is None:
        return {}
    fields = [
        {
            "name": field.graphql_name or to_camel_case(field.python_name),
            "blank": field.python_name,
            "bySeat": _BY_SEAT.search(field.description or "") is not None,
            "label": _words(f"{key}.fields.{field.python_name}", field.python_name),
            **layout,
        }
        for field in definition.fields
        if not field.arguments
        and (layout := _layout(key, field.type, (*enclosing, kind))) is not None
    ]
    phrase = _words(f"{key}.things.{_text_name(key, kind, definition.name)}", "")
    return {"fields": fields, "phrase": phrase} if fields else None


def _text_name(key: str, kind: type, type_name: str) -> str:
    source = getattr(kind, "__derived_from__", None)
    return to_snake(source.__name__ if source else type_name.removeprefix(key.capitalize()))


def _words(text_key: str, name: str) -> dict[str, str]:
    """Return a text in each language, or where there is none the plain form of a name."""
    return {
        each.language: each.template(text_key) if text_key in each else plain_name(name)
        for each in translators().values()
    }
