"""`sobremesa retry-parked`."""

import asyncio

from service.commands.options import AllowDataLoss, DataDir, RedisUrl
from service.model.catalogue import Catalogue
from service.model.errors import ServiceError
from service.model.settings import Settings, load_settings
from service.model.startup import StartupError


def retry_parked(
    redis_url: RedisUrl = None, data_dir: DataDir = None, allow_data_loss: AllowDataLoss = None
) -> None:
    """Give the workers another try at work that they parked because it kept failing.

    This also resumes webhooks after their receiver answered 410.
    """
    settings = load_settings(
        redis_url=redis_url, data_dir=data_dir, allow_data_loss=allow_data_loss
    )
    if settings.redis_url is None and not (settings.data_folder / "appendonlydir").is_dir():
        raise StartupError(
            f"There is no stored data in {settings.data_folder}: give --redis-url or --data-dir."
        )
    count = asyncio.run(_retry(settings))
    print(f"Parked entries made due again: {count}")


async def _retry(settings: Settings) -> int:
    from service.process.lifecycle import connected_service

    try:
        async with connected_service(settings, Catalogue([])) as service:
            await service.receiver.resume()
            return await service.work.unpark_all()
    except ServiceError:
        raise StartupError("Redis is not taking writes just now: try again.") from None
