"""Erasing the guests who have lapsed, and finishing erasures that were cut off."""

from dataclasses import dataclass

from service.actions.players.profiles import Profiles
from service.store.players.lapses import LapseStore


@dataclass(frozen=True)
class Lapsing:
    lapses: LapseStore
    profiles: Profiles

    async def step(self) -> bool:
        """Look at one player who is due. Return False if nobody is."""
        player_id = await self.lapses.claim()
        if player_id is None:
            return False
        if left_ms := await self.lapses.time_left(player_id):
            await self.lapses.look_in(player_id, left_ms)
        elif not await self.profiles.erase_player(player_id):
            await self.profiles.players.unlist(player_id)
        return True
