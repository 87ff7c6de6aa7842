"""examples/typescript, as its user runs it and under a bad network."""

import pytest

from tests.support.node_scripts import EXAMPLE, run, run_script


def test_the_example_compiles_under_strict():
    assert "error" not in run("npm", "run", "check", cwd=EXAMPLE)


@pytest.mark.parametrize("game", ["calabaza", "kumbha"])
def test_the_example_prints_a_whole_game(node, game):
    options = ("--url", node.graphql_url, "--game", game, "--bot-delay-ms", "0")
    lines = run("npm", "start", "--silent", "--", *options, cwd=EXAMPLE).splitlines()
    assert [int(line.partition(".")[0]) for line in lines] == list(range(1, len(lines) + 1))
    assert " win" in lines[-1]


def test_a_reconnect_repeats_no_event_and_a_late_reply_rewinds_nothing(node, spectator):
    [seen] = run_script("apollo", node.graphql_url, "KUMBHA")
    table = spectator.table(seen["table"]["id"])
    assert table["status"] == seen["table"]["status"] == "FINISHED"
    assert seen["sockets"] == 2
    assert seen["events"] == list(range(1, table["version"] + 1))
    assert seen["lateReplies"] > 0
    assert seen["cachedVersions"] == sorted(seen["cachedVersions"])
    normalised = sorted(key.partition(":")[0] for key in seen["cacheKeys"] if ":" in key)
    assert normalised == ["GameTable", "Player", "Seat", "Seat"]
