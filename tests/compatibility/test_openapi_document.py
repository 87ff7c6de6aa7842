"""Today's OpenAPI document serves every client that was generated from 1.1's."""

import json

import pytest

from tests.compatibility.accepted_breaks import unaccepted
from tests.compatibility.editing import REMOVED, edited
from tests.compatibility.frozen import frozen_json
from tests.compatibility.promises.openapi_document import openapi_breaks
from tests.support.processes import printed_by

FROZEN = frozen_json("openapi.json")
SCHEMAS = "components schemas"
TEXT = {"type": "string"}
REGION = {"name": "region", "in": "query", "schema": TEXT}
NEW_TYPE = {"type": "object", "properties": {"typename": {"const": "Novelty"}}}


def test_nothing_in_it_is_broken():
    today = json.loads(printed_by("schema", "--operator"))
    assert unaccepted(openapi_breaks(FROZEN, today)) == []


@pytest.mark.parametrize("path", ["/v1/me", "/v1/operator/tables"])
def test_a_removed_route_is_caught(path):
    (found,) = openapi_breaks(FROZEN, edited(FROZEN, f"paths {path} get", REMOVED))
    assert found.endswith(f"GET {path} was removed")


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("paths /v1/me get operationId", "whoAmI", "is now whoAmI"),
        ("paths /v1/me get tags", ["Accounts"], "in Accounts"),
        ("paths /v1/lobby get security", [{"bearer": []}], "with no token"),
        ("paths /v1/lobby get parameters +", REGION | {"required": True}, "is now required"),
        ("paths /v1/lobby get parameters 0", REMOVED, "query:first: was removed"),
        ("paths /v1/lobby get parameters 0 schema default", 7, "20 became 7"),
        ("paths /v1/lobby get parameters 0 schema maximum", 7, "maximum is now 7"),
        ("paths /v1/tables post responses 201", REMOVED, "201: was removed"),
        ("paths /v1/tables post responses 202", {}, "may now answer 202"),
        ("components responses Problem429 headers", REMOVED, "Retry-After: was removed"),
        (f"{SCHEMAS} PlayMoveInput required +", "pin", "pin: is now required"),
        (f"{SCHEMAS} PlayMoveInput properties moveNumber", TEXT, "no longer takes integer"),
        (f"{SCHEMAS} CreateTableInput properties botDelayMs default", 5, "600 became 5"),
        (f"{SCHEMAS} CreateTableInput properties fillWith default", "EASY", "became 'EASY'"),
        (f"{SCHEMAS} CalabazaDeckInput properties cats", REMOVED, "cats: was removed"),
        (f"{SCHEMAS} Emote enum 0", REMOVED, "no longer takes"),
        (f"{SCHEMAS} GameTable properties seed", REMOVED, "seed: was removed"),
        (f"{SCHEMAS} GameTable required 0", REMOVED, "may now be left out"),
        (f"{SCHEMAS} Player properties name", {"anyOf": [TEXT, {"type": "null"}]}, "be null"),
        (f"{SCHEMAS} TableStatus enum", REMOVED, "may now be any text"),
        (f"{SCHEMAS} TableStatus enum 0", REMOVED, "is no longer WAITING"),
        (f"{SCHEMAS} GameMove oneOf 0", REMOVED, "is no longer"),
    ],
)
def test_a_breaking_change_is_caught(path, value, named):
    assert named in "\n".join(openapi_breaks(FROZEN, edited(FROZEN, path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths /v1/accounts", {"post": {}}),
        ("paths /v1/lobby get parameters +", REGION),
        (f"{SCHEMAS} PlayMoveInput properties pin", TEXT),
        (f"{SCHEMAS} GameTable properties mood", TEXT | {"enum": ["MERRY"]}),
        (f"{SCHEMAS} TableStatus enum +", "PAUSED"),
        (f"{SCHEMAS} ProblemCode enum +", "TOO_MERRY"),
        (f"{SCHEMAS} TableEvent oneOf +", NEW_TYPE),
        (f"{SCHEMAS} GameState oneOf +", NEW_TYPE),
    ],
)
def test_an_addition_is_allowed(path, value):
    assert openapi_breaks(FROZEN, edited(FROZEN, path, value)) == []
