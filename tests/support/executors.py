"""Runs an operation on the planned executor and on Strawberry's own, and compares the two."""

import asyncio
import json

from graphql import (
    Undefined,
    get_named_type,
    get_nullable_type,
    is_abstract_type,
    is_enum_type,
    is_input_object_type,
    is_leaf_type,
    is_list_type,
    is_non_null_type,
)

from service.graphql.operations.errors import ErrorFormatter
from service.graphql.operations.requests import GraphQLRequest
from service.graphql.operations.runner import Runner
from service.model.settings import Settings

ROOMY = Settings(max_query_aliases=10_000, max_query_cost=10**15, max_query_tokens=100_000)
SWITCHES = ("a", "b")
# These fields change from one call to the next.
UNSTEADY = (
    "serverTime",
    "hint",
    "gameReview",
    "lobby",
    "leaderboard",
    "dailyDeal",
    "dailyStandings",
    "myDailyTries",
    "nameChoices",
    "recentOpponents",
    "exportMyData",
)


class Comparison:
    def __init__(self, schema):
        self.schema = schema
        self.runner = Runner(
            schema, ROOMY, lambda *_: None, ErrorFormatter(lambda error, _: error.key)
        )

    async def planned(self, query, variables, context):
        request = GraphQLRequest(query=query, variables=variables)
        result = self.runner.executor(await self.runner.prepare(request, context))
        result = result.execute_operation()
        return _outcome(await result if asyncio.iscoroutine(result) else result)

    async def stock(self, query, variables, context):
        return _outcome(await self.schema.execute(query, variables, context))


def _outcome(result):
    """As JSON, so that the order of keys counts, and 1 differs from true."""
    return json.dumps([result.data, [error.formatted for error in result.errors or ()]], indent=1)


class _Writer:
    """Writes a random valid document, with the features that clients' documents have."""

    def __init__(self, schema, random, literals, without):
        self.without = without
        self.schema, self.random, self.literals = schema, random, literals
        self.fragments, self.switches, self.aliases = {}, set(), 0

    def selections(self, type_, depth):
        count = self.random.randint(1, 4)
        return "{ " + " ".join(self.selection(type_, depth) for _ in range(count)) + " }"

    def selection(self, type_, depth):
        if depth and self.random.random() < (0.5 if is_abstract_type(type_) else 0.15):
            return self.fragment(type_, depth)
        fields = {n: f for n, f in getattr(type_, "fields", {}).items() if n not in self.without}
        names = [n for n, f in fields.items() if depth or is_leaf_type(get_named_type(f.type))]
        name = self.random.choice([*names, "__typename"])
        text, field = name, fields.get(name)
        arguments = self.arguments(field.args) if field else ""
        # Fields that share a key must agree in arguments and shape; the others are left to merge.
        if arguments or self.random.random() < 0.15 or self.is_ambiguous(name):
            self.aliases += 1
            text = f"x{self.aliases}: {name}" + (f"({arguments})" if arguments else "")
        text += self.directives()
        if field and not is_leaf_type(named := get_named_type(field.type)):
            text += self.selections(named, depth - 1)
        return text

    def is_ambiguous(self, name):
        types = self.schema.type_map.values()
        return (
            len({str(t.fields[name].type) for t in types if name in getattr(t, "fields", ())}) > 1
        )

    def fragment(self, type_, depth):
        related = self.schema.get_possible_types(type_) if is_abstract_type(type_) else []
        on = self.random.choice([type_, *related, *getattr(type_, "interfaces", ())])
        if on is not type_ and is_abstract_type(on) and is_abstract_type(type_):
            on = type_
        known = [name for name, (other, _) in self.fragments.items() if other is on]
        if known and self.random.random() < 0.3:
            return f"...{self.random.choice(known)}{self.directives()}"
        body = self.selections(on, depth - self.random.randint(0, 1))
        if self.random.random() < 0.5:
            condition = "" if on is type_ and self.random.random() < 0.5 else f"on {on.name}"
            return f"... {condition}{self.directives()} {body}"
        name = f"F{len(self.fragments)}"
        self.fragments[name] = (on, body)
        return f"...{name}{self.directives()}"

    def directives(self):
        text = ""
        for name in ("skip", "include"):
            if self.random.random() < 0.08:
                value = self.random.choice(["true", "false", *(f"${s}" for s in SWITCHES)])
                self.switches |= {value} - {"true", "false"}
                text += f" @{name}(if: {value})"
        return text

    def arguments(self, inputs):
        return ", ".join(
            f"{name}: {self.literal(each.type)}"
            for name, each in inputs.items()
            if (is_non_null_type(each.type) and each.default_value is Undefined)
            or self.random.random() < 0.4
        )

    def literal(self, type_):
        if not is_non_null_type(type_) and self.random.random() < 0.2:
            return "null"
        type_ = get_nullable_type(type_)
        if is_list_type(type_):
            items = (self.literal(type_.of_type) for _ in range(self.random.randint(0, 2)))
            return f"[{', '.join(items)}]"
        if is_input_object_type(type_):
            return f"{{{self.arguments(type_.fields)}}}"
        if is_enum_type(type_):
            return self.random.choice(list(type_.values))
        return json.dumps(self.random.choice(self.literals[type_.name]))


def random_document(schema, random, kind="query", depth=4, without=(), **literals):
    """`literals` lists the values to choose from for a scalar type, by its name."""
    graph = schema._schema
    usual = {"Int": [0, 1, 3], "String": ["", "año"], "ID": ["1"], "Boolean": [True, False]}
    usual["DateTime"] = ["2026-01-01T00:00:00Z"]
    writer = _Writer(graph, random, usual | literals, without)
    body = writer.selections(getattr(graph, f"{kind}_type"), depth)
    declared = ", ".join(f"{name}: Boolean = true" for name in sorted(writer.switches))
    fragments = (f"fragment {n} on {on.name} {text}" for n, (on, text) in writer.fragments.items())
    return "\n".join([f"{kind} {f'({declared})' if declared else ''} {body}", *fragments])
