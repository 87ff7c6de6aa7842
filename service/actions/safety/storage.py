"""The one bound on what callers make Redis store. Call `claim_storage` before storing anything."""

import math

from service.actions.caller import Caller
from service.model.errors import FaultCode, refused
from service.store.safety.rates import Rate, RateLimiter

# What things are taken to cost, in bytes. A table's price covers MOVES_IN_A_TABLE moves, so that an
# ordinary game is paid for before it starts.
PLAYER_BYTES = 1000
TABLE_BYTES = 10_000
MOVES_IN_A_TABLE = 500
MOVE_BYTES = 200
REVIEW_BYTES = 5000
# For something small, such as an emote, a block or a link code.
NOTE_BYTES = 300


async def claim_storage(rates: RateLimiter, caller: Caller, size: int) -> None:
    """Pay for something new, such as a table. It is refused while Redis is nearly full."""
    await rates.memory.require_room()
    await spend_storage(rates, caller, (await caller.account()).id, size)


async def claim_storage_for_player(rates: RateLimiter, caller: Caller) -> None:
    """Pay for a new player, as `claim_storage` does, from the address's allowance alone."""
    await rates.memory.require_room()
    _refuse_if_waiting(await rates.try_to_spend(Rate.ADDRESS_STORAGE, caller.network, PLAYER_BYTES))


async def spend_storage(rates: RateLimiter, caller: Caller, player_id: str, size: int) -> None:
    """Take bytes from the player's and the address's allowances, or refuse and take none.

    By itself, it is for what must go on while Redis is nearly full.
    """
    _refuse_if_waiting(await rates.try_to_spend(Rate.ADDRESS_STORAGE, caller.network, 0))
    _refuse_if_waiting(await rates.try_to_spend(Rate.PLAYER_STORAGE, player_id, size))
    await rates.charge(Rate.ADDRESS_STORAGE, caller.network, size)


def _refuse_if_waiting(wait_seconds: float) -> None:
    if seconds := math.ceil(wait_seconds):
        raise refused(
            FaultCode.RATE_LIMITED, "stored_too_much", retry_after_seconds=seconds, seconds=seconds
        )
