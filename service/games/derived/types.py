"""Makes API types from the engine's dataclasses, named tuples and enums."""

import dataclasses
import inspect
import re
from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import strawberry
from strawberry.types.enum import has_enum_definition

from service.api.declare import field, optional, publish_enum
from service.api.games.family import Family
from service.api.games.game_api import GameMove, TableEvent
from service.games.derived.docstrings import describe_attribute, describe_class

_SCALARS = (bool, int, float, str)
# What the two interfaces have already, in Python or for clients.
_TAKEN = {
    GameMove: {"notation", "label", "word", "typename"},
    TableEvent: {"version", "at", "move_number", "text", "repeats", "word", "typename"},
}


class UnderivableError(TypeError):
    """One of a game's classes cannot be shown in the API. The message names it."""


def fields_of(cls: Any) -> dict[str, Any]:
    """Return the annotation of each field of a dataclass or a named tuple; none for other types."""
    return _fields_of_class(cls) if isinstance(cls, type) else {}


@cache
def _fields_of_class(cls: Any) -> dict[str, Any]:
    is_dataclass = dataclasses.is_dataclass(cls)
    names = (
        [f.name for f in dataclasses.fields(cls)] if is_dataclass else getattr(cls, "_fields", ())
    )
    hints = get_type_hints(cls) if names else {}
    return {name: hints[name] for name in names}


def without_none(annotation: Any) -> Any:
    """Return `X` for `X | None`, and any other annotation as it is."""
    if get_origin(annotation) in (Union, UnionType):
        others = [each for each in get_args(annotation) if each is not NoneType]
        if len(others) == 1:
            return others[0]
    return annotation


def is_enum(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Enum)


class TypeDeriver:
    """Derives one game's types, each once. Their names begin with `prefix`."""

    def __init__(self, prefix: str) -> None:
        # The API type of each class of values that was met.
        self.values: dict[type, Any] = {}
        self.has_sets = False
        self._prefix = prefix
        self._names: set[str] = set()
        self._inputs: dict[type, Any] = {}
        self._in_progress: set[type] = set()

    def enum(self, cls: type[Enum]) -> None:
        """Make an enum an API type, unless it is one already."""
        if not has_enum_definition(cls):
            members = {name: describe_attribute(cls, name) for name in cls.__members__}
            publish_enum(cls, self._claim(cls.__name__), describe_class(cls), **members)

    def value(self, cls: type, name: str | None = None) -> Any:
        """Return the API type of a class. Inside other types, the class's own values stand in."""
        if cls not in self.values:
            plain = self._class(cls, name or cls.__name__, object, self.value, _output_field)
            self.values[cls] = strawberry.type(plain, description=describe_class(cls))
        return self.values[cls]

    def input(self, cls: type, name: str | None = None) -> Any:
        """Return the input type of a class of options. A field with a default is optional."""
        if cls not in self._inputs:
            plain = self._class(
                cls, f"{name or cls.__name__}Input", object, self.input, _input_field
            )
            self._inputs[cls] = strawberry.input(plain, description=describe_class(cls))
        return self._inputs[cls]

    def member(
        self, family: Family[Any], cls: type, name: str | None = None, **renamed: str
    ) -> None:
        """Add the API type of a move or an event to a family, renaming as `Family.member` does."""
        suffix = "Move" if family.interface is GameMove else "Event"
        name = (name or cls.__name__).removesuffix(suffix) + suffix
        shown_as = {source: shown for shown, source in renamed.items()}
        for taken in _TAKEN[family.interface] & fields_of(cls).keys() - shown_as.keys():
            raise UnderivableError(f"{cls.__name__}.{taken} has a name that every {suffix} has")
        plain = self._class(cls, name, family.interface, self.value, _output_field, shown_as)
        family.member(cls, describe_class(cls), **renamed)(plain)

    def _class(
        self,
        cls: type,
        name: str,
        base: type,
        nested: Callable[[type], Any],
        declare: Callable[[type, str, Any], tuple[Any, Any]],
        shown_as: dict[str, str] | None = None,
    ) -> type:
        """Return a plain class with the fields of `cls`, for Strawberry to make a type of."""
        self._in_progress.add(cls)
        annotations: dict[str, Any] = {}
        namespace: dict[str, Any] = {"__annotations__": annotations, "__module__": __name__}
        for source, annotation in fields_of(cls).items():
            if not (base is TableEvent and source == "seat"):
                shown = (shown_as or {}).get(source, source)
                kind = self._annotation(annotation, nested, f"{cls.__name__}.{source}")
                annotations[shown], namespace[shown] = declare(cls, source, kind)
        self._in_progress.remove(cls)
        # Texts are keyed by the name of the game's own class.
        namespace["__derived_from__"] = cls
        return type(self._claim(name), (base,), namespace)

    def _claim(self, name: str) -> str:
        """Return a type's name in the API, which no other type may have."""
        name = self._prefix + re.sub(f"^{re.escape(self._prefix)}(?![a-z])", "", name)
        if name in self._names:
            raise UnderivableError(f"two of its classes would both be named {name}")
        self._names.add(name)
        return name

    def _annotation(self, annotation: Any, nested: Callable[[type], Any], where: str) -> Any:
        if annotation in _SCALARS:
            return annotation
        if (inner := without_none(annotation)) is not annotation:
            return self._annotation(inner, nested, where) | None
        items = set(get_args(annotation)) - {...}
        is_shown_set = get_origin(annotation) is frozenset and nested == self.value
        self.has_sets |= is_shown_set
        if (get_origin(annotation) is tuple or is_shown_set) and len(items) == 1:
            return list[self._annotation(items.pop(), nested, where)]  # type: ignore[misc]
        if is_enum(annotation):
            self.enum(annotation)
            return annotation
        if fields_of(annotation) and annotation not in self._in_progress:
            return nested(annotation)
        raise UnderivableError(
            f"{where} has the type {getattr(annotation, '__name__', annotation)}, but only bool, "
            "int, float, str, enums, tuples of one type, frozensets outside options, and "
            "dataclasses or named tuples that do not contain themselves can be derived"
        )


def _output_field(cls: type, name: str, kind: Any) -> tuple[Any, Any]:
    return kind, field(describe_attribute(cls, name))


def _input_field(cls: type, name: str, kind: Any) -> tuple[Any, Any]:
    if inspect.signature(cls).parameters[name].default is inspect.Parameter.empty:
        return _output_field(cls, name, kind)
    return kind | None, optional(describe_attribute(cls, name))
