"""`sobremesa worker`."""

from typing import Annotated

import typer

from service.commands.hosted import hosted_games
from service.commands.options import AllowDataLoss, Host, RedisUrl
from service.model.settings import load_settings


def worker(
    context: typer.Context,
    redis_url: RedisUrl = None,
    host: Host = None,
    port: Annotated[
        int | None, typer.Option(help="Serve /healthz, /readyz and /metrics on this port.")
    ] = None,
    allow_data_loss: AllowDataLoss = None,
) -> None:
    """Run bots and timers only, for the nodes that share this Redis."""
    settings = load_settings(
        redis_url=redis_url, host=host, worker_port=port, allow_data_loss=allow_data_loss
    )

    from service.process.lifecycle import run_worker

    run_worker(settings, hosted_games(context))
