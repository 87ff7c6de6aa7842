"""The one bound on what callers make Redis store. Call `claim_storage` before storing anything."""

import math

from cachetools import LRUCache

from engine.game import AnyGame
from service.actions.caller import Caller
from service.model.errors import FaultCode, refused
from service.model.tables.setup import Setup
from service.model.tables.table import Table
from service.store.safety.rates import Rate, RateLimiter

# What things are taken to cost, in bytes, before any compaction.
PLAYER_BYTES = 1000
MOVE_BYTES = 300
# A table's price covers this many moves, so that an ordinary game is paid for before it starts.
MOVES_IN_A_TABLE = 100
TABLE_BYTES = MOVES_IN_A_TABLE * MOVE_BYTES
# Options can make a game ten times as long, and bots alone have nobody to pay for it as it goes.
LONG_TABLE_BYTES = 10 * TABLE_BYTES
REVIEW_BYTES = 5000
TOURNAMENT_BYTES = 2000
# For something small, such as an emote, a block or a link code.
NOTE_BYTES = 300

# What is under way may overdraw a day's allowance by a quarter, so that new things stop first.
_OVERDRAFT_SECONDS = 86_400 // 4
_DEBTORS_REMEMBERED = 20_000


def table_bytes(rules: AnyGame, setup: Setup, options: object) -> int:
    """Return the price of opening a table."""
    may_run_unpaid = len(setup.bots) == setup.seats and options != rules.options_type()
    return LONG_TABLE_BYTES if may_run_unpaid else TABLE_BYTES


async def claim_storage(rates: RateLimiter, caller: Caller, size: int) -> None:
    """Pay for something new, such as a table. It is refused while Redis is nearly full."""
    await rates.memory.require_room()
    await _pay(rates, size, _payers(caller, (await caller.account()).id))


async def claim_storage_for_player(rates: RateLimiter, caller: Caller) -> None:
    """Pay for a new player, as `claim_storage` does, from the address's allowance alone."""
    await rates.memory.require_room()
    await _pay(rates, PLAYER_BYTES, {Rate.ADDRESS_STORAGE: caller.network})


async def spend_storage(rates: RateLimiter, caller: Caller, player_id: str, size: int) -> None:
    """Pay for what must go on after new things are refused, such as a move or a block."""
    await _pay(rates, size, _payers(caller, player_id), _OVERDRAFT_SECONDS)


class LongGames:
    """Charges for the moves that a table's price does not cover, a table's worth at a time."""

    def __init__(self) -> None:
        self._owed: LRUCache[str, int] = LRUCache(_DEBTORS_REMEMBERED)

    async def collect(self, rates: RateLimiter, caller: Caller, player_id: str) -> None:
        """Have the player pay if they owe enough, or refuse. Until they do, Redis is not asked."""
        if (owed := self._owed.get(player_id, 0)) >= TABLE_BYTES:
            await spend_storage(rates, caller, player_id, owed)
            self._owed.pop(player_id, None)

    def note_move(self, table: Table, player_id: str) -> None:
        """Note what a player owes for a move, with their share of the bots' moves."""
        if table.move_count > MOVES_IN_A_TABLE:
            people = sum(bool(seat.present_id and seat.is_on_the_clock) for seat in table.seats)
            size = MOVE_BYTES * len(table.seats) // max(1, people)
            self._owed[player_id] = self._owed.get(player_id, 0) + size


def _payers(caller: Caller, player_id: str) -> dict[Rate, str]:
    return {Rate.PLAYER_STORAGE: player_id, Rate.ADDRESS_STORAGE: caller.network}


async def _pay(
    rates: RateLimiter, size: int, payers: dict[Rate, str], overdraft_seconds: int = 0
) -> None:
    """Take bytes from each payer's allowance, or refuse and take none."""
    wait = max([await rates.try_to_spend(rate, who, 0) for rate, who in payers.items()])
    if (seconds := math.ceil(wait - overdraft_seconds)) > 0:
        raise refused(
            FaultCode.RATE_LIMITED, "stored_too_much", retry_after_seconds=seconds, seconds=seconds
        )
    for rate, who in payers.items():
        await rates.charge(rate, who, size)
