"""The bots' strengths, and their measured ratings."""

import strawberry

from ai.levels import STRENGTHS, Level, nearest_level
from ai.ratings import ratings_of
from service.api.declare import field
from service.api.games.game_types import GameKind
from service.model.catalogue import Catalogue


@strawberry.type(description="How one strength did in a round robin of two-seat games.")
class BotRating:
    game: GameKind = field("The game.")
    rating: int = field("Elo, with strength 1 at 1000. It is not on the players' scale.")
    low: int = field("The lower end of its 95% interval.")
    high: int = field("The upper end of its 95% interval.")
    games: int = field("How many games this strength played.")


@strawberry.type(description="A step on the scale of bots from 1 to 10.")
class BotStrength:
    strength: int = field("What to pass wherever a strength is asked for.")
    ratings: list[BotRating] = field("One for each hosted game in which it has been measured.")


def strengths_near(level: Level, catalogue: Catalogue) -> list[BotStrength]:
    return [
        BotStrength(
            strength=strength,
            ratings=[
                BotRating(game=GameKind(game.key), **measured._asdict())
                for game in catalogue
                if (measured := ratings_of(game.key).get(strength))
            ],
        )
        for strength in STRENGTHS
        if nearest_level(strength) is level
    ]
