"""Describes a game's options from its texts, so that a front end can build a form."""

from enum import StrEnum
from typing import Any

from strawberry.utils.str_converters import to_camel_case

from engine.game import AnyGame
from service.api.games.game_api import GameOption, GameOptionChoice, OptionKind
from service.i18n import Translator


def describe_option(
    translator: Translator, game: AnyGame, path: str, kind: OptionKind, **facts: Any
) -> GameOption:
    """Describe one option, whose `path` is in the engine's spelling.

    It suits every seat count unless `facts` say otherwise.
    """
    key = f"{game.key}.options.{path}"
    facts = {"min_seats": game.min_seats, "max_seats": game.max_seats} | facts
    return GameOption(
        path=to_camel_case(path),
        kind=kind,
        label=translator.text(f"{key}.label"),
        help=translator.text(f"{key}.help"),
        **facts,
    )


def choices_of(translator: Translator, key: str, values: type[StrEnum]) -> list[GameOptionChoice]:
    return [
        GameOptionChoice(value=value.name, label=translator.text(f"{key}.{value}"))
        for value in values
    ]
