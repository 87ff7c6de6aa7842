"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Host = Annotated[
    str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
]
RedisUrl = Annotated[
    str | None, typer.Option(help="redis://, rediss:// or unix://. REDIS_URL works too.")
]
DataDir = Annotated[
    Path | None,
    typer.Option(
        help="Where the private Redis keeps its data, when there is no Redis URL.",
        show_default="the user's data folder",
    ),
]
AllowDataLoss = Annotated[
    bool | None,
    typer.Option(
        "--allow-data-loss", help="For a trial, accept a Redis that evicts keys or saves nothing."
    ),
]
