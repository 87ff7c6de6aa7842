"""The `GameApi` of a game that has only its rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ai.reasons import Reason
from engine.errors import RuleError
from engine.game import AnyGame, Event, Move, Result
from service.api.games.family import Family
from service.api.games.game_api import (
    EventHeader,
    GameApi,
    GameMove,
    GameOption,
    Narrator,
    TableEvent,
)
from service.games.derived.fitting import require_showable
from service.games.derived.options import option_form, parse_input
from service.games.derived.sets import with_sets_sorted
from service.games.derived.types import TypeDeriver, UnderivableError, fields_of
from service.games.derived.words import Words
from service.i18n import Translator


def derive_api(rules: AnyGame) -> "DerivedApi":
    """Return a game's API, or raise UnderivableError."""
    for needed in ("view_type", "move_types"):
        if not hasattr(rules, needed):
            raise UnderivableError(f"{type(rules).__name__} has no {needed}")
    if not fields_of(rules.view_type):
        raise UnderivableError("its view_type is not a dataclass or a named tuple with fields")
    if "typename" in fields_of(rules.view_type) | fields_of(rules.options_type):
        raise UnderivableError("REST uses the name typename, so no view or option may have it")
    for earlier in rules.earlier_rules:
        _require_covered(earlier, rules)
    deriver = TypeDeriver(rules.key.capitalize())
    # These two come first, so that they have their names even if an event holds one.
    has_options = bool(fields_of(rules.options_type))
    options_type = deriver.value(rules.options_type if has_options else _Seats, "Options")
    state_type = deriver.value(rules.view_type, "State")
    moves, events = Family(GameMove), Family(TableEvent)
    for move in rules.move_types:
        deriver.member(moves, move)
    for event in rules.event_types:
        deriver.member(events, event)
    declared = {
        "game": rules,
        "state_type": state_type,
        "options_type": options_type,
        "options_input_type": deriver.input(rules.options_type, "Options") if has_options else None,
        "move_types": moves.types,
        "event_types": events.types,
    }
    # A GameApi's types are attributes of its class.
    api: DerivedApi = type(f"{type(rules).__name__}Api", (DerivedApi,), declared)(moves, events)
    api.value_classes, api.has_sets = tuple(deriver.values), deriver.has_sets
    return api


def _require_covered(earlier: AnyGame, rules: AnyGame) -> None:
    """Refuse earlier rules whose tables the types of the current ones could not show."""
    version = f"version {earlier.rules_version} of its rules"
    for cls in (*earlier.move_types, *earlier.event_types):
        if cls not in (*rules.move_types, *rules.event_types):
            raise UnderivableError(f"{version} has {cls.__name__}, which the current ones lack")
    for old, new in (
        (earlier.view_type, rules.view_type),
        (earlier.options_type, rules.options_type),
    ):
        for name in fields_of(new):
            if name not in fields_of(old) and not hasattr(old, name):
                raise UnderivableError(f"{version} has no {old.__name__}.{name}")


@dataclass(frozen=True)
class _Seats:
    """The game has no options."""

    seats: int
    """How many seats the table has."""


class DerivedApi(GameApi):
    # The engine's classes that appear inside its views, moves and events.
    value_classes: tuple[type, ...]
    has_sets: bool

    def __init__(self, moves: Family[GameMove], events: Family[TableEvent]) -> None:
        self._moves = moves
        self._events = events

    def state(self, view: Any) -> Any:
        return self.state_type(**_attributes(self._shown(view), self.game.view_type))

    def options(self, seats: int, options: Any) -> Any:
        return self.options_type(**_attributes(options, self.game.options_type) or {"seats": seats})

    def parse_options(self, given: Any) -> Any:
        return parse_input(self.game.options_type, given, self.game.options_type())

    def describe_options(self, translator: Translator) -> list[GameOption]:
        return option_form(self.game, translator)

    def move(self, move: Move, narrator: Narrator) -> GameMove:
        words = self._words(narrator)
        return self._moves.build(
            self._shown(move), notation=move.notation, word=lambda: words.label(move)
        )

    def event(self, event: Event, header: EventHeader, narrator: Narrator) -> TableEvent:
        return self._events.build(
            self._shown(event), word=lambda: self._words(narrator).event(event), **header
        )

    def move_text(self, seat: int, move: Move, narrator: Narrator) -> str:
        return self._words(narrator).played(seat, move)

    def ending_text(self, result: Result, narrator: Narrator) -> str:
        return self._words(narrator).ending(result)

    def refusal_text(self, refusal: RuleError, options: Any, translator: Translator) -> str:
        return Words(self.game.key, translator).refusal(refusal)

    def reason_text(self, reason: Reason, narrator: Narrator) -> str | None:
        return self._words(narrator).reason(reason)

    def require_showable(self, values: Iterable[Any]) -> None:
        require_showable(self.game, values)

    def _shown(self, value: Any) -> Any:
        return with_sets_sorted(value) if self.has_sets else value

    def _words(self, narrator: Narrator) -> Words:
        return Words(self.game.key, narrator.translator, narrator.seat_names)


def _attributes(value: object, cls: type) -> dict[str, Any]:
    return {name: getattr(value, name) for name in fields_of(cls)}
