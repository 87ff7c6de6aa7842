"""A player's ratings in all games, for export and erasure."""

from dataclasses import dataclass

import msgspec

from service.model.catalogue import Catalogue
from service.store.results.ratings import RatingStore


@dataclass(frozen=True)
class RatingData:
    ratings: RatingStore
    catalogue: Catalogue

    async def export(self, player_id: str) -> object:
        exported = []
        for game in self.catalogue:
            for season, stored in (await self.ratings.read_all(game.key, player_id)).items():
                if stored:
                    entry = {"game": game.key, "rating": stored.value.points}
                    exported.append(entry | {"season": season} | msgspec.to_builtins(stored.value))
        return exported

    async def erase(self, player_id: str) -> None:
        for game in self.catalogue:
            await self.ratings.erase(game.key, player_id)
