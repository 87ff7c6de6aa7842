"""Answers /healthz, /readyz and /metrics."""

import asyncio
import logging
from contextlib import suppress
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from service.model.errors import ServiceError
from service.runtime.metrics import (
    OLDEST_DUE_SECONDS,
    PARKED_WORK,
    REDIS_FULLNESS,
    REDIS_REPLICAS,
    REDIS_RISK,
    REDIS_UP,
    REDIS_WRITABLE,
    RUNNING_TABLES,
)
from service.store.play.running_tables import count_running_tables
from service.store.redis.connection import Connection
from service.store.redis.durability import Risk, read_durability
from service.store.safety.memory import Memory
from service.store.work.queue import WorkStore

logger = logging.getLogger(__name__)

UNCACHED = {"cache-control": "no-store"}


def probes(
    connection: Connection, work_store: WorkStore, stopping: asyncio.Event, *, with_metrics: bool
) -> dict[str, ASGIApp]:
    """Returns the app that answers each probe, by path."""
    memory = Memory(connection)

    async def health(request: Request) -> Response:
        return _status("ok", HTTPStatus.OK)

    async def readiness(request: Request) -> Response:
        if stopping.is_set():
            return _status("draining", HTTPStatus.SERVICE_UNAVAILABLE)
        # A balancer that drops every node in an outage leaves none to answer UNAVAILABLE.
        needs_redis = "redis" not in request.query_params.getlist("exclude")
        if needs_redis and not await _redis_answers(connection):
            return _status("unavailable", HTTPStatus.SERVICE_UNAVAILABLE)
        return _status("ready", HTTPStatus.OK)

    async def metrics(request: Request) -> Response:
        is_up, is_writable = await asyncio.gather(
            _redis_answers(connection), connection.is_writable()
        )
        REDIS_UP.set(is_up)
        REDIS_WRITABLE.set(is_writable)
        if is_up:
            REDIS_FULLNESS.set(await memory.read_fullness())
            with suppress(ServiceError):
                await _measure_durability(connection)
            await _measure_backlog(work_store)
            # A failure leaves the last count, and sobremesa_redis_writable tells of it.
            with suppress(ServiceError):
                RUNNING_TABLES.set(await count_running_tables(connection))
        return Response(generate_latest(), headers=UNCACHED, media_type=CONTENT_TYPE_PLAIN_0_0_4)

    routes = {"/healthz": health, "/readyz": readiness}
    if with_metrics:
        routes["/metrics"] = metrics
    # A router turns away other methods, and WebSockets.
    router = Router([Route(path, answer) for path, answer in routes.items()])
    return dict.fromkeys(routes, router)


async def _redis_answers(connection: Connection) -> bool:
    try:
        # Unlike TIME, this fails while Redis is loading its data.
        await connection.call("PING")
    except ServiceError:
        return False
    return True


async def _measure_durability(connection: Connection) -> None:
    if primaries := await read_durability(connection):
        REDIS_REPLICAS.set(min(primary.replicas for primary in primaries))
        for risk in Risk:
            REDIS_RISK.labels(risk).set(any(risk in primary.risks for primary in primaries))


async def _measure_backlog(work_store: WorkStore) -> None:
    try:
        backlog = await work_store.backlog()
    except ServiceError:
        logger.warning("could not read the backlog of work")
    else:
        OLDEST_DUE_SECONDS.set(backlog.oldest_due_ms / 1000)
        PARKED_WORK.set(backlog.parked)


def _status(word: str, status: HTTPStatus) -> Response:
    return JSONResponse({"status": word}, status, UNCACHED)
