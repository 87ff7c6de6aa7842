"""The games' API types, in a schema of their own, under one query that selects everything."""

from functools import reduce
from operator import or_
from typing import Annotated

import graphql
import pytest
import strawberry
from strawberry.schema.config import StrawberryConfig

from engine.calabaza.cards import Pumpkin
from engine.calabaza.options import DeckOptions
from engine.calabaza.options import Options as CalabazaOptions
from engine.game import MovePlayed
from engine.kumbha.pieces import Palette
from engine.registry import GAMES
from service.api.games.game_api import GameMove, TableEvent
from service.games.registry import GAME_APIS
from service.i18n import translator_for
from service.model.instants import Instant
from tests.support.narration import HEADER, narrator_for
from tests.support.playthroughs import playthrough, setup_named, setups_of
from tests.support.positions import calabaza_at, kumbha_at, started

APIS = GAME_APIS.values()
KUMBHA, CALABAZA = GAME_APIS["kumbha"], GAME_APIS["calabaza"]


def union_of(name, types):
    return Annotated[reduce(or_, types), strawberry.union(name, description=name)]


@strawberry.type
class Query:
    state: union_of("GameState", [api.state_type for api in APIS])
    options: union_of("GameOptions", [api.options_type for api in APIS])
    moves: list[GameMove]
    events: list[TableEvent]

    @strawberry.field
    def parsed(self, c: CALABAZA.options_input_type, k: KUMBHA.options_input_type) -> str:
        return repr((CALABAZA.parse_options(c), KUMBHA.parse_options(k).palette))


SCHEMA = strawberry.Schema(
    Query,
    types=[each for api in APIS for each in api.move_types + api.event_types],
    config=StrawberryConfig(scalar_map={Instant: strawberry.scalar(name="DateTime")}),
)._schema
GAME_TYPES = [
    each for name, each in SCHEMA.type_map.items() if name.startswith(("Kumbha", "Calabaza"))
]


def everything_in(field_type):
    named = graphql.get_named_type(field_type)
    if graphql.is_leaf_type(named):
        return ""
    if graphql.is_abstract_type(named):
        members = SCHEMA.get_possible_types(named)
        parts = [f"... on {member.name} {everything_in(member)}" for member in members]
    else:
        parts = [f"{name} {everything_in(field.type)}" for name, field in named.fields.items()]
    return f"{{ __typename {' '.join(parts)} }}"


def select(*names):
    fields = SCHEMA.query_type.fields
    parts = (f"{name} {everything_in(fields[name].type)}" for name in names)
    return graphql.parse(f"{{ {' '.join(parts)} }}")


EVERYTHING = select("state", "options", "moves", "events")


def run(document, **root):
    values = {"state": None, "options": None, "moves": [], "events": []} | root
    reply = graphql.execute_sync(SCHEMA, document, Query(**values))
    assert reply.errors is None
    return reply.data


def state_of(position, viewer=None):
    state = GAME_APIS[position.game.key].state(position.view(viewer))
    return run(select("state"), state=state)["state"]


def test_every_game_has_an_api():
    assert GAME_APIS.keys() == GAMES.keys()


def test_one_query_selects_every_field_without_aliases():
    assert graphql.validate(SCHEMA, EVERYTHING) == []


def test_everything_is_described():
    for each in GAME_TYPES:
        members = each.values if graphql.is_enum_type(each) else each.fields
        assert each.description, each.name
        assert [name for name, member in members.items() if not member.description] == []


def test_moves_end_in_move_and_events_in_event_and_both_carry_the_games_name():
    for key, api in GAME_APIS.items():
        for types, suffix in [(api.move_types, "Move"), (api.event_types, "Event")]:
            names = [each.__name__ for each in types]
            assert all(name.startswith(key.title()) and name.endswith(suffix) for name in names)


@pytest.mark.parametrize("key", GAME_APIS)
def test_every_kind_of_move_and_event_resolves_for_a_seat_and_a_spectator(key):
    api, met = GAME_APIS[key], set()
    for setup in setups_of(key):
        narrator, options = narrator_for(setup), api.options(setup.seats, setup.options)
        for step in playthrough(setup, "a") + playthrough(setup, "b"):
            for viewer in (step.events[0].seat, None):
                moves, events = [], []
                for event in (event.seen_by(viewer) for event in step.events):
                    if isinstance(event, MovePlayed):
                        moves.append(api.move(event.move, narrator))
                    else:
                        events.append(api.event(event, HEADER, narrator))
                kinds = {(type(each), viewer is None) for each in moves + events}
                if kinds - met:
                    met |= kinds
                    state = api.state(api.game.view(step.state, viewer))
                    run(EVERYTHING, state=state, options=options, moves=moves, events=events)
    assert {kind for kind, _ in met} == {*api.move_types, *api.event_types}


def test_a_trade_tells_its_goals_apart():
    game = kumbha_at("red-large:0,0", "green-small", "blue-small").play("trade:1")
    played, traded = game.step.events
    narrator = narrator_for(setup_named("kumbha-2-usual"))
    moves, events = [KUMBHA.move(played.move, narrator)], [KUMBHA.event(traded, HEADER, narrator)]
    data = run(select("moves", "events"), moves=moves, events=events)
    (move,), (event,) = data["moves"], data["events"]
    assert (move["notation"], move["withSeat"], move["pyramid"]["color"]) == ("trade:1", 1, "GREEN")
    assert (event["givenGoal"], event["receivedGoal"]) == ("RED", "YELLOW")


def test_kumbha_lists_every_group_and_each_colours_largest():
    state = state_of(kumbha_at("red-large:0,0 blue-large:1,0 red-large:2,0 red-large:2,1", "", ""))
    groups = [(group["color"], group["pyramidCount"]) for group in state["groups"]]
    assert groups == [("RED", 2), ("RED", 1), ("BLUE", 1)]
    assert [group["pyramidCount"] for group in state["largestGroups"]] == [2, 0, 0, 1, 0]
    cells = [(each["x"], each["y"]) for each in state["largestGroups"][0]["pyramids"]]
    assert (cells, state["groupSizeToWin"]) == ([(2, 0), (2, 1)], 6)


def test_kumbhas_legend_follows_the_palette():
    legend = state_of(started("kumbha", 2, palette=Palette.XENO))["legend"]
    assert [(entry["color"], entry["shownAs"], entry["action"]) for entry in legend] == [
        ("RED", "ORANGE", "GRAB"),
        ("YELLOW", "CLEAR", "RELOCATE"),
        ("GREEN", "CYAN", "TRADE"),
        ("BLUE", "PURPLE", "REDEAL"),
        ("BLACK", "WHITE", "NEW_HAND"),
    ]


def test_a_closed_sack_hides_a_seats_count_of_types():
    state = state_of(calabaza_at("doctor", "onion: lemon [lemon]", "apple: lemon lemon onion"), 0)
    assert [seat["typeCount"] for seat in state["seats"]] == [None, 2]
    assert state["typesToWin"] == 5


def test_only_solo_says_how_many_draws_it_has_in_all():
    solo, duel = (state_of(started("calabaza", seats)) for seats in (1, 2))
    assert (solo["totalDraws"], duel["totalDraws"]) == (28, None)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("{}", CalabazaOptions()),
        ("{adventurer: null, deck: null}", CalabazaOptions()),
        ("{openSacks: true, adventurer: LEMON}", CalabazaOptions(True, Pumpkin.LEMON)),
        ("{deck: {cats: 0, jacks: null}}", CalabazaOptions(deck=DeckOptions(cats=0))),
    ],
)
def test_options_left_out_or_null_keep_their_defaults(given, expected):
    data = run(graphql.parse(f"{{ parsed(c: {given}, k: {{}}) }}"))
    assert data["parsed"] == repr((expected, Palette.RAINBOW))


def test_options_come_back_with_the_deck_in_play():
    deck = CALABAZA.options(4, CalabazaOptions(deck=DeckOptions(cats=0))).deck
    assert (deck.cats, deck.pumpkins_per_type, deck.sacks) == (0, 5, 4)


@pytest.mark.parametrize("key", GAME_APIS)
def test_the_form_describes_every_field_of_the_input(key):
    def paths(input_type, prefix=""):
        for name, field in input_type.fields.items():
            if graphql.is_input_object_type(named := graphql.get_named_type(field.type)):
                yield from paths(named, f"{name}.")
            else:
                yield prefix + name, list(getattr(named, "values", ()))

    api = GAME_APIS[key]
    described = api.describe_options(translator_for("es"))
    form = [(option.path, [choice.value for choice in option.choices]) for option in described]
    assert form == list(paths(SCHEMA.type_map[api.options_input_type.__name__]))
