"""What an operator gives to stop new tables."""

import strawberry

from service.api.declare import field, optional
from service.api.games.game_types import GameKind


@strawberry.input(description="A reason in one language.")
class TranslatedReasonInput:
    language: str = field("One of the service's language tags.")
    reason: str = field("Up to 200 characters.")


@strawberry.input(description="Which new tables to stop, and why.")
class PauseInput:
    game: GameKind | None = optional("Every game if left out.")
    reason: str | None = optional("Up to 200 characters, which players are shown.")
    translations: list[TranslatedReasonInput] | None = optional("The reason in other languages.")
