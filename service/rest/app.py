"""The ASGI app for /v1 and /openapi.json."""

import json
from collections.abc import Callable
from functools import cache

from fastapi import Depends, FastAPI, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from strawberry.utils.str_converters import to_camel_case

from service.actions.bundle import Actions
from service.actions.operator.bundle import OperatorActions
from service.api.games.game_types import GameTypes
from service.model.catalogue import Catalogue
from service.model.errors import ServiceError
from service.model.settings import Settings
from service.rest.document import build_document
from service.rest.exchange import JSON, Client
from service.rest.inputs import COMMON_INPUTS, InputReader
from service.rest.operator import describing
from service.rest.operator import routes as operator_routes
from service.rest.operator.access import RequireOperatorKey
from service.rest.problems import answer_failure
from service.rest.routes import coach, daily, matchmaking, results, safety, tournaments, updates
from service.rest.routes.games import hosted, leaderboards, listings
from service.rest.routes.play import history, playing
from service.rest.routes.players import accounts, profiles
from service.rest.routes.seating import hosting, invitations, lists, opening
from service.rest.schemas import Components
from service.rest.stray_fields import refuse_stray_fields

REST_PATHS = ("/v1/", "/openapi.json")


def rest_app(
    actions: Actions, settings: Settings, operator: OperatorActions | None = None
) -> FastAPI:
    app, _ = _build(actions.catalogue, with_operator=operator is not None)
    if operator:
        app.add_middleware(RequireOperatorKey, keys=operator.keys)
    app.state.operator = operator
    app.state.actions = actions
    app.state.settings = settings
    return app


def print_openapi(catalogue: Catalogue, *, with_operator: bool = False) -> str:
    """Return the text of the OpenAPI document for a catalogue of games."""
    _, document = _build(catalogue, with_operator=with_operator)
    return document()


def _build(catalogue: Catalogue, *, with_operator: bool) -> tuple[FastAPI, Callable[[], str]]:
    """Return the app with all its routes, and the function that prints its document."""
    failures = (ServiceError, RequestValidationError, HTTPException, Exception)
    app = FastAPI(
        openapi_url=None,
        redirect_slashes=False,
        dependencies=[Depends(refuse_stray_fields)],
        # FastAPI's own would export paths, which hold invite codes, and exceptions' messages.
        telemetry={"tracing": False, "logs": False, "metrics": False},
        exception_handlers=dict.fromkeys(failures, answer_failure),
        generate_unique_id_function=lambda route: to_camel_case(route.name),
    )
    inputs = InputReader(game.key for game in catalogue)
    for router in (
        playing.router,
        history.router,
        coach.router,
        lists.router_for(inputs),
        opening.router_for(inputs, catalogue),
        matchmaking.router_for(inputs, catalogue),
        hosting.router,
        invitations.router,
        updates.router,
        profiles.router,
        accounts.router,
        results.router_for(inputs),
        daily.router_for(inputs),
        safety.router,
        tournaments.router_for(inputs, catalogue),
        tournaments.router,
        hosted.router_for(inputs),
        leaderboards.router_for(inputs),
        listings.router,
    ):
        app.include_router(router)
    components = Components(GameTypes(catalogue))
    security = {}
    if with_operator:
        app.include_router(operator_routes.router_for(inputs, catalogue))
        security = describing.SECURITY_SCHEMES
        for kind in describing.REPLY_TYPES:
            components.add(kind)
    for enum in (*COMMON_INPUTS.enums, *inputs.enums):
        components.add(enum)

    @cache
    def document() -> str:
        return json.dumps(
            build_document(app, components.schemas, security), indent=2, ensure_ascii=False
        )

    @app.get("/openapi.json", include_in_schema=False)
    async def openapi(client: Client) -> Response:
        return client.send(document().encode(), JSON, {"Content-Language": "en"})

    return app, document
