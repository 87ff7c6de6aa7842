"""`sobremesa backup`."""

from pathlib import Path
from typing import Annotated

import typer

from service.commands.options import DataDir
from service.model.settings import load_settings
from service.model.startup import StartupError


def backup(
    destination: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="A new folder to hold the copy.")
    ],
    data_dir: DataDir = None,
) -> None:
    """Copy the private Redis's data, even while it runs. The copy is itself a data folder."""
    from service.store.redis.private.backup import back_up

    settings = load_settings(data_dir=data_dir)
    if settings.redis_url and data_dir is None:
        raise StartupError(
            "A Redis URL is set, so the data is not in the private server: "
            "back that Redis up with `redis-cli --rdb`, or give --data-dir."
        )
    try:
        size = back_up(settings.data_folder, destination.expanduser())
    except OSError as failure:
        reason = str(failure.strerror).lower()
        where = f" ({failure.filename})" if failure.filename else ""
        raise StartupError(f"The backup failed: {reason}{where}.") from None
    print(f"Copied {size:,} bytes to {destination}.")
