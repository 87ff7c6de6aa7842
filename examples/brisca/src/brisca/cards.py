"""The Spanish deck of forty cards."""

from enum import StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    """A suit of the Spanish deck."""

    COINS = "coins"
    CUPS = "cups"
    SWORDS = "swords"
    CLUBS = "clubs"


class Rank(StrEnum):
    """A card's rank, weakest first."""

    TWO = "two"
    FOUR = "four"
    FIVE = "five"
    SIX = "six"
    SEVEN = "seven"
    JACK = "jack"
    KNIGHT = "knight"
    KING = "king"
    THREE = "three"
    ACE = "ace"


class Card(NamedTuple):
    """A card."""

    suit: Suit
    rank: Rank


DECK = tuple(Card(suit, rank) for suit in Suit for rank in Rank)
# By the number of seats. Three leave out a two, so that all play as many cards.
DECKS = {2: DECK, 3: DECK[1:], 4: DECK}
POINTS = {Rank.ACE: 11, Rank.THREE: 10, Rank.KING: 4, Rank.KNIGHT: 3, Rank.JACK: 2}
_STRENGTH = {rank: place for place, rank in enumerate(Rank)}


def beats(answer: Card, lead: Card, trumps: Suit) -> bool:
    if answer.suit is lead.suit:
        return _STRENGTH[answer.rank] > _STRENGTH[lead.rank]
    return answer.suit is trumps


def can_replace(card: Card, turned_up: Card) -> bool:
    """Tell whether a card may be exchanged for the one that shows the trumps."""
    is_high = _STRENGTH[turned_up.rank] > _STRENGTH[Rank.SEVEN]
    wanted = Rank.SEVEN if is_high else Rank.TWO
    return card == Card(turned_up.suit, wanted) and card != turned_up
