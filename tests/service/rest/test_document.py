import json
import subprocess
from pathlib import Path

import pytest
import strawberry
from graphql import GraphQLEnumType, GraphQLObjectType, build_schema, is_abstract_type

from service.api.declare import computed, field
from service.api.games.game_types import GameTypes
from service.games.registry import default_catalogue
from service.rest.rendering import renderer
from service.rest.schemas import Components
from tests.support.documents import print_openapi
from tests.support.processes import SOBREMESA
from tests.support.rest import document

ROOT = Path(__file__).parents[3]
GRAPHQL = build_schema((ROOT / "schema.graphql").read_text("utf-8"))


def test_the_committed_document_is_the_served_and_the_printed_one(node, http):
    committed = (ROOT / "docs/openapi.json").read_text("utf-8")
    printed = subprocess.run([SOBREMESA, "schema", "--openapi"], capture_output=True, check=True)

    assert printed.stdout.decode() == committed, "sobremesa schema --openapi > docs/openapi.json"
    assert http.get(f"{node.url}/openapi.json").json() == json.loads(committed)


def test_it_is_valid_openapi_3_1():
    document().validate()
    assert document().raw_schema["openapi"].startswith("3.1.")


def test_each_graphql_operation_has_a_route_of_its_name():
    paths = json.loads(print_openapi())["paths"].values()
    operations = {operation["operationId"] for path in paths for operation in path.values()}
    roots = (GRAPHQL.query_type, GRAPHQL.mutation_type, GRAPHQL.subscription_type)
    assert {name for root in roots for name in root.fields} <= operations


def test_types_have_the_names_and_members_that_they_have_in_graphql():
    schemas = json.loads(print_openapi())["components"]["schemas"]
    assert {"GameState", "GameOptions", "GameMove", "TableEvent"} <= schemas.keys()
    for name, schema in schemas.items():
        twin = GRAPHQL.get_type(name)
        if isinstance(twin, GraphQLEnumType):
            assert schema["enum"] == list(twin.values)
        elif isinstance(twin, GraphQLObjectType):
            assert schema["properties"].keys() - {"typename"} <= twin.fields.keys()
        elif is_abstract_type(twin):
            members = {member.name for member in GRAPHQL.get_possible_types(twin)}
            assert schema["discriminator"]["mapping"].keys() == members


@strawberry.interface(description="A throw.")
class Throw:
    dice_count: int = field("How many.")


@strawberry.type(description="A throw of a new game.")
class LuckyThrow(Throw):
    faces: list[int] | None = field("What came up.")

    @computed("Their sum.")
    def total(self) -> int:
        return sum(self.faces)


def test_a_new_games_types_need_no_code_here():
    game_types = GameTypes(default_catalogue())
    game_types.moves_and_events.append(LuckyThrow)
    components = Components(game_types)
    components.add(Throw)
    rendered = renderer(Throw)(LuckyThrow(dice_count=2, faces=(3, 4)))

    assert rendered == {"typename": "LuckyThrow", "diceCount": 2, "faces": [3, 4], "total": 7}
    assert components.schemas["LuckyThrow"]["required"] == list(rendered)


def test_a_field_that_rest_cannot_serve_is_refused_at_once():
    @strawberry.type
    class Cup:
        @computed("Needs an argument.")
        def shake(self, times: int) -> int:
            return times

    with pytest.raises(TypeError, match=r"shake .* GRAPHQL_ONLY"):
        Components(GameTypes(default_catalogue())).add(Cup)
