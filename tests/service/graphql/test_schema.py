from graphql import (
    build_schema,
    is_introspection_type,
    is_specified_scalar_type,
    parse,
    validate,
)

from tests.support.documents import print_schema
from tests.support.every_field import every_field_query

SCHEMA = build_schema(print_schema())
TYPES = [
    each
    for each in SCHEMA.type_map.values()
    if not is_introspection_type(each) and not is_specified_scalar_type(each)
]


def test_the_committed_schema_is_current(request):
    committed = (request.config.rootpath / "schema.graphql").read_text("utf-8")
    assert committed.strip() == print_schema().strip(), "run `make schema`"


def test_everything_is_described():
    for each in TYPES:
        assert each.description, each.name
        members = getattr(each, "fields", None) or getattr(each, "values", {})
        for name, member in members.items():
            assert member.description, f"{each.name}.{name}"
            assert all(argument.description for argument in getattr(member, "args", {}).values())


def test_one_query_can_select_everything_without_aliases():
    assert validate(SCHEMA, parse(every_field_query(SCHEMA))) == []


def test_names_follow_the_conventions():
    assert (
        not {"Color", "Size", "Result", "Event", "Table", "Error", "Type"} & SCHEMA.type_map.keys()
    )
    for interface, suffix in (("GameMove", "Move"), ("TableEvent", "Event")):
        for member in SCHEMA.get_possible_types(SCHEMA.type_map[interface]):
            assert member.name.endswith(suffix)
    with_id = {each.name for each in TYPES if "id" in getattr(each, "fields", {})}
    assert with_id == {"Game", "GameTable", "Player", "Seat", "Tournament"}
