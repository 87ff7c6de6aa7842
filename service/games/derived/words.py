"""Words a game's moves, events and refusals from its own texts, or plainly where it has none."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from enum import Enum, EnumType
from string import Formatter
from typing import Any, get_args

from pydantic.alias_generators import to_snake

from ai.reasons import Reason
from engine.errors import RuleError
from engine.game import AnyGame, EndReason, Event, Move, Result
from service.games.derived.docstrings import plain_name
from service.games.derived.options import default_option_texts
from service.games.derived.sets import with_sets_sorted
from service.games.derived.types import fields_of
from service.i18n import Translator

# A move's or an event's other text, for a viewer from whom one of its fields is withheld.
_HIDDEN = "_hidden"


class Words:
    """One game's words in one language. docs/adding-a-game.md lists the keys."""

    def __init__(self, key: str, translator: Translator, seat_names: Sequence[str] = ()) -> None:
        self._key = key
        self._translator = translator
        self._seat_names = seat_names

    def label(self, move: Move) -> str:
        own = self._own(f"moves.{_key_of(type(move))}", move, **self._blanks(move))
        return own or move.notation

    def played(self, seat: int, move: Move) -> str:
        blanks, player = self._blanks(move), self._seat_names[seat]
        own = self._own(f"played.{_key_of(type(move))}", move, **blanks | {"player": player})
        return own or self._translator.text("derived.played", player=player, move=self.label(move))

    def event(self, event: Event) -> str:
        blanks = self._blanks(event)
        player = blanks.pop("seat")
        if own := self._own(f"events.{event.kind}", event, **blanks | {"player": player}):
            return own
        facts = [f"{plain_name(name).lower()}: {text}" for name, text in blanks.items() if text]
        sentence = plain_name(event.kind) + (f" ({'; '.join(facts)})." if facts else ".")
        return f"{player}: {sentence}" if player else sentence

    def ending(self, result: Result) -> str:
        named = result.ending and self._own(f"endings.{result.ending}")
        own = named or self._own(f"endings.{result.reason}")
        return own or self._translator.text(f"derived.endings.{result.reason}")

    def refusal(self, refusal: RuleError) -> str:
        blanks = {name: self._value(value) for name, value in refusal.details.items()}
        for key in (f"{self._key}.refusals.{refusal.reason}", f"derived.refusals.{refusal.reason}"):
            if text := self._if_filled(key, blanks):
                return text
        sentence = str(refusal).rstrip(".")
        return f"{sentence[:1].upper()}{sentence[1:]}."

    def reason(self, reason: Reason) -> str | None:
        blanks = {name: str(value) for name, value in reason.details.items()}
        return self._if_filled(f"{self._key}.reasons.{reason.key}", blanks)

    def _if_filled(self, key: str, blanks: dict[str, str]) -> str | None:
        """Return a text whose blanks are not known until now, unless one of them stays empty."""
        if key in self._translator and _blanks_in(self._translator, key) <= blanks.keys():
            return self._translator.text(key, **blanks)
        return None

    def _own(self, key: str, value: object = None, /, **blanks: str) -> str | None:
        """Return the game's own text, in its `_hidden` form if it has one and `value` needs it."""
        key = f"{self._key}.{key}"
        names = fields_of(type(value)).keys() - {"seat"}
        if (
            any(getattr(value, name) is None for name in names)
            and key + _HIDDEN in self._translator
        ):
            key += _HIDDEN
        return self._translator.text(key, **blanks) if key in self._translator else None

    def _blanks(self, value: object) -> dict[str, str]:
        """Return each field in words. One whose name ends in `seat` gives that seat's name."""
        blanks = {}
        for name in fields_of(type(value)):
            part = getattr(value, name)
            is_seat = name.endswith("seat") and part in range(len(self._seat_names))
            blanks[name] = self._seat_names[part] if is_seat else self._value(part)
        return blanks

    def _value(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(value, frozenset):
            value = with_sets_sorted(value)
        if isinstance(value, bool):
            return self._translator.text("derived.yes" if value else "derived.no")
        if isinstance(value, Enum):
            name = value.name.lower()
            return self._own(f"values.{_key_of(type(value))}.{name}") or name.replace("_", " ")
        if blanks := self._blanks(value):
            own = self._own(f"things.{_key_of(type(value))}", **blanks)
            return own or " ".join(filter(None, blanks.values()))
        return ", ".join(map(self._value, value)) if isinstance(value, tuple) else str(value)


def flaws_in_texts(rules: AnyGame, values: Sequence[type], translator: Translator) -> Iterator[str]:
    """Yield what is wrong with a game's texts: a key that nothing reads, or a blank unfilled."""
    allowed: dict[str, set[str]] = {}
    own = (ending for each in (rules, *rules.earlier_rules) for ending in each.endings)
    for ending in (*EndReason, *own):
        allowed |= {f"endings.{ending}": set(), f"stories.{ending}": {"player", "score"}}
    # Only play shows what the parts of a game's moves are, so any name may be one.
    keys = [key.removeprefix(f"{rules.key}.") for key in translator.keys_under(rules.key)]
    allowed |= {key: set() for key in keys if key.startswith("parts.")}
    for cls in values:
        allowed[f"things.{_key_of(cls)}"] = set(fields_of(cls))
    for move in rules.move_types:
        allowed[f"moves.{_key_of(move)}"] = set(fields_of(move))
        allowed[f"played.{_key_of(move)}"] = {"player", *fields_of(move)}
    for event in rules.event_types:
        allowed[f"events.{event.kind}"] = {"player", *fields_of(event)} - {"seat"}
    for key in _plain_keys(rules, values):
        allowed[key] = set()
    for key in translator.keys_under(rules.key):
        path, blanks = key.removeprefix(f"{rules.key}."), _blanks_in(translator, key)
        if not path.startswith(("refusals.", "reasons.")):
            filled = allowed.get(path, allowed.get(path.removesuffix(_HIDDEN)))
            if filled is None:
                (nearest,) = get_close_matches(path, allowed, n=1, cutoff=0)
                yield f"nothing reads {key} ({translator.language}); the nearest key is {nearest}"
            for blank in sorted(blanks - (filled or set())):
                yield f"nothing fills {{{blank}}} in {key} ({translator.language})"


def _plain_keys(rules: AnyGame, values: Sequence[type]) -> Iterator[str]:
    """Yield the keys of the texts that have no blanks."""
    yield "summary"
    yield from (key.removeprefix(f"{rules.key}.") for key in default_option_texts(rules))
    pending: list[Any] = [*values, *rules.move_types, *rules.event_types]
    pending += (rules.view_type, rules.options_type)
    seen = set()
    while pending:
        if (kind := pending.pop()) in seen:
            continue
        seen.add(kind)
        pending += get_args(kind)
        if isinstance(kind, EnumType):
            yield from (f"values.{_key_of(kind)}.{name.lower()}" for name in kind.__members__)
        elif isinstance(kind, type):
            yield from (f"fields.{name}" for name in fields_of(kind))
            pending += fields_of(kind).values()


def _blanks_in(translator: Translator, key: str) -> set[str]:
    """Return a text's blanks, or raise ValueError if words could not fill them."""
    try:
        parts = Formatter().parse(translator.template(key))
        blanks = {blank for _, blank, _, _ in parts if blank is not None}
        if all(blank.isidentifier() for blank in blanks):
            translator.text(key, **dict.fromkeys(blanks, ""))
    except (ValueError, LookupError) as error:
        raise ValueError(
            f"the braces in {key} ({translator.language}) are wrong: {error}"
        ) from None
    return blanks


def _key_of(cls: type) -> str:
    return to_snake(cls.__name__)
