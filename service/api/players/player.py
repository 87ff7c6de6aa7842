"""Players and their ratings."""

from typing import Self

import strawberry

from service.actions.results.rankings import Ranking, Rankings
from service.api.declare import field
from service.api.games.game_types import GameKind
from service.model.players.player import Person

IS_PROGRAM = "Whether the player has declared that software makes its moves. Mark it by its name."


@strawberry.type(description="Someone who plays: a person, or a program.")
class Player:
    id: strawberry.ID = field("Never changes.")
    name: str = field("Chosen by the player, and not unique. Show it as text, never as markup.")
    is_program: bool = field(IS_PROGRAM)

    @classmethod
    def of(cls, person: Person) -> Self:
        return cls(id=strawberry.ID(person.id), name=person.name, is_program=person.is_program)


def player_or_none(person: Person | None) -> Player | None:
    return Player.of(person) if person else None


@strawberry.type(description="How a player has done at one game's rated tables.")
class PlayerRating:
    player: Player = field("Whose rating it is.")
    game: GameKind = field("The game.")
    rank: int = field("The place on their leaderboard, from 1; equals share a rank.")
    rating: int = field("A cautious estimate of skill. A newcomer has 1000.")
    games: int = field("Rated games finished.")
    wins: int = field("Rated games won, alone or jointly. A draw is no win.")
    provisional: bool = field("Whether it still rests on too few played games or opponents.")

    @classmethod
    def of(cls, ranking: Ranking) -> Self:
        rating = ranking.rating
        return cls(
            player=Player.of(ranking.person),
            game=GameKind(ranking.game),
            rank=ranking.rank,
            rating=rating.points,
            games=rating.games,
            wins=rating.wins,
            provisional=not rating.established,
        )


@strawberry.type(description="A player's results at rated tables.")
class PlayerRecord:
    player: Player = field("Whose record it is.")
    ratings: list[PlayerRating] = field(
        "One for each game in which they have a rating. None while they are banned."
    )

    @classmethod
    async def find(cls, rankings: Rankings, player_id: str) -> Self | None:
        found = await rankings.of_player(player_id)
        if found is None:
            return None
        person, places = found
        return cls(player=Player.of(person), ratings=list(map(PlayerRating.of, places)))
