"""Errors as RFC 9457 problem details, with the codes that GraphQL gives."""

from http import HTTPStatus
from typing import Any

import msgspec
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import iter_route_contexts
from starlette.exceptions import HTTPException

from service.api.errors import message_of
from service.http.refusals import IN_UTF_8
from service.i18n import Translator, translator_for
from service.model.errors import FaultCode, InputName, ServiceError, UserErrorCode
from service.rest.parameters import IDEMPOTENCY_KEY
from service.runtime import metrics

PROBLEM_JSON = "application/problem+json"

STATUSES: dict[UserErrorCode | FaultCode, int] = {
    FaultCode.BAD_REQUEST: 400,
    FaultCode.TOO_COMPLEX: 400,
    FaultCode.UNAUTHENTICATED: 401,
    UserErrorCode.NOT_ALLOWED: 403,
    UserErrorCode.NOT_FOUND: 404,
    UserErrorCode.TABLE_FULL: 409,
    UserErrorCode.WRONG_STATUS: 409,
    UserErrorCode.STALE_MOVE: 409,
    UserErrorCode.NOT_YOUR_TURN: 409,
    UserErrorCode.LIMIT_REACHED: 409,
    UserErrorCode.PAUSED: 409,
    FaultCode.VERSION_AHEAD: 409,
    FaultCode.TOO_LARGE: 413,
    UserErrorCode.INVALID_INPUT: 422,
    UserErrorCode.ILLEGAL_MOVE: 422,
    FaultCode.RATE_LIMITED: 429,
    FaultCode.TOO_MANY_SUBSCRIPTIONS: 429,
    FaultCode.INTERNAL: 500,
    FaultCode.UNAVAILABLE: 503,
}

# Our message for each kind of pydantic's errors.
_COMPLAINTS = {
    "missing": "missing",
    "extra_forbidden": "unknown_field",
    "enum": "not_a_choice",
    "int_type": "not_integer",
    "int_parsing": "not_integer",
    "int_parsing_size": "too_large",
    "greater_than_equal": "too_large",
    "less_than_equal": "too_large",
    "bool_type": "not_boolean",
    "bool_parsing": "not_boolean",
    "string_type": "not_text",
    "string_unicode": "not_unicode",
    "list_type": "not_list",
    "dict_type": "not_object",
    "model_type": "not_object",
    "model_attributes_type": "not_object",
}


def problem_json(error: ServiceError, translator: Translator, status: int | None = None) -> bytes:
    metrics.ERRORS.labels(error.code).inc()
    status = status or STATUSES[error.code]
    detail, field = message_of(error, translator), error.field
    if field == "requestId" and error.key.startswith("errors."):
        detail, field = detail.replace(field, IDEMPOTENCY_KEY), IDEMPOTENCY_KEY
    problem = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "detail": detail,
        "code": error.code,
        "field": field,
        "retryAfterSeconds": error.retry_after_seconds,
    }
    return msgspec.json.encode({key: value for key, value in problem.items() if value is not None})


async def answer_failure(request: Request, failure: Exception) -> Response:
    error, status = _explain(request, failure)
    translator = translator_for(request.headers.get("accept-language"))
    headers = {"Content-Language": translator.language, "Cache-Control": "no-store"}
    if error.retry_after_seconds is not None:
        headers["Retry-After"] = str(error.retry_after_seconds)
    if status == HTTPStatus.UNAUTHORIZED:
        is_wrong = error.key not in ("errors.token_needed", "operator.key_needed")
        headers["WWW-Authenticate"] = 'Bearer error="invalid_token"' if is_wrong else "Bearer"
    if status == HTTPStatus.METHOD_NOT_ALLOWED:
        headers["Allow"] = error.details["allowed"]  # type: ignore[assignment]
    return Response(
        problem_json(error, translator, status), status, headers, PROBLEM_JSON + IN_UTF_8
    )


def _explain(request: Request, failure: Exception) -> tuple[ServiceError, int]:
    match failure:
        case ServiceError():
            error = failure
        case RequestValidationError(body=bytes()):
            return ServiceError(FaultCode.BAD_REQUEST, "rest.content_type"), 415
        case RequestValidationError():
            error = _invalid(failure.errors()[0])
        case HTTPException(status_code=404):
            error = ServiceError(UserErrorCode.NOT_FOUND, "http.not_found")
        case HTTPException(status_code=405):
            allowed = _allowed_methods(request)
            return ServiceError(FaultCode.BAD_REQUEST, "rest.method", allowed=allowed), 405
        case HTTPException(status_code=400):
            error = ServiceError(FaultCode.BAD_REQUEST, "rest.unreadable_body")
        case _:
            error = ServiceError(FaultCode.INTERNAL, "http.internal")
    return error, STATUSES[error.code]


def _invalid(complaint: dict[str, Any]) -> ServiceError:
    place, *path = complaint["loc"]
    if place != "body":
        # A parameter has no parts: what follows its name is one of the types that it may have.
        del path[1:]
    if complaint["type"] == "json_invalid":
        return ServiceError(FaultCode.BAD_REQUEST, "rest.not_json", position=path[0] + 1)
    field = ".".join(part for part in path if isinstance(part, str))
    if not path:
        return ServiceError(UserErrorCode.INVALID_INPUT, "rest.object_needed")
    key = _COMPLAINTS.get(complaint["type"], "other")
    choices = complaint.get("ctx", {}).get("expected", "").replace(" or ", ", ").replace("'", "")
    # A field that is missing or unknown is one that a programmer must find by its spelling.
    name = field if key in ("missing", "unknown_field") else InputName(field)
    return ServiceError(
        UserErrorCode.INVALID_INPUT, f"rest.invalid.{key}", field=field, name=name, choices=choices
    )


def _allowed_methods(request: Request) -> str:
    """List the methods of every route with this path. Starlette names only the first route's."""
    routes = iter_route_contexts(request.app.routes)
    matching = (route for route in routes if route.path_regex.match(request.scope["path"]))
    methods = {method for route in matching for method in route.methods or ()}
    return ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))
