"""Calabaza's options, going in and coming out."""

from dataclasses import fields
from typing import Any

import strawberry

from engine.calabaza.cards import Pumpkin
from engine.calabaza.options import DeckOptions, Options
from service.api.declare import field

_OPEN_SACKS = "Show everyone what is in every sack, so that nobody has to remember."


def _optional(description: str) -> Any:
    return field(description, default=strawberry.UNSET)


@strawberry.input(
    description="Counts of cards. One that is left out keeps its usual value for the number of "
    "seats. The ten monsters and the Doctor are always there."
)
class CalabazaDeckInput:
    pumpkins_per_type: int | None = _optional("Pumpkins of each of the five types, from 1 to 10.")
    alarms: int | None = _optional("Alarms, from 0 to 10.")
    jacks: int | None = _optional("Jack's pumpkins, from 0 to 10.")
    sprayers: int | None = _optional("Anti-bug sprayers, from 0 to 10.")
    cats: int | None = _optional("Wild cats, from 0 to 10.")
    sacks: int | None = _optional("Sacks, from 0 to 10.")
    swappers: int | None = _optional("Sack-swappers, from 0 to 10.")


@strawberry.input(description="The options of a table of La Caza de la Calabaza.")
class CalabazaOptionsInput:
    open_sacks: bool = field(_OPEN_SACKS, default=False)
    adventurer: Pumpkin | None = _optional("Solo only. Random if left out.")
    deck: CalabazaDeckInput | None = _optional("Not in solo.")


@strawberry.type(description="The cards in play, besides the ten monsters and the Doctor.")
class CalabazaDeck:
    pumpkins_per_type: int = field("Pumpkins of each of the five types.")
    alarms: int = field("Alarms.")
    jacks: int = field("Jack's pumpkins.")
    sprayers: int = field("Anti-bug sprayers.")
    cats: int = field("Wild cats.")
    sacks: int = field("Sacks.")
    swappers: int = field("Sack-swappers.")


@strawberry.type(description="The options that a table of La Caza de la Calabaza plays with.")
class CalabazaOptions:
    open_sacks: bool = field(_OPEN_SACKS)
    adventurer: Pumpkin | None = field("The one that a solo player chose; null if dealt at random.")
    deck: CalabazaDeck = field("The deck in play, with the usual counts filled in.")


def to_engine(given: CalabazaOptionsInput) -> Options:
    deck = _deck_to_engine(given.deck) if given.deck else None
    return Options(given.open_sacks, given.adventurer or None, deck)


def _deck_to_engine(given: CalabazaDeckInput) -> DeckOptions:
    counts = (getattr(given, count.name) for count in fields(DeckOptions))
    return DeckOptions(*(None if count is strawberry.UNSET else count for count in counts))
