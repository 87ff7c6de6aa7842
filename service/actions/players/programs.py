"""A player's declaration that it is a program."""

from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.players.profiles import Profiles
from service.actions.seating.my_tables import MyTables
from service.model.catalogue import Catalogue
from service.model.errors import ServiceError, UserErrorCode
from service.model.players.player import Person
from service.store.players.player_store import PlayerStore
from service.store.redis.locks import Locks
from service.store.results.ratings import RatingStore


@dataclass(frozen=True)
class Programs:
    players: PlayerStore
    profiles: Profiles
    my_tables: MyTables
    ratings: RatingStore
    locks: Locks
    catalogue: Catalogue

    async def declare(self, caller: Caller) -> Person:
        """Mark the caller as a program, for good. A retry finishes what a failure cut short."""
        account = await caller.account()
        await self.profiles.charge_for_change(account.id)
        # Quick match holds the same lock while it seats the player.
        async with self.locks.held(account.id):
            if not account.person.is_program and await self._is_in_peoples_match(account.id):
                raise ServiceError(UserErrorCode.NOT_ALLOWED, "programs.in_peoples_match")
            revision = await self.players.mark_as_program(account.id)
        caller.forget_account()
        person = await self.profiles.show_change(account.id, revision)
        # Last, because a rating job goes by what its table shows.
        for game in self.catalogue:
            await self.ratings.move_to_programs(game.key, account.id)
        return person

    async def _is_in_peoples_match(self, player_id: str) -> bool:
        open_tables = await self.my_tables.open_tables(player_id)
        return any(snapshot.table.is_peoples_match for snapshot in open_tables)
