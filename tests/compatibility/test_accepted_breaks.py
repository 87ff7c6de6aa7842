"""A break is accepted only if the changelog tells users of it."""

import pytest

from tests.compatibility.accepted_breaks import ACCEPTED_BREAKS, unaccepted
from tests.compatibility.frozen import VERSION


@pytest.mark.parametrize("words", sorted(set(ACCEPTED_BREAKS.values())))
def test_the_changelog_has_a_row_for_each(request, words):
    changelog = (request.config.rootpath / "CHANGELOG.md").read_text("utf-8")
    since, _ = changelog.split(f"\n## {VERSION}\n")
    assert words
    assert any(words in line for line in since.splitlines() if line.startswith("|"))


def test_any_other_break_fails():
    assert unaccepted([*ACCEPTED_BREAKS, "Game: was removed"]) == ["Game: was removed"]
