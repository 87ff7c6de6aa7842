"""The life of a `serve` or `worker` process, from its first socket to its last."""

import asyncio
import logging
import os
import resource
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from typing import Any

import uvloop

from service.http.probes import probes
from service.http.stack import by_first_segment, with_middleware
from service.model.catalogue import Catalogue
from service.model.errors import ServiceError
from service.model.settings import PREFIX, Settings
from service.model.startup import StartupError
from service.pacing import start_pacing
from service.process.garbage import collect_garbage
from service.process.logs import configure_logs
from service.process.server import Site, address_of, listen, serve_site
from service.process.span_export import export_spans
from service.process.wiring import Service, open_service
from service.store.redis.admission import admit
from service.store.redis.connection import Connection
from service.store.redis.private.journal import scrubbing
from service.store.redis.private.server import private_server
from service.worker.upkeep import run_chores

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
MOST_OPEN_FILES = 1 << 20
# After each system call the event loop may wait this long for a thread that validates or thinks.
THREAD_SWITCH_SECONDS = 0.0005
_STOPPED_ANSWERING = "Redis stopped answering while the service started."


def run_node(
    settings: Settings, catalogue: Catalogue, make_site: Callable[[Service, asyncio.Event], Site]
) -> None:
    with listen(settings.host, settings.port) as listener:
        _run(settings, _work(settings, catalogue, listener, make_site, bots=settings.bots))


def run_worker(settings: Settings, catalogue: Catalogue) -> None:
    if settings.redis_url is None:
        raise StartupError(
            "A worker needs the Redis that its nodes use: give --redis-url or SOBREMESA_REDIS_URL."
        )
    # Some sandboxes forbid even this.
    with suppress(OSError):
        os.nice(settings.worker_niceness)
    port = settings.worker_port
    with nullcontext() if port is None else listen(settings.host, port) as listener:
        _run(settings, _work(settings, catalogue, listener, _probe_site, bots=True))


@asynccontextmanager
async def connected_service(
    settings: Settings, catalogue: Catalogue, *, signs_in: bool = False
) -> AsyncIterator[Service]:
    """Give a service on the Redis that the settings name, or else on the private one.

    If it `signs_in` players, its OpenID providers are tried first.
    """
    async with AsyncExitStack() as stack:
        if settings.redis_url:
            url = settings.redis_url.get_secret_value()
        elif settings.redis_mode == "standalone":
            url = await stack.enter_async_context(private_server(settings.data_folder))
        else:
            raise StartupError(f"{PREFIX}REDIS_MODE={settings.redis_mode} needs a Redis URL.")
        connection = Connection(settings, url)
        try:
            await admit(connection, settings)
        except ServiceError:
            raise StartupError(_STOPPED_ANSWERING) from None
        finally:
            await connection.close()
        try:
            service = await stack.enter_async_context(open_service(settings, url, catalogue))
        except ServiceError:
            raise StartupError(_STOPPED_ANSWERING) from None
        if not settings.redis_url:
            await stack.enter_async_context(scrubbing(service.connection, service.erasures.latest))
        if signs_in:
            await service.actions.players.accounts.id_tokens.try_providers()
        yield service


def _run(settings: Settings, work: Coroutine[Any, Any, None]) -> None:
    configure_logs(settings.log_level)
    export_spans()
    _allow_many_sockets()
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    try:
        uvloop.run(work)
    except StartupError:
        raise
    except Exception:
        logger.exception("The process failed")
        sys.exit(1)


async def _work(
    settings: Settings,
    catalogue: Catalogue,
    listener: socket.socket | None,
    make_site: Callable[[Service, asyncio.Event], Site],
    *,
    bots: bool,
) -> None:
    stopping = asyncio.Event()
    start_pacing(rests=settings.rate_limits)
    is_node = make_site is not _probe_site
    async with (
        _metrics_listener(settings) as metrics_listener,
        connected_service(settings, catalogue, signs_in=is_node) as service,
        _after_any_restore(service),
        asyncio.TaskGroup() as tasks,
    ):
        _stop_on_signals(stopping)
        if listener:
            site = make_site(service, stopping)
            if is_node:
                pulse = service.new_pulse()
                # First, so that the first client back from an outage is told true deadlines.
                await pulse.beat()
                tasks.create_task(pulse.run(stopping))
            tasks.create_task(serve_site(site, listener, settings, stopping))
        if metrics_listener:
            site = _probe_site(service, stopping, is_metrics_port=True)
            tasks.create_task(serve_site(site, metrics_listener, settings, stopping))
        if bots:
            tasks.create_task(service.new_worker().run(stopping))
            tasks.create_task(run_chores(service.new_chores(), stopping))
        tasks.create_task(collect_garbage(stopping))
        _announce(address_of(listener) if listener else None, is_node=is_node)
    logger.info("Stopped")


@asynccontextmanager
async def _after_any_restore(service: Service) -> AsyncIterator[None]:
    """Make the games of a backup unrated, before anything can be played at them."""
    restoring = service.new_restoring()
    # A shard that is down must not keep a process from starting.
    is_restored = False
    with suppress(ServiceError):
        is_restored = await restoring.mark.time() is not None
    if is_restored:
        try:
            await restoring.unrate_games()
        except ServiceError:
            raise StartupError(_STOPPED_ANSWERING) from None
    yield


def _probe_site(
    service: Service, stopping: asyncio.Event, *, is_metrics_port: bool = False
) -> Site:
    with_metrics = is_metrics_port or service.settings.metrics_port is None
    routes = probes(service.connection, service.work, stopping, with_metrics=with_metrics)
    return Site(with_middleware(by_first_segment(routes), service.settings))


@asynccontextmanager
async def _metrics_listener(settings: Settings) -> AsyncIterator[socket.socket | None]:
    if settings.metrics_port is None:
        yield None
    else:
        with listen(settings.host, settings.metrics_port, f"{PREFIX}METRICS_PORT") as listener:
            yield listener


def _stop_on_signals(stopping: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def stop() -> None:
        logger.info("Stopping")
        stopping.set()
        # A second signal ends the process at once, which loses nothing that was acknowledged.
        for number in STOP_SIGNALS:
            loop.add_signal_handler(number, os._exit, 128 + number)

    for number in STOP_SIGNALS:
        loop.add_signal_handler(number, stop)


def _announce(address: str | None, *, is_node: bool) -> None:
    known = {PREFIX + name.upper() for name in Settings.model_fields}
    for name in os.environ:
        if name.startswith(PREFIX) and name.upper() not in known:
            logger.warning("A variable names no setting", extra={"variable": name})
    if is_node and sys.stdout.isatty():
        print(f"Sobremesa is at {address} and its API at {address}/graphql. Ctrl-C stops it.")
    else:
        logger.info("Serving" if is_node else "Working", extra={"address": address})


def _allow_many_sockets() -> None:
    """Raise the limit on open files, whose usual 1,024 would cap a node at as many players."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
