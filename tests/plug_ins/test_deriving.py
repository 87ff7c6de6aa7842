"""Options in groups, lists and enums, as input and as a form."""

from dataclasses import dataclass, field
from enum import StrEnum
from types import SimpleNamespace

import pytest
from strawberry import UNSET

from service.games.derived.options import parse_input
from service.games.plug_ins import catalogue_of
from service.graphql.schema import Schema
from service.i18n import translator_for
from sobremesa import HostedGame, InvalidSetupError
from tests.ai.generic.test_search import Nim


class Ending(StrEnum):
    """Who wins."""

    LAST_WINS = "last_wins"
    """Whoever takes the last stone."""
    LAST_LOSES = "last_loses"


@dataclass(frozen=True)
class Limits:
    most: int = field(default=3, metadata={"min": 2, "max": 9})
    """The most stones that
    one move takes.

    This paragraph is for programmers.
    """
    banned: tuple[int, ...] = ()


@dataclass(frozen=True)
class Variants:
    ending: Ending = Ending.LAST_WINS
    limits: Limits = Limits()


class VariedNim(Nim):
    key, options_type = "varied", Variants


@pytest.fixture(scope="module")
def catalogue():
    return catalogue_of([HostedGame(VariedNim())])


def test_docstrings_describe_the_types(catalogue):
    schema = Schema(catalogue).as_str()
    assert '"""The most stones that one move takes."""\n  most: Int!' in schema
    assert '"""Whoever takes the last stone."""\n  LAST_WINS' in schema
    assert '"""Last loses."""\n  LAST_LOSES' in schema
    assert "limits: VariedLimitsInput\n" in schema
    assert "type VariedTakeMove implements GameMove" in schema


def test_the_form_has_each_option_that_a_control_can_set(catalogue):
    ending, most = catalogue["varied"].api.describe_options(translator_for("es"))
    assert (ending.path, ending.default, ending.choices[1].label) == (
        "ending",
        "LAST_WINS",
        "Last loses",
    )
    assert (most.path, most.label, most.default, most.min, most.max) == (
        "limits.most",
        "Most",
        "3",
        2,
        9,
    )


def test_what_is_left_out_or_null_keeps_its_default():
    given = SimpleNamespace(ending=None, limits=SimpleNamespace(most=UNSET, banned=[0, 2]))
    assert parse_input(Variants, given) == Variants(limits=Limits(banned=(0, 2)))


def test_a_bound_inside_a_group_is_enforced():
    with pytest.raises(InvalidSetupError) as refusal:
        VariedNim().check_setup(2, Variants(limits=Limits(most=10)))
    assert refusal.value.field == "limits.most"
