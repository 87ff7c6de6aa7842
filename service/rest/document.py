"""The OpenAPI document: what FastAPI derives from the routes, and what they all share."""

from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from service.actions.players.exports import PlayerExport
from service.rest.exchange import SERVER_TIME
from service.rest.open_types import open_reply_types
from service.rest.operations import component
from service.rest.problems import PROBLEM_JSON, STATUSES
from service.rest.rendering import DISCRIMINATOR
from service.rest.schemas import Schema, reference
from service.tables.play.records import GameRecord

_DESCRIPTION = (
    "Tabletop games with hidden information, and bots. Each viewer is sent only what their seat "
    "may see.\n\nTypes, fields and enum values are named as in the GraphQL API at `/graphql`, "
    "which serves the same players and tables. States, options, moves and events tell their type "
    f"in `{DISCRIMINATOR}`. Objects will gain fields, and enums and `oneOf` lists will gain "
    "members, so let a client pass over what it does not know."
)

_BODY_REFUSALS = {
    400: "The body is not JSON.",
    415: "The body is compressed, or its type is not application/json.",
}
_ERROR_HEADERS = {401: "WWW-Authenticate", 429: "Retry-After", 503: "Retry-After"}

_RESPONSE_HEADERS = {
    "ETag": "Names what this viewer was sent, apart from `serverTime`.",
    SERVER_TIME: "The server's time. After a 304, use it in place of the copy's `serverTime`.",
    "Location": "Where to read what was made.",
    "Retry-After": "How many seconds to wait.",
    "WWW-Authenticate": '`Bearer`, with `error="invalid_token"` if a token was sent.',
}
_REQUEST_HEADERS = {
    "Accept-Language": "The language of texts and messages. English if left out.",
    "If-None-Match": "The ETag of a copy that the client holds.",
}

_PROBLEM = {
    "type": "object",
    "description": "An error, as RFC 9457 lays out.",
    "properties": {
        "type": {"type": "string", "description": "`about:blank`; `code` tells errors apart."},
        "title": {"type": "string", "description": "The name of the HTTP status."},
        "status": {"type": "integer", "description": "The HTTP status."},
        "detail": {"type": "string", "description": "Says why, in the viewer's language."},
        "code": {"type": "string", "enum": [*map(str, STATUSES)], "description": "As in GraphQL."},
        "field": {"type": "string", "description": "The field, parameter or header at fault."},
        "retryAfterSeconds": {"type": "integer", "description": "The same as Retry-After."},
    },
    "required": ["type", "title", "status", "detail", "code"],
}


def build_document(
    app: FastAPI, api_schemas: dict[str, Schema], more_security: dict[str, Any]
) -> dict[str, Any]:
    document = get_openapi(
        title="Sobremesa", version="1", description=_DESCRIPTION, routes=app.routes
    )
    for operations in document["paths"].values():
        for operation in operations.values():
            responses = operation["responses"]
            for status in (422, *(_BODY_REFUSALS if "requestBody" in operation else ())):
                responses[str(status)] = component("responses", f"Problem{status}")
            operation["responses"] = dict(sorted(responses.items()))
    inputs = document["components"]["schemas"]
    # FastAPI's own errors, which never reach a client.
    del inputs["HTTPValidationError"], inputs["ValidationError"]
    template = reference("{name}")["$ref"]
    _, records = msgspec.json.schema_components([GameRecord, PlayerExport], ref_template=template)
    schemas = inputs | api_schemas | records | {"Problem": _PROBLEM}
    document["components"] = {
        "schemas": dict(sorted(schemas.items())),
        "responses": _problem_responses(),
        "headers": {name: _text(meaning) for name, meaning in _RESPONSE_HEADERS.items()},
        "parameters": {
            name: {"name": name, "in": "header", **_text(meaning)}
            for name, meaning in _REQUEST_HEADERS.items()
        },
        "securitySchemes": {
            "bearer": {
                "type": "http",
                "scheme": "bearer",
                "description": "A token from a sign-in.",
            },
            **more_security,
        },
    }
    open_reply_types(document)
    return document


def _text(description: str) -> Schema:
    return {"description": description, "schema": {"type": "string"}}


def _problem_responses() -> dict[str, Schema]:
    responses = {}
    for status in sorted({*STATUSES.values(), *_BODY_REFUSALS}):
        codes = ", ".join(code for code in STATUSES if STATUSES[code] == status)
        response: Schema = {
            "description": _BODY_REFUSALS.get(status, f"{codes}."),
            "content": {PROBLEM_JSON: {"schema": reference("Problem")}},
        }
        if header := _ERROR_HEADERS.get(status):
            response["headers"] = {header: component("headers", header)}
        responses[f"Problem{status}"] = response
    return responses
