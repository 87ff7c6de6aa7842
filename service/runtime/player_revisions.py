"""Makes sure that a change brings players to a table only as they are now."""

from service.model.errors import FaultCode, ServiceError, UserErrorCode, refused
from service.model.players.player import Person
from service.model.safety.bans import BannedError
from service.model.tables.table import Table
from service.store.players.revision_fences import FENCE_LIFETIME_MS, RevisionFences
from service.tables.draft import Draft
from service.tables.refusals import require_welcome
from service.tables.seating import kept_seats


async def check_added_players(
    fences: RevisionFences, before: Table | None, draft: Draft, expires_at: int | None
) -> dict[str, int]:
    """Bring the players whom the draft adds up to date, and return each one's revision.

    A seat that would be kept for an erased or banned player is freed, and seating one is refused.
    """
    table = draft.table
    if before and table.seats is before.seats:
        return {}
    revisions = {}
    for player_id in _kept_for(table) - _kept_for(before):
        # A kept seat is in no other list, so the note lasts as long as the table.
        assert expires_at, "only a waiting table keeps a seat, and it has a lifetime"
        noted = await fences.note(player_id, table.id, expires_at)
        if noted is None or noted.is_closed or noted.is_banned:
            kept_seats.decline(draft, player_id)
            if draft.table.setup.has_metadata_by(player_id):
                draft.update(setup=draft.table.setup.without_metadata())
        else:
            require_welcome(table, noted.person)
            kept_seats.show_as(draft, noted.person)
            revisions[player_id] = noted.revision
    seated = {player_id for _, player_id in _sitters(table) - _sitters(before)}
    if before is None and table.host:
        seated.add(table.host.id)
    for player_id in seated:
        noted = await fences.note(player_id, table.id, draft.now + FENCE_LIFETIME_MS)
        if noted is None:
            raise refused(FaultCode.UNAUTHENTICATED, "token_invalid")
        if noted.is_banned:
            raise BannedError
        if noted.is_closed:
            raise ServiceError(UserErrorCode.NOT_ALLOWED, "accounts.being_erased")
        require_welcome(table, noted.person)
        _show_as(draft, noted.person)
        revisions[player_id] = noted.revision
    return revisions


def _kept_for(table: Table | None) -> set[str]:
    return {seat.reserved_for for seat in table.seats if seat.reserved_for} if table else set()


def _sitters(table: Table | None) -> set[tuple[int, str]]:
    seats = table.seats if table else ()
    return {(index, seat.person.id) for index, seat in enumerate(seats) if seat.person}


def _show_as(draft: Draft, person: Person) -> None:
    for index, player_id in _sitters(draft.table):
        if player_id == person.id:
            draft.update_seat(index, person=person)
    if draft.table.is_host(person.id):
        draft.update(host=person)
