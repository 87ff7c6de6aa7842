"""What a game adds to the API: its types, and the words for its moves, events and refusals."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, TypedDict

import strawberry

from ai.reasons import Reason
from engine.errors import RuleError
from engine.game import AnyGame, Event, Move, Result, Step
from service.api.declare import computed, field, publish_enum
from service.i18n import Translator
from service.model.instants import Instant


@dataclass(frozen=True, slots=True)
class Narrator:
    """What it takes to word something at one table."""

    translator: Translator
    # The engine's options for this table.
    options: Any
    # A player's name, or a bot's, for each seat.
    seat_names: tuple[str, ...]
    # Whether the table is finished, after which its log may tell what players had to remember.
    is_finished: bool = False


@strawberry.interface(description="A move. Each kind of move is a type with its own fields.")
class GameMove:
    """The interface of a game's move types. `word` gives the label when it is asked for."""

    notation: str = field("What to send to play this move.")
    word: strawberry.Private[Callable[[], str]]

    @computed("The move in the viewer's language, for a button.")
    def label(self) -> str:
        return self.word()


@strawberry.interface(
    description="Something that happened at a table. Each kind of event is a type with its own "
    "fields; those that are secret from the viewer are null."
)
class TableEvent:
    """The interface of all event types. `word` gives the text when it is asked for."""

    version: int = field("The event's place in the log, from 1; the same for every viewer.")
    at: Instant = field("When it happened.")
    seat: int | None = field("The seat that it concerns, if any.")
    move_number: int | None = field("The move that caused it, if one did.")
    repeats: bool = field(
        "Whether the events beside it say all that its `text` does. A log that tells each move "
        "once leaves it out.",
        default=False,
    )
    word: strawberry.Private[Callable[[], str]]

    @computed("A sentence for the log, in the viewer's language.")
    def text(self) -> str:
        return self.word()


class EventHeader(TypedDict):
    """The arguments that every TableEvent takes, but for its wording."""

    version: int
    at: Instant
    seat: int | None
    move_number: int | None


class OptionKind(Enum):
    """The kind of control that a form needs for an option."""

    BOOLEAN = "boolean"
    INTEGER = "integer"
    CHOICE = "choice"


publish_enum(
    OptionKind,
    "GameOptionKind",
    "The kind of value that an option takes.",
    BOOLEAN="True or false.",
    INTEGER="A whole number from `min` to `max`.",
    CHOICE="One of `choices`.",
)


@strawberry.type(description="One value that an option may take.")
class GameOptionChoice:
    """One of the values of an option whose kind is CHOICE."""

    value: str = field("The enum value to send.")
    label: str = field("Its name in the viewer's language.")


@strawberry.type(description="An option of a game, described so that a form can be built for it.")
class GameOption:
    """What `GameApi.describe_options` gives for each option."""

    path: str = field("Its place in the game's options input, such as `deck.alarms`.")
    kind: OptionKind = field("The kind of value that it takes.")
    label: str = field("Its name in the viewer's language.")
    help: str = field("What it does, in the viewer's language.")
    min_seats: int = field("The fewest seats with which it may be set.")
    max_seats: int = field("The most seats with which it may be set.")
    default: str | None = field("Its value if left out; null if that varies.", default=None)
    min: int | None = field("The least value of an INTEGER.", default=None)
    max: int | None = field("The greatest value of an INTEGER.", default=None)
    choices: list[GameOptionChoice] = field("The values of a CHOICE.", default_factory=list)


class GameApi(ABC):
    """A game's side of the API: its types, and its words.

    Events and moves arrive here with what is secret from the viewer already withheld.
    """

    game: ClassVar[AnyGame]
    state_type: ClassVar[type]
    options_type: ClassVar[type]
    options_input_type: ClassVar[type]
    move_types: ClassVar[tuple[type[GameMove], ...]]
    event_types: ClassVar[tuple[type[TableEvent], ...]]

    @abstractmethod
    def state(self, view: Any) -> Any:
        """Return the engine's view as a `state_type`."""

    @abstractmethod
    def options(self, seats: int, options: Any) -> Any:
        """Return the engine's options as an `options_type`, with what was left out filled in."""

    @abstractmethod
    def parse_options(self, given: Any) -> Any:
        """Return an `options_input_type` as the engine's options."""

    @abstractmethod
    def describe_options(self, translator: Translator) -> list[GameOption]: ...

    @abstractmethod
    def move(self, move: Move, narrator: Narrator) -> GameMove: ...

    @abstractmethod
    def event(self, event: Event, header: EventHeader, narrator: Narrator) -> TableEvent:
        """Return the API's object for one of the game's own events. MovePlayed never comes here."""

    @abstractmethod
    def move_text(self, seat: int, move: Move, narrator: Narrator) -> str:
        """Return the sentence for a MovePlayedEvent."""

    @abstractmethod
    def ending_text(self, result: Result, narrator: Narrator) -> str:
        """Return a sentence on why the game ended. The service adds who won."""

    @abstractmethod
    def refusal_text(self, refusal: RuleError, options: Any, translator: Translator) -> str: ...

    def worded_state(self, view: Any, translator: Translator) -> Any:
        """Return the engine's view as a `state_type`, for a reader of one language.

        Override this if the state has fields that are sentences.
        """
        return self.state(view)

    def move_in(self, view: Any, move: Move, narrator: Narrator) -> GameMove:
        """Return a move that is legal in the engine's `view`.

        Override this if a label can say more when the position is known.
        """
        return self.move(move, narrator)

    def part_label(self, part: str | None, narrator: Narrator) -> str:
        """Return the words for one step of a move, or with None for ending the move there.

        By default they are the game's text `parts.<part>`, or else the part itself.
        """
        translator = narrator.translator
        key = "derived.last_part" if part is None else f"{self.game.key}.parts.{part}"
        return translator.text(key) if key in translator else part or ""

    def event_after(
        self, previous: Event | None, event: Event, header: EventHeader, narrator: Narrator
    ) -> TableEvent:
        """Return an event, given the one before it among the events of the same move.

        Override this if a text can say more then, such as that a card did nothing.
        """
        return self.event(event, header, narrator)

    def repeats(self, event: Event) -> bool:
        """Tell whether the other events of its move say all that this one does.

        MovePlayed comes here too.
        """
        return False

    def ending_cause(self, step: Step[Any]) -> Reason | None:
        """Return what `ending_story` needs to know of the last move. It is stored with the table.

        The step has all its secrets, which a finished game no longer keeps.
        """
        return None

    def ending_story(
        self, state: Any, result: Result, cause: Reason | None, narrator: Narrator
    ) -> str | None:
        """Return who won with what, in a game that was played to its end.

        `cause` is also None at a table that ended before `ending_cause` gave one. By default each
        winner gets the game's text `stories.<reason>`, or a plain one with their score. An ending
        that the game names has the text `stories.<ending>`. That, and an ending in which all seats
        come first, have no plain story.
        """
        translator = narrator.translator
        own = f"{self.game.key}.stories.{result.ending or result.reason}"
        is_level = len(result.winners) == len(result.scores) > 1
        if (result.ending or is_level) and own not in translator:
            return None
        key = own if own in translator else "derived.story"
        sentences = (
            translator.text(key, player=narrator.seat_names[seat], score=result.scores[seat])
            for seat in result.winners
        )
        return " ".join(sentences) or None

    def reason_text(self, reason: Reason, narrator: Narrator) -> str | None:
        """Return the sentence for a reason that the game's `Strategy.explain` gave.

        By default it is the game's text `reasons.<key>`, if there is one, filled with the details.
        """
        key, translator = f"{self.game.key}.reasons.{reason.key}", narrator.translator
        return translator.text(key, **reason.details) if key in translator else None

    def require_showable(self, values: Iterable[Any]) -> None:  # noqa: B027
        """Raise if one of these views, moves and events cannot be shown, before it is stored."""

    def unfinished_record_notation(self, move: Move, options: Any) -> str:
        """Return a move as the record of an unfinished game gives it.

        Override this to leave out what everyone saw but is meant to remember unaided.
        """
        return move.notation
