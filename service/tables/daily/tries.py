"""A try's table, from its deal until its secrets are shown."""

import secrets
from contextlib import suppress

from msgspec.structs import replace

from ai.levels import Level
from engine.errors import InvalidSetupError
from engine.game import EndReason
from service.model import daily
from service.model.catalogue import HostedGame
from service.model.daily import PLAYERS_SEAT, Daily, Deal, TryStatus
from service.model.players.player import Person
from service.model.tables import log
from service.model.tables.setup import Setup, Visibility
from service.model.tables.table import AbandonReason, Table
from service.tables.coach import practice
from service.tables.draft import Draft
from service.tables.play.moves import abandon


def seats_for(game: HostedGame) -> int:
    """Return the fewest seats at which the game's usual options give the player company."""
    rules = game.rules
    for seats in range(max(2, rules.min_seats), rules.max_seats + 1):
        with suppress(InvalidSetupError):
            rules.check_setup(seats, rules.options_type())
            return seats
    return rules.min_seats


def new_deal(game: HostedGame) -> Deal:
    """Return a deal that owes nothing to any other day's."""
    return Deal(secrets.token_hex(), secrets.token_hex(), game.rules.rules_version, seats_for(game))


def setup_for(deal: Deal) -> Setup:
    """Return a setup with no clock, so that no bot ever moves for a player who means to."""
    return Setup(
        seats=deal.seats,
        bots=(Level.HARD,) * (deal.seats - 1),
        visibility=Visibility.PRIVATE,
        bot_seed=deal.bot_seed,
        hints=False,
    )


def first_draft(table: Table, day: int, player: Person) -> Draft:
    """Make an empty table a try at that day, seat the player and the bots, and deal."""
    # Nobody chose its seed, and nobody may call it off.
    table = replace(table, daily=Daily(day), seeded=False, is_binding=True)
    others = (seat for seat in range(len(table.seats)) if seat != PLAYERS_SEAT)
    return practice.first_draft(table, player, {seat: table.bot_for(seat) for seat in others})


def status_of(table: Table, now: int) -> TryStatus:
    """Return how far a try has come, short of its score.

    It counts only if it was played to the end in time, and no bot moved for its player.
    """
    assert table.daily, "only a try has such a status"
    if (table.ended_at or now) > daily.closes_at(table.daily.day):
        return TryStatus.UNFINISHED
    seat = table.seats[PLAYERS_SEAT]
    if seat.forfeited_at or seat.stand_in_moves:
        return TryStatus.UNFINISHED
    if table.is_open:
        return TryStatus.PLAYING
    return TryStatus.REVIEWING if table.outcome else TryStatus.UNFINISHED


def reveal(draft: Draft) -> None:
    """End a try that is still open, and make it a table like any other, which anyone may see."""
    assert draft.table.daily, "only a try is revealed"
    if draft.table.is_open:
        abandon(draft, AbandonReason.DAY_OVER)
    elif (outcome := draft.table.outcome) and outcome.reason is EndReason.RESIGNATION:
        draft.update(outcome=replace(outcome, scores=draft.table.rules.scores(draft.table.state)))
    draft.update(
        daily=replace(draft.table.daily, is_revealed=True),
        setup=replace(draft.table.setup, visibility=Visibility.UNLISTED),
    )
    draft.emit(log.DailyRevealed(None))
