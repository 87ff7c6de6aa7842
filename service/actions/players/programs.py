"""A player's declaration that it is a program."""

from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.players.profiles import Profiles
from service.actions.seating.my_tables import MyTables
from service.model.catalogue import Catalogue
from service.model.errors import ServiceError, UserErrorCode
from service.model.players.player import Person
from service.runtime.committer import Committer
from service.store.daily.tries import TryStore
from service.store.players.player_store import PlayerStore
from service.store.redis.locks import Locks
from service.store.results.ratings import RatingStore
from service.tables.draft import Draft
from service.tables.play import absence


@dataclass(frozen=True)
class Programs:
    players: PlayerStore
    profiles: Profiles
    my_tables: MyTables
    ratings: RatingStore
    daily_tries: TryStore
    locks: Locks
    catalogue: Catalogue
    committer: Committer

    async def declare(self, caller: Caller) -> Person:
        """Mark the caller as a program, for good. A retry finishes what a failure cut short."""
        account = await caller.account()
        await self.profiles.charge_for_change(account.id)
        # Quick match holds the same lock while it seats the player.
        async with self.locks.held(account.id):
            if not account.person.is_program and await self._peoples_matches(account.id):
                raise ServiceError(UserErrorCode.NOT_ALLOWED, "programs.in_peoples_match")
            revision = await self.players.mark_as_program(account.id)
        caller.forget_account()
        person = await self.profiles.show_change(account.id, revision)

        def leave(draft: Draft) -> None:
            if draft.table.is_open and draft.table.has_member(account.id):
                absence.leave(draft, account)

        # A join may have landed since the check. None can now, as every table shows a program.
        for table_id in await self._peoples_matches(account.id):
            await self.committer.change(table_id, leave)
        # Last, because a rating job goes by what its table shows.
        for game in self.catalogue:
            await self.ratings.move_to_programs(game.key, account.id)
        await self.daily_tries.relist(account.id)
        return person

    async def _peoples_matches(self, player_id: str) -> list[str]:
        open_tables = await self.my_tables.open_tables(player_id)
        return [each.table.id for each in open_tables if each.table.is_peoples_match]
