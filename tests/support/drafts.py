"""Games played on a draft alone, with no Redis."""

import random
from functools import cache

from service.api.play.wording import TableWording
from service.api.results.result import GameResult
from service.games.plug_ins import catalogue_of
from service.games.registry import default_catalogue
from service.i18n import translator_for
from service.model.players.player import Account, Person
from service.model.tables.setup import Setup
from service.replay.checking import check_record
from service.tables.operator.pairing import paired_draft
from service.tables.play import absence, moves
from service.tables.play.records import record_of
from service.tables.seating import creation
from sobremesa import Catalogue
from tests.kinds.serve import HOSTED

ENGLISH = translator_for("en")
NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")


@cache
def catalogue():
    return Catalogue([*default_catalogue(), *catalogue_of(HOSTED.values())])


def started(game="kumbha", people=2, seed="away", bots=(), **setup):
    """`game` is a key or a HostedGame. Each person's id is their name."""
    game = catalogue()[game] if isinstance(game, str) else game
    table = creation.empty_table(
        "t",
        game,
        Setup(people + len(bots), bots, **setup),
        game.rules.options_type(),
        seed=seed,
        invite_code="",
        now=0,
    )
    return paired_draft(table, [Person(name, name) for name in NAMES[:people]])


def play_on(draft, absent=(), until=lambda table: False):
    """Plays until the condition holds or the game ends. Bots move for the absent."""
    while (table := draft.table).is_open and not until(table):
        move = random.Random(table.move_count).choice(table.rules.legal_moves(table.state))
        if table.to_act in absent or table.seats[table.to_act].bot:
            absence.play_by_bots(draft, {table.to_act: move})
        else:
            moves.make_move(draft, table.to_act, move, by_bot=False)


def after_moves(count):
    return lambda table: table.move_count == count


def leave(draft, seat):
    absence.leave(draft, Account(draft.table.seats[seat].person, b"secret"))


def checked_outcome(draft):
    """The outcome, which the game's record must bear out."""
    record, games = record_of(draft.table, draft.moves, None), Catalogue([draft.table.hosted])
    assert check_record(record, games, ENGLISH).table.outcome == draft.table.outcome
    return draft.table.outcome


def shown_result(draft):
    return GameResult.of(TableWording(draft.table, ENGLISH), checked_outcome(draft))
