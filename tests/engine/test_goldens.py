"""Pins whole games, so that a seed and its moves give the same game in every release.

A difference here breaks stored tables and exported records: it needs a new rules version, unless
only a view has grown. UPDATE_GOLDENS=1 writes the files anew.
"""

import hashlib
import os
from pathlib import Path

import msgspec
import pytest

from tests.support.playthroughs import move_of, playthrough, setup_named

GOLDENS = Path(__file__).parent / "goldens"
# Seeds of short games that have every kind of move and event of their set-up.
SEEDS = {
    "kumbha-2-usual": "1",
    "kumbha-5-usual": "0",
    "calabaza-1-usual": "3",
    "calabaza-3-usual": "41",
}


def as_json(value):
    return msgspec.json.encode(value).decode()


def digest(setup, step, viewer):
    events = [(event.kind, event.seen_by(viewer)) for event in step.events]
    sight = as_json([setup.game.view(step.state, viewer), events])
    return hashlib.sha256(sight.encode()).hexdigest()[:6]


def transcript(setup, seed):
    game, steps = setup.game, playthrough(setup, seed)
    yield f"rules version {game.rules_version}"
    yield f"stored start {as_json(steps[0].state)}"
    yield "move | a digest of the view and events of each seat, then of a spectator | events"
    for number, step in enumerate(steps):
        notation = move_of(step).notation if number else "start"
        digests = " ".join(digest(setup, step, viewer) for viewer in setup.viewers)
        kinds = " ".join(event.kind for event in step.events[bool(number) :])
        yield f"{number} {notation} | {digests} | {kinds}".rstrip()
        if number == len(steps) // 2:
            for viewer in (0, None):
                yield f"view of {viewer} {as_json(game.view(step.state, viewer))}"
    yield f"revealed {as_json(game.view(steps[-1].state, None, reveal=True))}"
    result = msgspec.to_builtins(game.result(steps[-1].state))
    yield f"result {as_json({name: given for name, given in result.items() if given is not None})}"


@pytest.mark.parametrize(("name", "seed"), SEEDS.items())
def test_a_pinned_game_plays_as_it_always_has(name, seed):
    file, lines = GOLDENS / f"{name}.txt", list(transcript(setup_named(name), seed))
    if os.environ.get("UPDATE_GOLDENS"):
        file.write_text("\n".join(lines) + "\n")
    assert lines == file.read_text().splitlines()
