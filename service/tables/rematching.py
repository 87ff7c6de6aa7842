"""A rematch: one new table for a finished game's company."""

from contextlib import suppress

from msgspec.structs import replace

from service.caller import Caller
from service.core import Service
from service.errors import ServiceError, UserErrorCode, refused
from service.model import log
from service.model.table import Snapshot, Status, Table
from service.store.rates import Action
from service.tables import joining
from service.tables.draft import Draft
from service.tables.opening import new_table, open_table
from service.tables.reading import load_visible
from service.tables.refusals import wrong_status

# Each offer is pushed to the others' phones, and they cannot turn it off.
MAX_OFFERS = 5


async def rematch(caller: Caller, table_id: str) -> Snapshot:
    """Each who asks takes their old seat at one new table, which starts when all have."""
    service, account = caller.service, await caller.account()
    old = (await load_visible(caller, table_id)).table
    is_all_bots = not any(seat.is_human for seat in old.seats)
    if old.seat_of(account.id) is None and not (old.is_host(account.id) and is_all_bots):
        raise refused(UserErrorCode.NOT_ALLOWED, "not_seated")
    if old.status is not Status.FINISHED:
        raise wrong_status(old)
    await service.rates.spend(Action.TABLE, account.id)
    rematch_id = old.rematch_id
    offered = await service.tables.load(rematch_id)
    if offered and offered.table.status is Status.ABANDONED and offered.table.state is None:
        # An offer that came to nothing may be made anew.
        if old.rematch_offers >= MAX_OFFERS:
            raise refused(UserErrorCode.LIMIT_REACHED, "too_many_rematch_offers", most=MAX_OFFERS)
        rematch_id = offered.table.rematch_id
        offered = await service.tables.load(rematch_id)
    created = None
    if offered is None:
        # A rematch waits for its company; the host may still start it with bots.
        setup = replace(old.setup, fill_after_seconds=None)
        table = await new_table(service, rematch_id, old.game, setup, old.options)
        created = await open_table(service, account, table, company=old.seats)

    def offer(draft: Draft) -> None:
        offers = draft.table.rematch_offers
        is_news = not offers or rematch_id != old.rematch_id
        if is_news and draft.table.rematch_id == old.rematch_id:
            draft.update(rematch_offers=offers + 1, rematch_id=rematch_id)
            draft.emit(log.RematchOffered(draft.table.seat_of(account.id)))

    await service.committer.change(old.id, offer)
    if created:
        await _tell_company(service, old, account.id)
    if created or is_all_bots:
        return created or await load_visible(caller, rematch_id)
    return await joining.take_seat(service, account, rematch_id)


async def _tell_company(service: Service, old: Table, asker_id: str) -> None:
    """Their streams of all their tables let go of this one when it ended."""
    for seat in old.seats:
        if seat.present_id and seat.present_id != asker_id:
            with suppress(ServiceError):
                await service.memberships.announce(seat.present_id, old.id)
