"""Practice tables, which go on from a move of another game, and the take-backs that open them.

A practice table has its source's seed, and shows it when it is finished. So it only ever comes
from a finished game, whose seed is known already: a take-back finishes its game first.
"""

from msgspec.structs import replace

from ai.levels import Level, nearest_level
from engine.game import EndReason
from service.model.errors import UserErrorCode, invalid, refused
from service.model.players.player import Person
from service.model.tables import log
from service.model.tables.seat import BotReason
from service.model.tables.setup import Setup, Visibility
from service.model.tables.table import Status, Table
from service.model.validation import check_range
from service.tables.coach.strengths import setup_to_match_again
from service.tables.draft import Draft
from service.tables.play.moves import repeat_move
from service.tables.refusals import require_unsealed, wrong_status
from service.tables.results.finishing import finish_by_forfeit
from service.tables.seating import seat_filling

# The copy is stored by one script, during which Redis does nothing else.
MAX_MOVES_COPIED = 5000

# The level and strength of the bot in each seat that has one.
Bots = dict[int, tuple[Level, int | None]]


def check_source(source: Table, player_id: str, after_move: int) -> None:
    """Refuse unless the player may go on from that move of this table."""
    require_unsealed(source)
    if source.status not in (Status.PLAYING, Status.FINISHED):
        raise wrong_status(source)
    if source.status is Status.PLAYING and not _plays_alone(source, player_id):
        raise refused(UserErrorCode.NOT_ALLOWED, "take_back_only_alone")
    is_played_out = source.outcome and source.outcome.reason is not EndReason.RESIGNATION
    last = source.move_count - 1 if is_played_out else source.move_count
    check_range("afterMove", after_move, 0, min(last, MAX_MOVES_COPIED))


def seat_to_take(source: Table, player_id: str, wanted: int | None) -> int:
    """Return the seat that the player will have, or refuse the one that they want."""
    own = source.seat_showing(player_id)
    seat = own if wanted is None else wanted
    if seat is None:
        raise invalid("seat", "practice_needs_seat")
    check_range("seat", seat, 0, len(source.seats) - 1)
    if source.status is Status.PLAYING and seat != own:
        raise invalid("seat", "take_back_keeps_seat")
    return seat


def bots_for(source: Table, seat: int, strength: int | None) -> Bots:
    """Return the bot for each other seat: the one that had it or would have, or one so strong."""
    others = (index for index in range(len(source.seats)) if index != seat)
    chosen = (nearest_level(strength), strength) if strength else None
    return {index: chosen or source.bot_for(index) for index in others}


def setup_for(source: Table, player_id: str, bots: Bots, strength: int | None) -> Setup:
    """Return the source's setup, made private, unrated and free of clocks."""
    setup = setup_to_match_again(source).copied_for(player_id)
    return replace(
        setup,
        bots=tuple(level for level, _ in bots.values()),
        strength=strength or setup.strength,
        # The bots keep their strength here, and the rematch is matched anew.
        match_me=setup.match_me and source.is_host(player_id) and strength is None,
        fill_after_seconds=None,
        visibility=Visibility.PRIVATE,
        turn_seconds=None,
        bank=None,
        rated=False,
        # With other people there, hints were off for their sake.
        hints=source.setup.hints or not _plays_alone(source, player_id),
    )


def first_draft(table: Table, player: Person, bots: Bots) -> Draft:
    """Seat the bots at an empty table and the player in the seat that is left, and deal."""
    draft = Draft(table, table.created_at)
    draft.update(host=player)
    draft.emit(log.TableCreated(None))
    for index in range(len(table.seats)):
        if index in bots:
            seat_filling.seat_bot(draft, index, *bots[index], BotReason.INVITED)
        else:
            seat_filling.seat_person(draft, player, [index])
    seat_filling.start_if_full(draft)
    return draft


def copy_move(draft: Draft, played: log.PlayedMove) -> None:
    move = draft.table.rules.parse_move(played.notation)
    repeat_move(draft, played.seat, move, by_bot=played.by_bot)


def give_up_for_take_back(draft: Draft, player_id: str) -> None:
    """End a running game as lost by its only person, without waiting for the bots to play on."""
    if draft.table.status is Status.FINISHED:
        return
    check_source(draft.table, player_id, 0)
    seat = seat_to_take(draft.table, player_id, None)
    if not draft.table.seats[seat].forfeited_at:
        draft.emit(log.PlayerResigned(seat))
        draft.update_seat(seat, forfeited_at=draft.table.version)
        draft.update(taken_back=True)
    finish_by_forfeit(draft)


def _plays_alone(table: Table, player_id: str) -> bool:
    """Tell whether the player has a seat, and nobody else has had one since the deal."""
    return table.seat_of(player_id) is not None and sum(s.is_human for s in table.seats) == 1
