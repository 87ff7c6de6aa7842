"""What a plug-in's author meets between a check that passes and a table that shows."""

from dataclasses import dataclass, replace
from enum import Enum
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from msgspec import ValidationError

from service.games.derived.fitting import MisfitError
from service.games.plug_ins import catalogue_of
from service.graphql.schema import Schema
from service.i18n import translator_for
from service.tables.play.moves import take_step
from service.web.hosted_games import hosted_games_module
from sobremesa import Dealer, HostedGame, Narrator, Reason
from tests.ai.generic.test_search import Nim

ENGLISH = Narrator(translator_for("en"), None, ("Ana", "Bo"))


def hosted(package, texts=None):
    if texts:
        (package.source / "locales" / "en" / f"{package.key}.toml").write_text(texts)
    return catalogue_of([HostedGame(package.rules())])[package.key]


def test_a_reason_has_its_details_and_one_with_a_wrong_blank_is_left_out(package):
    api = hosted(package, "[reasons]\nwins = 'It wins {count}.'\nslip = '{cuont}'").api
    assert api.reason_text(Reason("wins", {"count": 2}), ENGLISH) == "It wins 2."
    assert api.reason_text(Reason("slip", {"count": 2}), ENGLISH) is None


def test_a_concealed_move_has_its_hidden_label(package):
    package.edit("    card: int\n", "    card: int | None\n")
    game = hosted(package, "[moves]\nplay = 'Play the {card}'\nplay_hidden = 'Play a card'")
    [play] = game.rules.move_types
    labels = [game.api.move(play(card), ENGLISH).word() for card in (7, None)]
    assert labels == ["Play the 7", "Play a card"]


def test_an_event_may_be_named_hidden_and_hidden_files_are_passed_over(package):
    package.edit('"trick_won"', '"trick_hidden"')
    (package.source / "locales" / "en" / f"._{package.key}.toml").write_bytes(b"\0\5\x16\7\xff")
    game = hosted(package, "events.trick_hidden = '{player} hid {points}.'")
    header = {"version": 1, "at": 0, "seat": 0, "move_number": 1}
    assert game.api.event(game.rules.event_types[1](0, 3), header, ENGLISH).word() == "Ana hid 3."


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("View(hand, trick,", "View(hand, None if reveal else trick,", MisfitError),
        ("(0,) * seats, 0)", "(0.5,) * seats, 0)", ValidationError),
    ],
)
def test_a_step_that_could_not_be_shown_or_read_back_is_not_stored(package, old, new, error):
    package.edit(old, new)
    game = hosted(package)
    step = game.rules.start(2, game.rules.options_type(), Dealer(bytes(32)))
    table = SimpleNamespace(hosted=game, rules=game.rules, seats=[None, None])
    with pytest.raises(error):
        take_step(SimpleNamespace(table=table), step)


class Colour(Enum):
    RED = 1


class Goal(NamedTuple):
    colour: Colour


class GoStone(NamedTuple):
    from_: "int"


@dataclass(frozen=True)
class Board:
    goal: "Goal"
    stone: "GoStone | None"


def test_two_games_share_classes_and_each_has_its_own_words(tmp_path):
    games = []
    for key in ("go", "renju"):
        (tmp_path / key / "en").mkdir(parents=True)
        (tmp_path / key / "en" / f"{key}.toml").write_text(
            f"values.colour.red = 'red in {key}'\nthings.go_stone = 'stone in {key}'"
        )
        rules = type("Rules", (Nim,), {"key": key, "view_type": Board})()
        games.append(HostedGame(rules, words=tmp_path / key))
    catalogue = catalogue_of(games)
    schema, layout = Schema(catalogue).as_str(), hosted_games_module(catalogue)
    for name in ("GoGoal", "GoStone", "RenjuGoal"):
        assert f"type {name} {{" in schema
    for words in ("red in go", "red in renju", "stone in go", "stone in renju"):
        assert words in layout


class Limits(NamedTuple):
    least: int = 1
    most: int = 3


@dataclass(frozen=True)
class Variants:
    limits: Limits = Limits(most=5)  # noqa: RUF009


class LimitedNim(Nim):
    key, options_type = "limited", Variants


def test_a_group_of_options_keeps_the_defaults_that_its_owner_gave_it():
    api = catalogue_of([HostedGame(LimitedNim())])["limited"].api
    form = api.describe_options(ENGLISH.translator)
    assert [(each.path, each.default) for each in form] == [
        ("limits.least", "1"),
        ("limits.most", "5"),
    ]
    given = SimpleNamespace(limits=SimpleNamespace(least=2, most=None))
    assert api.parse_options(given) == replace(Variants(), limits=Limits(2, 5))
