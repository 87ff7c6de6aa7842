"""1.1's commands, flags, settings and metrics still mean what they meant."""

import re

import pytest

from tests.compatibility.accepted_breaks import unaccepted
from tests.compatibility.editing import REMOVED, edited
from tests.compatibility.frozen import frozen_json
from tests.compatibility.promises.operating import (
    describe_commands,
    describe_metrics,
    describe_settings,
    input_breaks,
    metric_breaks,
)

COMMANDS, SETTINGS, METRICS = (
    frozen_json(f"{n}.json") for n in ("commands", "settings", "metrics")
)


def test_no_command_or_flag_is_broken():
    assert unaccepted(input_breaks(COMMANDS, describe_commands(), "sobremesa")) == []


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("retry-parked", REMOVED, "retry-parked: was removed"),
        ("--version", REMOVED, "--version: was removed"),
        ("serve properties --no-bots", REMOVED, "serve.--no-bots: was removed"),
        ("serve required +", "--realm", "--realm: is now required"),
        ("arena properties --games default", 10, "100 became 10"),
        ("arena properties --games maximum", 500, "maximum is now 500"),
        ("arena properties --seed type", "integer", "no longer takes string"),
    ],
)
def test_a_broken_command_is_caught(path, value, named):
    today = edited(COMMANDS, f"properties {path}", value)
    (found,) = input_breaks(COMMANDS, today, "sobremesa")
    assert named in found


def test_no_setting_is_broken():
    assert unaccepted(input_breaks(SETTINGS, describe_settings(), "settings")) == []


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("properties SOBREMESA_GRAPHIQL", REMOVED, "SOBREMESA_GRAPHIQL: was removed"),
        ("properties REDIS_URL", REMOVED, ".REDIS_URL: was removed"),
        ("properties SOBREMESA_GUEST_DAYS default", 30, "365 became 30"),
        ("properties SOBREMESA_DRAIN_SECONDS minimum", 1, "minimum is now 1"),
        ("properties SOBREMESA_REDIS_MODE enum 1", REMOVED, "no longer takes sentinel"),
        ("required +", "SOBREMESA_REALM", "SOBREMESA_REALM: is now required"),
    ],
)
def test_a_broken_setting_is_caught(path, value, named):
    (found,) = input_breaks(SETTINGS, edited(SETTINGS, path, value), "settings")
    assert named in found


def test_no_metric_is_broken():
    assert unaccepted(metric_breaks(METRICS, describe_metrics())) == []


def test_a_node_serves_every_metric(node, http):
    served = re.findall(r"^# TYPE (\w+?)(?:_total)? ", http.get(f"{node.url}/metrics").text, re.M)
    assert (METRICS.keys() & describe_metrics().keys()) - set(served) == set()


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("sobremesa_redis_up", REMOVED, "was removed"),
        ("sobremesa_moves labels 0", REMOVED, "its labels"),
        ("sobremesa_moves labels +", "realm", "its labels"),
        ("sobremesa_moves type", "gauge", "its type"),
        ("sobremesa_bot_seconds buckets", ["inf"], "lost the bucket 0.25"),
    ],
)
def test_a_broken_metric_is_caught(path, value, named):
    assert named in "\n".join(metric_breaks(METRICS, edited(METRICS, path, value)))
