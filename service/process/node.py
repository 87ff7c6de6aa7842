"""An API node: GraphQL, REST, the browser client and the probes as one ASGI app."""

import asyncio

from service.graphql.mount import graphql_endpoint
from service.http.head_requests import HeadAsGet
from service.http.local_callers import for_local_callers
from service.http.probes import probes
from service.http.refusals import GRAPHQL_PATHS
from service.http.stack import by_first_segment, with_middleware
from service.http.trailing_slash import IgnoreTrailingSlash
from service.process.server import Site
from service.process.wiring import Service
from service.process.wiring.operator import operator_actions
from service.rest.app import REST_PATHS, rest_app
from service.web import WEB_PATHS, web_app

_HEAD_START_SECONDS = 1


def api_site(service: Service, stopping: asyncio.Event) -> Site:
    graphql = graphql_endpoint(service.actions, service.rates, service.settings)
    with_metrics = service.settings.metrics_port is None
    routes = probes(service.connection, service.work, stopping, with_metrics=with_metrics)
    if with_metrics:
        routes["/metrics"] = for_local_callers(routes["/metrics"])
    routes |= dict.fromkeys(GRAPHQL_PATHS, graphql)
    rest = rest_app(service.actions, service.settings, operator_actions(service))
    routes |= dict.fromkeys(REST_PATHS, IgnoreTrailingSlash(HeadAsGet(rest)))
    if service.settings.web:
        routes |= dict.fromkeys(WEB_PATHS, web_app(service.catalogue))
    app = by_first_segment(routes)

    async def close_streams() -> None:
        closing = asyncio.create_task(graphql.close_streams())
        # REST's streams end only by this. GraphQL's go first, since they end in their own way, but
        # a stalled reader or a slow mutation must not hold up the others.
        await asyncio.wait([closing], timeout=_HEAD_START_SECONDS)
        service.subscribers.close()
        await closing

    return Site(with_middleware(app, service.settings), close_streams)
