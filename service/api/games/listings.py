"""What the service offers: its games, bots and emotes, in the viewer's language."""

from typing import Self

import strawberry

from ai.levels import THINK_MS
from engine.sides import teams_of
from service.api.coach.strengths import BotStrength, strengths_near
from service.api.declare import GRAPHQL_ONLY, computed, field
from service.api.enums import Emote, Level
from service.api.games.game_api import GameOption
from service.api.games.game_types import GameKind
from service.i18n import Translator
from service.model.catalogue import Catalogue, HostedGame


@strawberry.type(description="A game that the service hosts.")
class Game:
    id: strawberry.ID = field("Never changes.")
    kind: GameKind = field("What to pass wherever a game is asked for.")
    name: str = field("Its title.")
    min_seats: int = field("The fewest seats; 1 if it can be played solo.")
    max_seats: int = field("The most seats.")
    translator: strawberry.Private[Translator]
    hosted: strawberry.Private[HostedGame]

    @classmethod
    def of(cls, game: HostedGame, translator: Translator) -> Self:
        key, rules = game.key, game.rules
        return cls(
            id=strawberry.ID(f"game:{key}"),
            kind=GameKind(key),
            name=rules.name,
            min_seats=rules.min_seats,
            max_seats=rules.max_seats,
            translator=translator,
            hosted=game,
        )

    @computed("A sentence about it, in the viewer's language.")
    def summary(self) -> str:
        return self.translator.text(f"{self.kind}.summary")

    @computed(
        "Its rules as Markdown, in the viewer's language.", metadata={**GRAPHQL_ONLY, "cost": 200}
    )
    def rules(self) -> str:
        return self.translator.text(f"{self.kind}_rules")

    @computed(
        "The options that its tables may be made with.", metadata={**GRAPHQL_ONLY, "cost": 50}
    )
    def options(self) -> list[GameOption]:
        return list(self.hosted.api.describe_options(self.translator))

    @computed(
        "For each number of seats from `minSeats` up, how many partners the first seat has with "
        "the usual options.",
        metadata=GRAPHQL_ONLY,
    )
    def partner_counts(self) -> list[int]:
        rules = self.hosted.rules
        counts = range(self.min_seats, self.max_seats + 1)
        line_ups = (teams_of(rules, seats, rules.options_type()) for seats in counts)
        return [next(len(team) for team in teams if 0 in team) - 1 for teams in line_ups]


@strawberry.type(description="A level of bot.")
class BotProfile:
    level: Level = field("What to pass wherever a level is asked for.")
    name: str = field("Its name in the viewer's language.")
    description: str = field("How it plays, in the viewer's language.")
    think_ms: int = field("How long it searches for a move; 0 if it does not search.")
    strengths: list[BotStrength] = field("The strengths whose nearest level it is, weakest first.")


@strawberry.type(description="Something that a player can say at a table.")
class EmotePhrase:
    emote: Emote = field("What to send.")
    text: str = field("The words, in the viewer's language.")
    symbol: str = field("An emoji for it.")

    @classmethod
    def of(cls, emote: Emote, translator: Translator) -> Self:
        return cls(
            emote=emote,
            text=translator.text(f"tables.emotes.{emote}"),
            symbol=translator.text(f"tables.emote_symbols.{emote}"),
        )


def all_games(catalogue: Catalogue, translator: Translator) -> list[Game]:
    return [Game.of(game, translator) for game in catalogue]


def all_bots(catalogue: Catalogue, translator: Translator) -> list[BotProfile]:
    return [
        BotProfile(
            level=level,
            name=translator.text(f"tables.levels.{level}"),
            description=translator.text(f"tables.level_descriptions.{level}"),
            think_ms=THINK_MS[level],
            strengths=strengths_near(level, catalogue),
        )
        for level in Level
    ]


def all_emotes(translator: Translator) -> list[EmotePhrase]:
    return [EmotePhrase.of(emote, translator) for emote in Emote]
