"""Renaming and deleting a player, at all their tables too."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from service.actions.caller import Caller
from service.actions.players.player_tables import PlayerTables
from service.actions.safety.storage import MOVE_BYTES, spend_storage
from service.model import ids
from service.model.errors import FaultCode, ServiceError, UserErrorCode, no_such_player
from service.model.players.names import NamePolicy
from service.model.players.player import Account, Person
from service.model.players.player_data import PlayerData
from service.model.requests import request_key
from service.runtime.announcer import Announcer
from service.runtime.subscribers import Subscribers
from service.store.players.erasures import ErasureStore
from service.store.players.identities import IdentityStore
from service.store.players.player_store import PlayerStore
from service.store.safety.bans import BanStore
from service.store.safety.holds import HoldStore
from service.store.safety.rates import Rate, RateLimiter
from service.tables.draft import Draft
from service.tables.players.renaming import erase_person, replace_person

logger = logging.getLogger(__name__)

_TABLES_PER_RATE_UNIT = 100


@dataclass(frozen=True)
class Profiles:
    players: PlayerStore
    tables: PlayerTables
    identities: IdentityStore
    bans: BanStore
    holds: HoldStore
    rates: RateLimiter
    subscribers: Subscribers
    player_data: Mapping[str, PlayerData]
    names: NamePolicy
    announcer: Announcer
    erasures: ErasureStore

    async def rename(self, caller: Caller, name: str, request_id: str | None = None) -> Person:
        account = await caller.account()
        name = self.names.chosen_by_player(name)
        request = request_key(account, f"rename to {name}", request_id)
        if request and await self.players.recall(request):
            return account.person
        await self.charge_for_change(account.id)
        # It adds an event to each of the player's tables.
        listed = await self.tables.memberships.count(account.id, "tables")
        await spend_storage(self.rates, caller, account.id, listed * MOVE_BYTES)
        revision = await self.players.rename(account.id, name)
        await self.show_change(account.id, revision, is_repeatable=True)
        caller.forget_account()
        if request:
            await self.players.remember(request, "done")
        return replace(account.person, name=name)

    async def rename_player(self, player_id: str, name: str) -> Person:
        """Give a player a name on the operator's word, or refuse with NOT_FOUND."""
        name = self.names.set_by_backend(name)
        if not ids.is_player_id(player_id):
            raise no_such_player()
        return await self.show_change(player_id, await self.players.rename(player_id, name))

    async def delete_my_data(self, caller: Caller) -> None:
        """Erase the caller. If they are gone already it succeeds, so a retry is safe."""
        player_id = ids.player_id_in(caller.token or "")
        if player_id and await self.players.find(player_id) is None:
            return
        await self.erase_player((await caller.account()).id)
        caller.forget_account()

    async def erase_player(self, player_id: str) -> bool:
        """Take a player away from every table, and erase all that is held about them.

        Return False if there is no such player. Their account is closed first, so that nothing new
        comes to name it, and goes last, so that a retry after a failure can finish the job.
        """
        account = await self.players.find_account(player_id)
        revision = await self.players.close(player_id) if account else None
        if account is None or revision is None:
            return False
        mark = ids.erasure_mark(account.id)
        await self.erasures.note(mark)
        # The log outlives a Redis that is lost, and a restore needs these marks.
        logger.info("Erasing a player", extra={"erased": mark})
        if missed := await self._erase_at_tables(account, revision):
            raise _incomplete("erasure_incomplete", missed)
        await self.holds.before_erasing(account.id)
        for kind in self.player_data.values():
            await kind.erase(account.id)
        await self.identities.release_all(
            account.id, await self.bans.left_after_erasure(account.id)
        )
        await self.announcer.player_erased(account.id)
        await self.players.delete(account.id)
        # Only now can the private server clear its files of the name.
        await self.erasures.note(mark)
        self.subscribers.recheck(account.id)
        return True

    async def charge_for_change(self, player_id: str) -> None:
        """Spend the player's rate for a change that must be carried to all their tables."""
        cost = 1 + await self.tables.memberships.count(player_id, "tables") // _TABLES_PER_RATE_UNIT
        await self.rates.spend(Rate.PROFILE_CHANGE, player_id, cost)

    async def show_change(
        self, player_id: str, revision: int | None, *, is_repeatable: bool = False
    ) -> Person:
        """Show a player as they are now at all their tables, and return them.

        `revision` is the one that the change made, or None if the store refused the change.
        """
        person = await self.players.find(player_id)
        if person is None:
            raise no_such_player()
        if revision is None:
            raise ServiceError(UserErrorCode.NOT_ALLOWED, "accounts.being_erased")
        while True:
            show = partial(
                replace_person, player_id=player_id, person=person, by_player=is_repeatable
            )
            missed = await self.tables.edit_all(player_id, revision, show)
            # A later change may have reached some tables before this one did.
            latest = await self.players.find(player_id)
            if latest is None or latest == person:
                break
            person = latest
        # A moderator must learn that the old name is still on show. At a damaged table it is not.
        if missed.unknown and not is_repeatable:
            raise _incomplete("rename_incomplete", missed.unknown)
        return person

    async def _erase_at_tables(self, account: Account, revision: int) -> int:
        """Take the player out of every table, and return how many could not be changed."""
        rematch_ids = set()

        def erase(draft: Draft) -> None:
            if draft.table.rematch_offers:
                rematch_ids.add(draft.table.rematch_id)
            erase_person(draft, account)

        missed = await self.tables.edit_all(account.id, revision, erase)
        # Release 1.0 kept seats at a rematch without noting them with their players.
        return missed.total or (await self.tables.edit_each(list(rematch_ids), erase)).total


def _incomplete(key: str, count: int) -> ServiceError:
    return ServiceError(
        FaultCode.UNAVAILABLE, f"accounts.{key}", retry_after_seconds=5, count=count
    )
