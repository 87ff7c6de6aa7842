"""The planned executor against the stock one, on a schema whose resolvers misbehave at random."""

import asyncio
import enum
import gc
import json
from random import Random
from typing import Annotated, NamedTuple, NewType

import pytest
import strawberry
from graphql import Undefined, get_introspection_query
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from strawberry.extensions import FieldExtension
from strawberry.schema.config import StrawberryConfig

from service.graphql.plans import selections
from tests.support.executors import SWITCHES, Comparison, random_document

# Both executors drop coroutines that they have not started when a sibling fails.
pytestmark = pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")

Stamp = NewType("Stamp", int)


@strawberry.enum
class Suit(enum.Enum):
    CUPS = "cups"
    COINS = strawberry.enum_value("coins", name="GOLD")


@strawberry.enum
class Rank(enum.IntEnum):
    LOW = 0
    HIGH = 1


class Point(NamedTuple):
    x: object
    suit: object


@strawberry.type(name="Point")
class PointType:
    x: int
    suit: Suit | None


@strawberry.input
class Inner:
    suit: Suit = Suit.CUPS
    snake_case: int | None = strawberry.UNSET
    no_default: str | None


@strawberry.input
class Outer:
    inner: Inner | None = None
    inners: list[Inner | None] = strawberry.field(default_factory=list)
    ranks: list[Rank] | None = None


@strawberry.input
class Uncommon:
    maybe: strawberry.Maybe[int | None]
    again: "Uncommon | None" = None


class Shout(FieldExtension):
    def resolve(self, next_, source, info, **arguments):
        return f"{next_(source, info, **arguments)}!"


class Source:
    """Gives each field a value that depends only on where it is, never on when it is asked for."""

    def __init__(self, seed, mischief):
        self.seed, self.mischief = seed, mischief

    def __repr__(self):
        return self.seed

    def pick(self, name, *values):
        random = Random(f"{self.seed}/{name}")
        value = random.choice(values)
        if random.random() < self.mischief:
            odd = [
                None,
                None,
                Undefined,
                ValueError("returned"),
                "text",
                2**31,
                1.5,
                True,
                [7],
                ...,
            ]
            value = random.choice(odd)
        if value is ...:
            raise KeyError(name)
        return Later(value, random.randint(0, 2)) if random.random() < self.mischief else value

    def make(self, class_, name):
        made = class_.__new__(class_)
        Source.__init__(made, f"{self.seed}/{name}", self.mischief)
        return made

    def several(self, name, *classes):
        def item(index):
            try:
                return self.pick(f"{name}{index}", *(self.make(c, index) for c in classes))
            except KeyError:
                return None

        random = Random(f"{self.seed}/{name}/size")
        container = random.choice([list, tuple, list, tuple, iter])
        return container([item(index) for index in range(random.randint(0, 3))])


class Later:
    """An awaitable that is no coroutine, and that takes some turns of the event loop."""

    def __init__(self, value, turns):
        self.value, self.turns = value, turns

    def __await__(self):
        for _ in range(self.turns):
            yield
        return self.value


@strawberry.interface
class Animal(Source):
    @strawberry.field
    def name(self) -> str:
        return self.pick("name", "Rex", "Ñu")

    @strawberry.field
    def friend(self) -> "Animal | None":
        return self.pick("friend", self.make(Cat, "f"), self.make(Dog, "f"), self.make(Pup, "f"))


@strawberry.type
class Cat(Animal):
    __repr__ = Source.__repr__

    @strawberry.field
    def lives(self) -> int | None:
        return self.pick("lives", 9, 0, -(2**31), Rank.HIGH)

    @strawberry.field
    async def home(self) -> "Thing":
        await asyncio.sleep(0)
        return self.make(Thing, "home")


@strawberry.type
class Dog(Animal):
    __repr__ = Source.__repr__

    @strawberry.field
    def good(self) -> bool:
        return self.pick("good", True, False)


class Pup(Dog):
    """Not a type of its own."""


@strawberry.type
class Thing(Source):
    __repr__ = Source.__repr__
    seed: str
    mischief: float

    @strawberry.field
    def id(self) -> strawberry.ID:
        return self.pick("id", "a1", 5)

    @strawberry.field
    def stamp(self) -> Stamp | None:
        return self.pick("stamp", 1, 2, 0)

    @strawberry.field
    def suit(self) -> Suit:
        return self.pick("suit", Suit.CUPS, Suit.COINS, "coins")

    @strawberry.field
    def ranks(self) -> list[list[Rank | None]] | None:
        return self.pick("ranks", [[Rank.LOW, None], (1, Rank.HIGH)], [[5], None], [[Suit.CUPS]])

    @strawberry.field
    def points(self) -> list[PointType | None]:
        return self.pick("points", (Point(1, Suit.COINS), Point(None, None), Point(2, 3), 4), [])

    @strawberry.field
    def thing(self) -> "Thing | None":
        return self.pick("thing", self.make(Thing, "thing"), None)

    @strawberry.field
    def things(self) -> list["Thing"]:
        return self.several("things", Thing)

    @strawberry.field
    def dog(self) -> Dog | None:
        return self.pick("dog", *(self.make(class_, "dog") for class_ in (Dog, Pup, Thing)))

    @strawberry.field
    def animals(self) -> list[Animal] | None:
        return self.several("animals", Cat, Dog, Pup)

    @strawberry.field
    def mixed(self) -> "list[Mixed | None]":
        return self.several("mixed", Cat, Thing, Dog)

    @strawberry.field
    def echo(self, outer: Outer | None = None, count: int = 2, rank: Rank | None = None) -> str:
        return repr((outer, count, rank))

    @strawberry.field
    def echo_uncommon(self, value: Uncommon) -> str:
        return repr(value)

    @strawberry.field
    async def where(self, info: strawberry.Info) -> str:
        raw = info._raw_info
        nodes = [node.loc.start for node in raw.field_nodes]
        return repr((info.path, info.python_name, nodes, list(raw.fragments), info.variable_values))

    @strawberry.field(extensions=[Shout()])
    def extended(self) -> str:
        return self.seed

    @strawberry.field
    @staticmethod
    def by_parent(parent: strawberry.Parent[Source]) -> str:
        return parent.seed


Mixed = Annotated[Cat | Thing, strawberry.union("Mixed")]


class Context(Source):
    def __init__(self, seed, mischief):
        super().__init__(seed, mischief)
        self.log = []


@strawberry.type
class Query:
    @strawberry.field
    def thing(self, info: strawberry.Info) -> Thing | None:
        return info.context.make(Thing, "thing")

    @strawberry.field
    async def things(self, info: strawberry.Info) -> list[Thing]:
        return info.context.several("things", Thing)

    @strawberry.field
    def animals(self, info: strawberry.Info) -> list[Animal | None]:
        return info.context.several("animals", Cat, Dog)


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def slow(self, info: strawberry.Info, turns: int) -> Thing | None:
        info.context.log.append(f"begin {info.path.key}")
        await Later(None, turns)
        info.context.log.append(f"end {info.path.key}")
        return info.context.make(Thing, len(info.context.log))

    @strawberry.mutation
    def quick(self, info: strawberry.Info) -> Thing:
        info.context.log.append(f"do {info.path.key}")
        return info.context.pick("quick", info.context.make(Thing, len(info.context.log)))


class QuietSchema(strawberry.Schema):
    def process_errors(self, errors, execution_context=None):
        """Strawberry would log each one."""


STAMP = strawberry.scalar(name="Stamp", serialize=lambda value: f"at {value}" if value else None)
SCHEMA = QuietSchema(
    Query, Mutation, types=[Cat, Dog], config=StrawberryConfig(scalar_map={Stamp: STAMP})
)
documents = st.builds(
    random_document,
    st.just(SCHEMA),
    st.randoms(use_true_random=True),
    st.sampled_from(["query", "mutation"]),
)
switch_values = st.dictionaries(
    st.sampled_from(SWITCHES), st.sampled_from([True, False, True, False, None])
)
runs = st.lists(
    st.tuples(st.text("abc", max_size=4), st.sampled_from([0, 0.03, 0.15]), switch_values),
    min_size=2,
    max_size=3,
)


@pytest.fixture
def garbage_collected_last():
    """Python fails to warn of a dropped coroutine that is collected in a NamedTuple's code."""
    gc.disable()
    yield
    gc.collect()
    gc.enable()


@pytest.mark.usefixtures("garbage_collected_last", "writers_at_once")
@settings(
    max_examples=300, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
@given(documents, runs)
def test_data_errors_and_side_effects_are_the_stock_executors(query, runs):
    async def compare():
        # One plan serves all the runs, whose data and variables differ.
        comparison = Comparison(SCHEMA)
        # Writers know only the classes that the loop has met, so the first run comes again.
        for seed, mischief, variables in [*runs, runs[0]]:
            ours, theirs = Context(seed, mischief), Context(seed, mischief)
            planned = await comparison.planned(query, variables, ours)
            assert planned == await comparison.stock(query, variables, theirs)
            assert ours.log == theirs.log

    asyncio.run(compare())


@pytest.mark.usefixtures("writers_at_once")
async def test_a_writer_takes_the_place_of_the_loop_and_any_alias_is_only_a_key(monkeypatch):
    aliases = ["source", "value", "deadline", "given4", "field0", "import", "None", "_class__"]
    query = "{ thing { " + " ".join(f"{each}: seed" for each in aliases) + " } }"
    monkeypatch.setattr(selections, "run_fields", None)
    monkeypatch.setattr(selections, "SLICE_SECONDS", 60)
    data, errors = json.loads(await Comparison(SCHEMA).planned(query, {}, Context("a", 0)))
    assert (data, errors) == ({"thing": dict.fromkeys(aliases, "a/thing")}, [])


async def test_introspection_is_the_same():
    comparison, query = Comparison(SCHEMA), get_introspection_query(input_value_deprecation=True)
    planned = await comparison.planned(query, {}, None)
    assert planned == await comparison.stock(query, {}, None)
    assert json.loads(planned)[0]["__schema"]["mutationType"]["name"] == "Mutation"


@pytest.mark.parametrize(
    "variables",
    [
        {},
        {"count": None},
        {"count": 5, "suit": "GOLD"},
        {"outer": {"inner": {"snakeCase": 4}, "inners": [None, {}], "ranks": "HIGH"}},
    ],
)
async def test_variables_reach_arguments_alike(variables):
    query = """query ($outer: Outer, $count: Int, $suit: Suit) {
      thing { echo(outer: $outer, count: $count) }
      other: thing { echo(outer: {inner: {suit: $suit}}) }
    }"""
    comparison, context = Comparison(SCHEMA), Context("", 0)
    await comparison.planned(query, {"count": 1}, context)
    planned = await comparison.planned(query, variables, context)
    assert planned == await comparison.stock(query, variables, context)
    assert "Outer(" in planned
