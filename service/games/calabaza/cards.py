"""Calabaza's cards. The engine's values stand in for the object type."""

import strawberry

from engine.calabaza.cards import CardKind, Direction, Pumpkin
from service.api.declare import field, publish_enum

publish_enum(
    Pumpkin,
    "CalabazaPumpkin",
    "A type of pumpkin. It also names the adventurer whose shield bears it.",
    **{pumpkin.name: f"The {pumpkin} pumpkin." for pumpkin in Pumpkin},
)
publish_enum(
    CardKind,
    "CalabazaCardKind",
    "A kind of card.",
    PUMPKIN="A pumpkin. Holding all five types wins.",
    MONSTER="Goes round the table to eat one pumpkin of its type.",
    ALARM="Costs the seat that reveals it a face-up pumpkin of its shield's type.",
    JACK="Jack's pumpkin, an item that sends a monster away. It does not count as a pumpkin.",
    SPRAYER="The anti-bug sprayer, an item that turns a monster round.",
    CAT="The wild cat, an item that picks one of the top three cards.",
    SACK="An item that hides one pumpkin from monsters and alarms.",
    SWAPPER="The sack-swapper, which passes the filled sacks round.",
    DOCTOR="Dr. Tomatenstein, who takes all items but filled sacks and reshuffles the deck.",
)
publish_enum(
    Direction,
    "CalabazaDirection",
    "A way round the table.",
    CLOCKWISE="Up through the seat indexes, wrapping.",
    COUNTERCLOCKWISE="Down through the seat indexes, wrapping.",
)


@strawberry.type(description="A card.")
class CalabazaCard:
    kind: CardKind = field("What it is.")
    pumpkin: Pumpkin | None = field("The type of a pumpkin, or the type that a monster wants.")
    direction: Direction | None = field("The arrow of a monster or a sack-swapper.")
