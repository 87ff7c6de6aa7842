"""A game's options as input, and as a form."""

import dataclasses
import inspect
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, NamedTuple, get_args

from pydantic.alias_generators import to_snake

from engine.game import AnyGame
from service.api.declare import given
from service.api.games.game_api import GameOption, GameOptionChoice, OptionKind
from service.games.derived.docstrings import describe_attribute, plain_name
from service.games.derived.types import fields_of, is_enum, without_none
from service.games.forms import describe_option
from service.i18n import Translator


class _Leaf(NamedTuple):
    """One option that is not a group of others."""

    path: str
    owner: type
    name: str
    kind: Any
    default: Any
    metadata: Mapping[str, Any]


def parse_input(annotation: Any, value: Any, default: Any = None) -> Any:
    """Return a client's input as the engine's value. What is left out or null keeps its default."""
    kind = without_none(annotation)
    if isinstance(value, list):
        return tuple(parse_input(get_args(kind)[0], item) for item in value)
    if value is None or not fields_of(kind):
        return value
    parts = _defaults(kind, default)
    for name, part_kind in fields_of(kind).items():
        if (part := given(getattr(value, name))) is not None:
            parts[name] = parse_input(part_kind, part, parts.get(name))
    return kind(**parts)


def _defaults(cls: Any, group: Any) -> dict[str, Any]:
    """Return each field's default: its value in the default group, or with none, its own."""
    if group is not None:
        return {name: getattr(group, name) for name in inspect.signature(cls).parameters}
    if dataclasses.is_dataclass(cls):
        declared = dataclasses.fields(cls)
        return {f.name: f.default for f in declared if f.default is not dataclasses.MISSING}
    return dict(cls._field_defaults)


def option_form(rules: AnyGame, translator: Translator) -> list[GameOption]:
    """Describe each option that a form can set: the booleans, whole numbers and enums."""
    form = []
    for path, _, _, kind, default, metadata in _leaves(rules.options_type, rules.options_type()):
        facts: dict[str, Any] = {"default": _default_text(default)}
        if kind is bool:
            form.append(describe_option(translator, rules, path, OptionKind.BOOLEAN, **facts))
        elif kind is int:
            facts |= {bound: metadata.get(bound) for bound in ("min", "max")}
            form.append(describe_option(translator, rules, path, OptionKind.INTEGER, **facts))
        elif is_enum(kind):
            facts["choices"] = [_choice(rules, translator, member) for member in kind]
            form.append(describe_option(translator, rules, path, OptionKind.CHOICE, **facts))
    return form


def default_option_texts(rules: AnyGame) -> dict[str, str]:
    """Return a label and a help text for each option, from its name and its docstring."""
    texts = {}
    for path, owner, name, *_ in _leaves(rules.options_type, None):
        texts[f"{rules.key}.options.{path}.label"] = plain_name(name)
        texts[f"{rules.key}.options.{path}.help"] = describe_attribute(owner, name)
    return texts


def _leaves(cls: Any, group: Any, prefix: str = "") -> Iterator[_Leaf]:
    declared = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    metadata = {each.name: each.metadata for each in declared}
    for name, annotation in fields_of(cls).items():
        kind, default = without_none(annotation), _defaults(cls, group).get(name)
        if fields_of(kind):
            yield from _leaves(kind, default, f"{prefix}{name}.")
        else:
            yield _Leaf(prefix + name, cls, name, kind, default, metadata.get(name, {}))


def _default_text(default: Any) -> str | None:
    if default is None:
        return None
    return default.name if isinstance(default, Enum) else str(default).lower()


def _choice(rules: AnyGame, translator: Translator, member: Enum) -> GameOptionChoice:
    key = f"{rules.key}.values.{to_snake(type(member).__name__)}.{member.name.lower()}"
    label = translator.text(key) if key in translator else plain_name(member.name)
    return GameOptionChoice(value=member.name, label=label)
