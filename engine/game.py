"""The interface that every game implements, and the values that all games share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, Self, TypeVar

from engine.dealer import Dealer
from engine.errors import GameOverError, InvalidSetupError

_MAX_INT = 2**31 - 1


class EndReason(StrEnum):
    """Why a game ended."""

    GOAL_REACHED = "goal_reached"
    BEST_AT_END = "best_at_end"
    COUNTER_RAN_OUT = "counter_ran_out"
    RESIGNATION = "resignation"


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended: the winning seats, why, and each seat's score."""

    winners: tuple[int, ...]
    reason: EndReason
    scores: tuple[int, ...]
    # Each seat's place, from 1 for the winners. Give it unless a higher score is a better place.
    ranks: tuple[int, ...] | None = None
    # What the ending is worth to each seat, from 0 to 1. Bots, hints and reviews pursue it. By
    # default the winning teams split 1, and the others get 0.
    payoffs: tuple[float, ...] | None = None
    # One of the game's `endings`, which its text `endings.<ending>` words.
    ending: str | None = None

    @property
    def scores_agree(self) -> bool:
        """Whether there are winners, and no other seat has a higher score than any of them."""
        others = [score for seat, score in enumerate(self.scores) if seat not in self.winners]
        return bool(self.winners) and all(
            self.scores[seat] >= score for seat in self.winners for score in others
        )

    @property
    def ranking(self) -> tuple[int, ...]:
        """Each seat's rank. Without `ranks`, payoffs order the losers, then scores that agree."""
        level = (0,) * len(self.scores)
        if self.ranks:
            merits = zip([-each for each in self.ranks], level, strict=True)
        else:
            scores = self.scores if self.scores_agree else level
            merits = zip(self.payoffs or level, scores, strict=True)  # type: ignore[arg-type]
        return rank(
            [
                (seat in self.winners, () if seat in self.winners else merit)
                for seat, merit in enumerate(merits)
            ]
        )


def rank(merits: Sequence[Any]) -> tuple[int, ...]:
    """Return each merit's rank, from 1 for the greatest. Equals share a rank."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def best_seats(scores: Sequence[int]) -> tuple[int, ...]:
    """Return the seats that share the highest score."""
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


@dataclass(frozen=True, slots=True)
class Move(ABC):
    """One choice of one seat. Its notation names it in requests and in records."""

    @property
    @abstractmethod
    def notation(self) -> str: ...

    def concealed(self) -> Self:
        """Return the move as every seat but its player sees it."""
        return self


@dataclass(frozen=True, slots=True)
class Event:
    """Something that a move caused. Every viewer gets every event, some with fields withheld.

    `kind` and the field names are a stored format.
    """

    kind: ClassVar[str]
    # Set this on an event that shows a secret only for a moment, so that no view holds it after.
    is_a_glimpse: ClassVar[bool] = False
    seat: int | None

    def seen_by(self, viewer: int | None) -> Self:
        """Return the event without what is secret from the viewer."""
        return self


@dataclass(frozen=True, slots=True)
class MovePlayed(Event):
    """Opens the events of every move."""

    kind = "move_played"
    seat: int
    move: Move

    def seen_by(self, viewer: int | None) -> Self:
        move = self.move if viewer == self.seat else self.move.concealed()
        return self if move is self.move else type(self)(self.seat, move)


@dataclass(frozen=True, slots=True)
class Window:
    """A time in which to react. It always runs to its end, and silence plays the default."""

    seconds: float
    default: Move


@dataclass(frozen=True, slots=True)
class Turn:
    """The seats that must decide now, in the order in which their moves are then recorded.

    Each sees no choice of another until all have chosen. In a `window`, none sees even whether
    another has answered.
    """

    seats: tuple[int, ...]
    window: Window | None = None


@dataclass(frozen=True, slots=True)
class Knowledge:
    """All that one seat has seen of a running game."""

    seat: int
    seats: int
    options: Any
    view: Any
    # From the start of the game, as this seat saw them.
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class NoOptions:
    """This game has no options."""


OptionsT = TypeVar("OptionsT")
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT", bound=Move)
ViewT = TypeVar("ViewT")


@dataclass(frozen=True, slots=True)
class Step(Generic[StateT]):
    """A state, the events that led to it, and the dealer as they left it."""

    state: StateT
    events: tuple[Event, ...]
    dealer: Dealer


class Game(ABC, Generic[OptionsT, StateT, MoveT, ViewT]):
    """The rules of one game. A viewer is a seat index, or None for a spectator.

    Options and states are frozen dataclasses, and their field names are a stored format. A game
    in which seats take turns needs the abstract methods, `to_act`, `legal_moves` and `apply`. The
    other methods serve other kinds of game, as docs/kinds-of-game.md shows.
    """

    key: str
    name: str
    rules_version: int
    min_seats: int
    max_seats: int
    options_type: type[OptionsT] = NoOptions  # type: ignore[assignment]
    state_type: type[StateT]
    event_types: tuple[type[Event], ...]
    # An API is derived from these and the types above. With no secrets, the view is the state.
    view_type: type[ViewT]
    move_types: tuple[type[Move], ...]
    # Every name that a result may give as its `ending`.
    endings: tuple[str, ...] = ()
    # The rules that this game had under each lower `rules_version`. Tables and records that were
    # made under them go on using them.
    earlier_rules: tuple[Game[Any, Any, Any, Any], ...] = ()

    def check_setup(self, seats: int, options: OptionsT) -> None:
        """Raise InvalidSetupError unless the game can be played this way."""
        if not self.min_seats <= seats <= self.max_seats:
            raise InvalidSetupError(
                "seat_count",
                "{game} takes {low} to {high} seats, not {seats}",
                field="seats",
                game=self.name,
                low=self.min_seats,
                high=self.max_seats,
                seats=seats,
            )
        _check_bounds(options, "")

    @abstractmethod
    def start(self, seats: int, options: OptionsT, dealer: Dealer) -> Step[StateT]:
        """Deal a new game."""

    def to_act(self, state: StateT) -> int | None:
        """Return the seat that must decide alone, or None once the game is over."""
        return None

    def legal_moves(self, state: StateT) -> tuple[MoveT, ...]:
        """Return the choices of the seat to act, in the order in which to show them."""
        return ()

    @abstractmethod
    def parse_move(self, notation: str) -> MoveT:
        """Return the move that a text names, or raise MalformedMoveError."""

    def apply(self, state: StateT, move: MoveT, dealer: Dealer) -> Step[StateT]:
        """Play a move for the seat to act, or raise IllegalMoveError. MovePlayed comes first."""
        raise GameOverError

    @abstractmethod
    def view(self, state: StateT, viewer: int | None, *, reveal: bool = False) -> ViewT:
        """Return what the viewer may see, or with `reveal` what a finished table shows to all."""

    @abstractmethod
    def scores(self, state: StateT) -> tuple[int, ...]:
        """Return each seat's score now. It may be a secret until the table is finished."""

    @abstractmethod
    def result(self, state: StateT) -> Result | None:
        """Return how the game ended, or None while it goes on."""

    def resample(self, known: Knowledge, dealer: Dealer) -> StateT:
        """Deal a whole state that looks the same to a seat as the true one does.

        What the seat has not seen is filled in at random. This gives a game its searching bots and
        its check of secrecy. A game whose view is its state needs no more than this default.
        """
        if not isinstance(known.view, self.state_type):
            raise NotImplementedError(f"{self.name} has secrets, and cannot resample them")
        return known.view

    def seat_teams(self, seats: int, options: OptionsT) -> tuple[tuple[int, ...], ...] | None:
        """Return the seats of each team, or None if each plays for itself. Everyone sees them."""
        return None

    def seats_out(self, state: StateT) -> tuple[int, ...]:
        """Return the seats that will never decide again, whose players may leave unpunished."""
        return ()

    def at_once(self, state: StateT) -> Turn | None:
        """Return the turn if seats now choose at once or may react, and otherwise None.

        While it gives a turn, the next two methods replace `to_act`, `legal_moves` and `apply`.
        """
        return None

    def legal_moves_at_once(self, state: StateT, seat: int) -> tuple[MoveT, ...]:
        """Return the choices of one seat of that turn. In a window, the default is among them."""
        raise NotImplementedError(f"{self.name} has `at_once`, but no `legal_moves_at_once`")

    def apply_at_once(
        self, state: StateT, moves: Mapping[int, MoveT], dealer: Dealer
    ) -> Step[StateT]:
        """Play a legal move of each seat of that turn. Leave out MovePlayed, which is added."""
        raise NotImplementedError(f"{self.name} has `at_once`, but no `apply_at_once`")

    def next_parts(
        self, state: StateT, seat: int, chosen: tuple[str, ...]
    ) -> Mapping[str, int] | None:
        """Offer a seat's moves a step at a time, where there are too many to list.

        Return each part of a notation that may follow those `chosen`, with the number of legal
        moves that begin so. Return no parts if the move is whole, and the part "" beside others if
        it may end here or go on. Return None in a position whose moves are listed.
        """
        return None

    def random_legal_move(self, state: StateT, seat: int, dealer: Dealer) -> MoveT | None:
        """Return a move for bots to try, quicker or likelier than one found by `next_parts`."""
        return None

    @property
    def can_resample(self) -> bool:
        is_open = getattr(self, "view_type", None) is self.state_type
        return is_open or type(self).resample is not Game.resample


def _check_bounds(options: Any, path: str) -> None:
    """Refuse an option that is outside the `min` and `max` in its field's metadata."""
    for option in fields(options) if is_dataclass(options) else ():
        value, name = getattr(options, option.name), path + option.name
        _check_bounds(value, f"{name}.")
        low, high = option.metadata.get("min", -_MAX_INT), option.metadata.get("max", _MAX_INT)
        if (
            {"min", "max"} & option.metadata.keys()
            and value is not None
            and not low <= value <= high
        ):
            template = "that option must be from {low} to {high}, not {value}"
            raise InvalidSetupError(
                "option_range", template, field=name, low=low, high=high, value=value
            )


AnyGame = Game[Any, Any, Any, Any]


def sorted_by_notation(moves: Collection[MoveT]) -> tuple[MoveT, ...]:
    """Return the moves in the alphabetical order of their notation."""
    return tuple(sorted(moves, key=lambda move: move.notation))


def normalise_notation(notation: str) -> str:
    """Return a move's text without spaces and in lower case, since input ignores both."""
    return "".join(notation.split()).lower()
