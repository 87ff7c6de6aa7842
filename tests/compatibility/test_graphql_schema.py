"""Today's GraphQL schema serves every client of 1.1's."""

import re

import pytest

from tests.compatibility.accepted_breaks import unaccepted
from tests.compatibility.frozen import frozen_text
from tests.compatibility.promises.graphql_schema import graphql_breaks
from tests.support.processes import printed_by

FROZEN = frozen_text("schema.graphql")


def breaks_after(pattern, replacement):
    # The schema is easier to edit without its descriptions.
    bare = re.sub(r'(?s)""".*?"""', "", FROZEN)
    edited, count = re.subn(pattern, replacement, bare, count=1)
    assert count
    return graphql_breaks(FROZEN, edited)


def test_nothing_in_it_is_broken():
    assert unaccepted(graphql_breaks(FROZEN, printed_by("schema"))) == []


@pytest.mark.parametrize("mutation", ["resign", "quickMatch", "rematch", "deleteMyData"])
def test_a_removed_mutation_is_caught(mutation):
    pattern = rf"(?s)(type Mutation {{.*?)\n  {mutation}(\(.*?\))?: \S+"
    (found,) = breaks_after(pattern, r"\1")
    assert f"Mutation.{mutation} was removed" in found


@pytest.mark.parametrize(
    ("pattern", "replacement", "named"),
    [
        (r"input PlayMoveInput {", r"\g<0> pin: Int!", "pin"),
        (r"\n  lobby\(", r"\g<0> region: String!", "region"),
        (r"botDelayMs: Int! = 600", "botDelayMs: Int! = 500", "600 became 500"),
        (r"first: Int! = 3\n", "first: Int! = 4\n", "(first:): the default 3 became 4"),
        (r"moveCount: Int!", "moveCount: Int", "moveCount"),
        (r"\n  EXPERT\n", "\n", "EXPERT"),
        (r"(union GameState = .*)\| KumbhaState", r"\1", "KumbhaState"),
    ],
)
def test_a_breaking_change_is_caught(pattern, replacement, named):
    (found,) = breaks_after(pattern, replacement)
    assert named in found


@pytest.mark.parametrize(
    ("opening", "addition"),
    [
        ("input PlayMoveInput {", "pin: Int"),
        ("type GameTable {", "mood: String!"),
        ("enum BotLevel {", "MASTER"),
        ("union GameState =", "GameTable |"),
    ],
)
def test_an_addition_is_allowed(opening, addition):
    assert breaks_after(opening, f"{opening} {addition}") == []
