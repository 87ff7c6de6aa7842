"""Showing a renamed or erased player as they are now."""

from service.model.players.player import Account, Person
from service.model.tables import log
from service.tables.draft import MAX_REPEATABLE_CHANGES, Draft
from service.tables.play import absence
from service.tables.seating import kept_seats


def erase_person(draft: Draft, account: Account) -> None:
    """Make the player leave the table if it is open, and take their name and id off it."""
    if draft.table.is_open and draft.table.has_member(account.id):
        absence.leave(draft, account)
    replace_person(draft, account.id, None)


def replace_person(
    draft: Draft, player_id: str, person: Person | None, *, by_player: bool = False
) -> None:
    """Show the player as they are now wherever the table shows them, or with None erase them.

    Only a player's own renaming could go on for ever, so only that stops at a full log.
    """
    if person is None:
        kept_seats.decline(draft, player_id)
    table = draft.table
    if by_player and table.repeatable_changes >= MAX_REPEATABLE_CHANGES:
        return
    changed_seat = kept_seats.show_as(draft, person) if person else None
    for index, seat in enumerate(table.seats):
        if seat.person and seat.person.id == player_id and seat.person != person:
            draft.update_seat(index, person=person, erased=person is None)
            changed_seat = index
    if table.is_host(player_id) and table.host != person:
        draft.update(host=person)
    if person is None and table.setup.has_metadata_by(player_id):
        draft.update(setup=table.setup.without_metadata())
    if draft.table is not table:
        if by_player:
            draft.count_repeatable_change()
        was_program = any(each.is_program for each in table.players if each.id == player_id)
        became_program = person and person.is_program and not was_program
        draft.emit(log.PlayerChanged(changed_seat, became_program=became_program or None))
