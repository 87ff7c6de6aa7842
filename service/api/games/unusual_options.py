"""Words the options in which a table differs from the usual game."""

from enum import Enum
from typing import Any

from pydantic.alias_generators import to_snake

from service.api.games.game_api import GameOption, OptionKind
from service.i18n import Translator
from service.model.tables.table import Table

UNUSUAL_OPTIONS = (
    "Each option that differs from the usual game at this many seats, in the viewer's language, "
    "such as `Open sacks` or `Alarms: 5`."
)


def unusual_options(table: Table, translator: Translator) -> list[str]:
    """Return a short text for each of the form's options that is not at its usual value."""
    api, seats, defaults = table.hosted.api, len(table.seats), table.rules.options_type()
    if table.options == defaults:
        return []
    chosen, usual = api.options(seats, table.options), api.options(seats, defaults)
    return [
        _worded(option, value, translator)
        for option in api.describe_options(translator)
        if option.min_seats <= seats <= option.max_seats
        and (value := _value_at(option.path, chosen)) not in (None, _value_at(option.path, usual))
    ]


def _value_at(path: str, options: Any) -> Any:
    for name in path.split("."):
        options = getattr(options, to_snake(name), None)
    return options


def _worded(option: GameOption, value: Any, translator: Translator) -> str:
    if option.kind is OptionKind.BOOLEAN:
        return option.label if value else translator.text("tables.option_off", label=option.label)
    if isinstance(value, Enum):
        value = next((c.label for c in option.choices if c.value == value.name), value.name)
    return translator.text("tables.option_value", label=option.label, value=value)
