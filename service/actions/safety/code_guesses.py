"""Limits wrong invite and link codes, without letting one guesser lock out a whole address."""

from dataclasses import dataclass
from typing import Literal

from service.actions.caller import Caller
from service.model.errors import FaultCode, ServiceError
from service.store.safety.rates import Allowance, Rate, RateLimiter, rate_limited

# A player with fewer wrong codes than this in an hour is not the one who is guessing.
SLIPS_AN_HOUR = 5
# An address's reserve for such players, as a multiple of its usual allowance.
RESERVE_RATIO = 3


@dataclass(frozen=True)
class Guess:
    """One try of a code.

    An address has an allowance for its players, and for callers with no token one for each kind of
    code. When the players' is spent, those who have hardly erred draw on a reserve.
    """

    rates: RateLimiter
    network: str
    player_id: str | None
    kind: Literal["invite", "link"]

    @classmethod
    async def begin(
        cls, rates: RateLimiter, caller: Caller, kind: Literal["invite", "link"]
    ) -> "Guess":
        """Raise RATE_LIMITED unless the caller may try a code."""
        guess = cls(rates, caller.network, await _player_id(caller), kind)
        await guess._spend(0)
        return guess

    async def end(self, *, was_right: bool) -> None:
        """Count a wrong code. Call it before telling the caller anything.

        It raises for right and wrong alike if the allowance has run out meanwhile, so codes that
        are sent together reveal no more than those sent one by one.
        """
        await self._spend(0 if was_right else 1)

    async def _spend(self, cost: int) -> None:
        rate, take = Rate.CODE_GUESS, self.rates.try_to_spend
        if self.player_id is None:
            return await self.rates.spend(rate, f"{self.network} {self.kind}", cost)
        wait = await take(rate, self.network, cost)
        if not (wait or cost):
            return None
        usual = self.rates.allowance(rate).amount
        slips = Allowance(min(SLIPS_AN_HOUR, usual), seconds=3600)
        has_erred = await take(rate, self.player_id, cost, slips)
        reserve = Allowance(RESERVE_RATIO * usual)
        if wait and (has_erred or await take(rate, f"{self.network} reserve", cost, reserve)):
            raise rate_limited(wait)
        return None


async def _player_id(caller: Caller) -> str | None:
    """Return the caller's id. A device with a stale token may still try a code, as nobody."""
    try:
        return await caller.viewer_id()
    except ServiceError as error:
        if error.code is not FaultCode.UNAUTHENTICATED:
            raise
        return None
