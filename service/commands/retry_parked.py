"""`sobremesa retry-parked`."""

from typing import TYPE_CHECKING

from service.commands.options import AllowDataLoss, DataDir, RedisUrl
from service.commands.stored_data import on_stored_data
from service.model.catalogue import Catalogue
from service.model.settings import load_settings

if TYPE_CHECKING:
    from service.process.wiring import Service


def retry_parked(
    redis_url: RedisUrl = None, data_dir: DataDir = None, allow_data_loss: AllowDataLoss = None
) -> None:
    """Give the workers another try at work that they parked because it kept failing.

    This also resumes webhooks after their receiver answered 410.
    """
    settings = load_settings(
        redis_url=redis_url, data_dir=data_dir, allow_data_loss=allow_data_loss
    )
    print(f"Parked entries made due again: {on_stored_data(settings, Catalogue([]), _retry)}")


async def _retry(service: "Service") -> int:
    await service.receiver.resume()
    return await service.work.unpark_all()
