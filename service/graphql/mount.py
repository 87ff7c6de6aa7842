"""Puts the schema behind the endpoint."""

import time
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from service.actions.bundle import Actions, ApiCaller
from service.api.errors import message_of
from service.graphql.endpoint import GraphQLEndpoint
from service.graphql.schema import Schema
from service.model.errors import ServiceError
from service.model.settings import Settings
from service.store.safety.rates import Rate, RateLimiter

_ADDRESSES_REMEMBERED = 10_000


def graphql_endpoint(actions: Actions, rates: RateLimiter, settings: Settings) -> GraphQLEndpoint:
    return GraphQLEndpoint(
        Schema(actions.catalogue),
        settings,
        partial(ApiCaller, actions),
        lambda error, caller: message_of(error, caller.translator),
        _ValidationMeter(rates),
    )


class _ValidationMeter:
    """Remembers what Redis said of each address, so that no reading has to wait for Redis."""

    def __init__(self, rates: RateLimiter) -> None:
        self._rates = rates
        self._spent_until: LRUCache[str, float] = LRUCache(_ADDRESSES_REMEMBERED)

    def wait_for(self, context: ApiCaller) -> float:
        return max(0, self._spent_until.get(context.network, 0) - time.monotonic())

    async def charge(self, context: ApiCaller, milliseconds: int) -> None:
        with suppress(ServiceError):
            await self._rates.charge(Rate.VALIDATION, context.network, milliseconds)
            wait = await self._rates.try_to_spend(Rate.VALIDATION, context.network, cost=0)
            self._spent_until[context.network] = time.monotonic() + wait
