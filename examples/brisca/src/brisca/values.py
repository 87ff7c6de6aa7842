"""The state, the view, the moves and the events."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from brisca.cards import Card, Suit
from sobremesa import Event, Move

Hands = tuple[tuple[Card, ...], ...]


@dataclass(frozen=True)
class Options:
    """The options of a table of Brisca."""

    exchange: bool = False
    """Let a seat that has won a trick exchange the seven or two of trumps for the face-up card."""


class State(NamedTuple):
    exchange: bool
    trumps: Suit
    hands: Hands
    # Drawn from the front. The last card lies face up.
    stock: tuple[Card, ...]
    lead: Card | None
    points: tuple[int, ...]
    tricks: tuple[int, ...]
    turn: int
    answers: tuple[Card, ...] = ()


class View(NamedTuple):
    """A position in Brisca, as the viewer may see it."""

    hand: tuple[Card, ...] | None
    """The viewer's cards. Null to a spectator."""
    lead: Card | None
    """The card that was led to this trick, if one has been."""
    answers: tuple[Card, ...]
    """The cards that were played to it since, in order."""
    trumps: Suit
    face_up: Card | None
    """The card under the stock, which is drawn last."""
    stock_count: int
    """How many cards are left to draw, the face-up one included."""
    points: tuple[int, ...]
    """Each seat's points, out of 120. Partners have the same."""
    tricks: tuple[int, ...]
    """How many tricks each seat has won, with its partner."""
    turn_seat: int


@dataclass(frozen=True)
class Play(Move):
    """Play a card from the hand."""

    card: Card

    @property
    def notation(self) -> str:
        return f"play:{self.card.suit}:{self.card.rank}"


@dataclass(frozen=True)
class Exchange(Move):
    """Exchange the seven or two of trumps for the face-up card, and then play."""

    @property
    def notation(self) -> str:
        return "exchange"


@dataclass(frozen=True)
class Drew(Event):
    """A seat was dealt its hand, or drew after a trick."""

    kind = "drew"
    cards: tuple[Card, ...] | None
    """Null to others."""

    def seen_by(self, viewer: int | None) -> Self:
        return self if viewer == self.seat else replace(self, cards=None)


@dataclass(frozen=True)
class TookFaceUp(Event):
    """A seat took the face-up card, in an exchange or as the last draw."""

    kind = "took_face_up"
    card: Card


@dataclass(frozen=True)
class TrickWon(Event):
    """A seat won a trick."""

    kind = "trick_won"
    points: int
    """What its cards are worth."""
