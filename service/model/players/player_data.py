"""What a store must offer if it holds anything about a player."""

from typing import Protocol


class PlayerData(Protocol):
    """One kind of data about players. `Service.player_data` lists every kind by its name."""

    async def export(self, player_id: str) -> object:
        """Return all that is held about the player, as a value that msgspec can write as JSON.

        The player reads it, so its names are in camel case and it holds nobody else's secrets.
        """

    async def erase(self, player_id: str) -> None:
        """Remove all of it, or raise. It runs again when an erasure is retried.

        By now the player's account is closed and their tables no longer show them. Their own keys
        go afterwards.
        """
