"""The other players in a player's life: recent opponents, and those whom they have blocked."""

from dataclasses import dataclass
from typing import NamedTuple

from service.actions.caller import Caller
from service.actions.safety.storage import NOTE_BYTES, spend_storage
from service.actions.seating.my_tables import MyTables
from service.model import ids
from service.model.errors import invalid, no_such_player
from service.model.paging import Page, check_list_size
from service.model.players.player import Person
from service.model.settings import Settings
from service.model.tables.table import Status
from service.runtime.committer import Committer
from service.store.players.player_store import PlayerStore
from service.store.safety.blocks import BlockStore
from service.store.safety.opponents import OpponentStore
from service.store.safety.rates import Rate, RateLimiter
from service.tables.draft import Draft
from service.tables.seating import kept_seats


class Contact(NamedTuple):
    person: Person
    # When they were blocked, or when the latest game with them ended.
    at: int


@dataclass(frozen=True)
class Contacts:
    players: PlayerStore
    blocks: BlockStore
    opponents: OpponentStore
    my_tables: MyTables
    committer: Committer
    rates: RateLimiter
    settings: Settings

    async def block(self, caller: Caller, player_id: str) -> None:
        """Block a player, and free any seat that one of the two keeps for the other."""
        account = await caller.account()
        if player_id == account.id:
            raise invalid("playerId", "not_yourself")
        if not ids.is_player_id(player_id):
            raise no_such_player()
        await self.rates.spend(Rate.PROFILE_CHANGE, account.id)
        await spend_storage(self.rates, caller, account.id, NOTE_BYTES)
        await self.blocks.add(account.id, player_id)

        def part(draft: Draft) -> None:
            if draft.table.is_host(player_id):
                kept_seats.decline(draft, account.id)
            elif draft.table.is_host(account.id):
                kept_seats.withdraw(draft, player_id)

        for snapshot in await self.my_tables.open_tables(account.id):
            if snapshot.table.status is Status.WAITING:
                await self.committer.change(snapshot.table.id, part, guess=snapshot)

    async def unblock(self, caller: Caller, player_id: str) -> None:
        account = await caller.account()
        if not ids.is_player_id(player_id):
            raise no_such_player()
        await self.blocks.remove(account.id, player_id)

    async def blocked(self, caller: Caller, first: int, after: str | None) -> Page[Contact]:
        """Return a page of those whom the caller has blocked, the latest first."""
        account = await caller.account()
        check_list_size(self.settings, first)
        page = await self.blocks.page(account.id, first, after)
        contacts = await self._named(page.items)
        for expired in dict(page.items).keys() - {contact.person.id for contact in contacts}:
            await self.blocks.drop_unless_held(account.id, expired)
        return Page(contacts, page.next_cursor)

    async def recent_opponents(
        self, caller: Caller, first: int, after: str | None
    ) -> Page[Contact]:
        """Return a page of those whom the caller has lately played and has not blocked."""
        account = await caller.account()
        check_list_size(self.settings, first)
        page = await self.opponents.page(account.id, first, after)
        # Those who blocked the caller stay, or their absence would tell.
        blocked = await self.blocks.made_among(account.id, dict(page.items))
        shown = [(other, at) for other, at in page.items if other not in blocked]
        return Page(await self._named(shown), page.next_cursor)

    async def _named(self, listed: list[tuple[str, int]]) -> list[Contact]:
        people = await self.players.find_many(player_id for player_id, _ in listed)
        return [
            Contact(person, at) for person, (_, at) in zip(people, listed, strict=True) if person
        ]
