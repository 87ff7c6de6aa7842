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
            (stored,) = await self.ratings.read(game.key, [player_id])
            if stored:
                rating = stored.value
                fields = msgspec.to_builtins(rating)
                exported.append({"game": game.key, "rating": rating.points, **fields})
        return exported

    async def erase(self, player_id: str) -> None:
        for game in self.catalogue:
            await self.ratings.erase(game.key, player_id)
