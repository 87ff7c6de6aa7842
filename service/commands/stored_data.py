"""Reaching the stored data from a command that is no server."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from service.model.catalogue import Catalogue
from service.model.errors import ServiceError
from service.model.settings import Settings
from service.model.startup import StartupError

if TYPE_CHECKING:
    from service.process.wiring import Service

T = TypeVar("T")


def on_stored_data(
    settings: Settings, catalogue: Catalogue, work: Callable[["Service"], Awaitable[T]]
) -> T:
    """Run `work` on the Redis that the settings name, or on a private one that has data."""
    from service.api.errors import message_of
    from service.i18n import translator_for
    from service.process.lifecycle import connected_service

    if settings.redis_url is None and not (settings.data_folder / "appendonlydir").is_dir():
        raise StartupError(
            f"There is no stored data in {settings.data_folder}: give --redis-url or --data-dir."
        )

    async def run() -> T:
        async with connected_service(settings, catalogue) as service:
            return await work(service)

    try:
        return asyncio.run(run())
    except ServiceError as error:
        reason = message_of(error, translator_for(None))
        raise StartupError(
            f"The command did not finish, and is safe to run again. {reason}"
        ) from None
