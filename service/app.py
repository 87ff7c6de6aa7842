"""An API node: GraphQL, REST, the browser client and the probes as one ASGI app."""

import asyncio

from service.core import Service
from service.graphql.mount import graphql_endpoint
from service.http.probes import probes
from service.http.refusals import GRAPHQL_PATHS, not_found
from service.http.stack import by_first_segment, with_middleware
from service.server import Site


def api_site(service: Service, stopping: asyncio.Event) -> Site:
    graphql = graphql_endpoint(service)
    routes = probes(service, stopping) | dict.fromkeys(GRAPHQL_PATHS, graphql)
    app = by_first_segment(routes, not_found)

    async def close_streams() -> None:
        await graphql.close_streams()
        service.close_streams()

    return Site(with_middleware(app, service.settings), close_streams)
