"""Every operation that the service offers, and the request that asks for it."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

import graphql
from graphql import GraphQLField, GraphQLNamedType, get_named_type

from benchmarks.service.wide.serve import CATALOGUE
from service.graphql.schema import Schema
from service.rest.app import print_openapi

REST, GRAPHQL = "REST", "GraphQL"
# The OpenAPI document leaves these out.
_PLAIN_ROUTES = ("/healthz", "/readyz", "/metrics", "/openapi.json")
_LISTED_TABLE = """{
    id version moveCount status toAct mySeat isMyTurn turnDeadline game { kind name }
    seats { id index name bot online } result { winners text }
}"""
# REST has a route for each of these.
_LEFT_OUT = {"GameTable.events", "GameTable.recentEvents", "Game.rules", "Game.options"}


class Request(NamedTuple):
    method: str
    url: str
    body: object = None
    is_stream: bool = False


class Surface:
    """Writes requests from the GraphQL schema and the OpenAPI document."""

    def __init__(self) -> None:
        self._schema = schema = graphql.build_schema(Schema(CATALOGUE).as_str())
        roots = (schema.query_type, schema.mutation_type, schema.subscription_type)
        self._fields = {
            name: (root.name.lower(), field)
            for root in roots
            for name, field in root.fields.items()
        }
        document = json.loads(print_openapi(CATALOGUE, with_operator=True))
        self._schemas = document["components"]["schemas"]
        self._routes = {path: ("GET", path, {}) for path in _PLAIN_ROUTES} | {
            route["operationId"]: (method.upper(), path, route)
            for path, routes in document["paths"].items()
            for method, route in routes.items()
        }

    @property
    def operations(self) -> set[str]:
        return self._fields.keys() | self._routes.keys()

    def apis_of(self, operation: str) -> list[str]:
        offers = {REST: self._routes, GRAPHQL: self._fields}
        return [api for api, operations in offers.items() if operation in operations]

    def request(
        self, api: str, operation: str, given: Mapping[str, Any], facts: Mapping[str, Any]
    ) -> Request:
        """Return a request with the `given` arguments, and those of the `facts` that it needs."""
        write = self._rest if api == REST else self._graphql
        return write(operation, given, facts)

    def _rest(self, operation: str, given: Mapping[str, Any], facts: Mapping[str, Any]) -> Request:
        method, path, route = self._routes[operation]
        known = {**facts, **given}
        query = {
            each["name"]: known[each["name"]]
            for each in route.get("parameters", ())
            if each.get("in") == "query" and (each.get("required") or each["name"] in given)
        }
        body = None
        if "requestBody" in route:
            shape = route["requestBody"]["content"]["application/json"]["schema"]
            shape = self._schemas[shape.get("anyOf", [shape])[0]["$ref"].rpartition("/")[2]]
            names = {*shape.get("required", ()), *shape["properties"].keys() & given.keys()}
            body = {name: known[name] for name in names}
        url = f"{path.format_map(known)}?{urlencode(query)}".removesuffix("?")
        return Request(method, url, body, is_stream=path.endswith("/stream"))

    def _graphql(
        self, operation: str, given: Mapping[str, Any], facts: Mapping[str, Any]
    ) -> Request:
        kind, field = self._fields[operation]
        known = {"id": facts.get("tableId"), **facts, **given}
        given = {"statuses": given["status"], **given} if "status" in given else given

        def filled(places: Mapping[str, Any]) -> dict[str, Any]:
            values = {}
            for name, place in places.items():
                if name in ("input", "filter"):
                    values[name] = filled(get_named_type(place.type).fields)
                elif name in given:
                    values[name] = given[name]
                elif graphql.is_required_argument(place):
                    values[name] = known[name]
            return values

        variables = filled(field.args)
        declared = " ".join(f"${name}: {field.args[name].type}" for name in variables)
        passed = " ".join(f"{name}: ${name}" for name in variables)
        head = f"({declared}) {{ {operation}({passed})" if variables else f"{{ {operation}"
        query = f"{kind} {head} {self._selection(field, facts.get('game', ''))} }}"
        body = {"query": query, "variables": variables}
        return Request("POST", "/graphql", body, is_stream=kind == "subscription")

    def _selection(self, field: GraphQLField, game: str, *, in_page: bool = False) -> str:
        """Select every field, but of a table in a list only what a list shows."""
        type_ = get_named_type(field.type)
        if graphql.is_leaf_type(type_):
            return ""
        if in_page and type_.name == "GameTable":
            return _LISTED_TABLE
        if graphql.is_union_type(type_):
            own = (each for each in type_.types if game and each.name.upper().startswith(game))
            spreads = (f"... on {each} {self._all_of(each, game, in_page)}" for each in own)
            return f"{{ __typename {' '.join(spreads)} }}"
        return self._all_of(type_, game, in_page or type_.name.endswith("Page"))

    def _all_of(self, type_: GraphQLNamedType, game: str, in_page: bool) -> str:
        fields = (
            f"{name} {self._selection(field, game, in_page=in_page)}"
            for name, field in type_.fields.items()
            if f"{type_}.{name}" not in _LEFT_OUT
            and not any(map(graphql.is_required_argument, field.args.values()))
        )
        return f"{{ {' '.join(fields)} }}"
