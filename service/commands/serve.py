"""`sobremesa serve`."""

from typing import Annotated

import typer

from service.commands.hosted import hosted_games
from service.commands.options import AllowDataLoss, DataDir, Host, RedisUrl
from service.model.settings import load_settings


def serve(
    context: typer.Context,
    host: Host = None,
    port: Annotated[
        int | None, typer.Option(help="0 takes any free port. PORT works too.", show_default="8000")
    ] = None,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
    bots: Annotated[
        bool | None,
        typer.Option(
            "--bots/--no-bots", help="Run bots and timers here, or leave them to workers."
        ),
    ] = None,
    allow_data_loss: AllowDataLoss = None,
) -> None:
    """Run the API, the browser client and the bots. With no Redis URL, run a Redis too."""
    settings = load_settings(
        host=host,
        port=port,
        redis_url=redis_url,
        data_dir=data_dir,
        bots=bots,
        allow_data_loss=allow_data_loss,
    )

    from service.process.lifecycle import run_node
    from service.process.node import api_site

    run_node(settings, hosted_games(context), api_site)
