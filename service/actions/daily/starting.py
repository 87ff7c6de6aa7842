"""Opening a player's one try at the day's deal."""

from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.safety.storage import NOTE_BYTES, REVIEW_BYTES, TABLE_BYTES, claim_storage
from service.actions.seating.opening import Opening
from service.model import ids
from service.model.daily import Try, TryStatus, day_of
from service.model.tables.table import Snapshot
from service.store.daily.deals import DealStore
from service.store.daily.tries import TryStore
from service.store.redis.clock import Clock
from service.store.redis.codec import UnknownRecordError
from service.store.safety.rates import Rate
from service.tables.daily import tries


@dataclass(frozen=True)
class DailyStarting:
    deals: DealStore
    tries: TryStore
    opening: Opening
    clock: Clock

    async def start(self, caller: Caller, game_key: str) -> Snapshot:
        """Return the table of the caller's try at today's deal, opening it if they have none.

        Its id follows from the player and the day, so that there can only ever be one.
        """
        account, day = await caller.account(), day_of(self.clock.now())
        table_id = ids.new_table_id(account.derive("daily", f"{game_key}:{day}"))
        snapshot = await self.opening.reader.find_visible(caller, table_id)
        snapshot = snapshot or await self._open(caller, game_key, day, table_id)
        await self.tries.save(account.id, Try(game_key, day, table_id, TryStatus.PLAYING))
        return snapshot

    async def _open(self, caller: Caller, game_key: str, day: int, table_id: str) -> Snapshot:
        account, opening = await caller.account(), self.opening
        await opening.rates.spend(Rate.TABLE, account.id)
        await opening.pauses.require_open(game_key, caller.translator)
        await claim_storage(opening.rates, caller, TABLE_BYTES + REVIEW_BYTES + NOTE_BYTES)
        deal = await self.deals.settle(game_key, day, tries.new_deal(opening.catalogue[game_key]))
        # A day is played under one version of the rules, even if an upgrade comes during it.
        game = opening.catalogue.find(game_key, deal.rules_version)
        if game is None:
            raise UnknownRecordError
        table = await opening.new_table(
            table_id, game, tries.setup_for(deal), game.rules.options_type(), deal.seed
        )
        await opening.my_tables.admit(account.id, table_id)
        created = await opening.committer.create(
            tries.first_draft(table, day, account.person), None
        )
        return created or await opening.reader.load_visible(caller, table_id)
