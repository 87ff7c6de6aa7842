"""The state, the view, the moves and the events."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from sobremesa import Event, Move

# A number for each seat, or None for one that has none.
Numbers = tuple[int | None, ...]


class State(NamedTuple):
    # The seats that are still in, in this round's order of guessing.
    order: tuple[int, ...]
    fists: Numbers
    guesses: Numbers
    last_fists: Numbers


class View(NamedTuple):
    """A position in Los Chinos, as the viewer may see it."""

    coins: int | None
    """What the viewer's fist holds, once all have chosen."""
    playing_seats: tuple[int, ...]
    """The seats that are still in, in this round's order of guessing."""
    are_fists_closed: bool
    guesses: Numbers
    """Each seat's guess in this round."""
    last_fists: Numbers
    """Each seat's coins in the round before."""


@dataclass(frozen=True)
class Hide(Move):
    """Close a fist on some coins."""

    coins: int | None
    """Null to others."""

    @property
    def notation(self) -> str:
        return "hide" if self.coins is None else f"hide:{self.coins}"

    def concealed(self) -> Self:
        return type(self)(None)


@dataclass(frozen=True)
class Guess(Move):
    """Guess the coins in all the fists together."""

    total: int

    @property
    def notation(self) -> str:
        return f"guess:{self.total}"


@dataclass(frozen=True)
class GuessedRight(Event):
    """The fists were opened, and a seat that had guessed right drops out."""

    kind = "guessed_right"
    total: int


@dataclass(frozen=True)
class Missed(Event):
    """The fists were opened, and nobody had guessed right."""

    kind = "missed"
    total: int
