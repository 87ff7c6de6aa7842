"""The dashboard's and the alerts' queries parse, and use only metrics and labels that exist."""

import json
import re
from pathlib import Path

import promql_parser
import pytest
import yaml

from tests.compatibility.promises.operating import describe_metrics

DEPLOY = Path(__file__).parents[2] / "deploy"
PANELS = json.loads((DEPLOY / "dashboard.json").read_text())["panels"]
(GROUP,) = yaml.safe_load((DEPLOY / "alerts.yaml").read_text())["groups"]
SUFFIXES = {"counter": ["_total"], "gauge": [""], "histogram": ["_bucket", "_count", "_sum"]}


@pytest.fixture(scope="module")
def labels_by_series():
    known = {"up": {"job", "instance"}}
    for name, metric in describe_metrics().items():
        for suffix in SUFFIXES[metric["type"]]:
            bucket = ["le"] if suffix == "_bucket" else []
            known[name + suffix] = {*known["up"], *metric["labels"], *bucket}
    return known


def labels_left_by(query, known):
    """The labels of a query's result. It fails on a series or a label that is not there."""
    match query:
        case str():
            return labels_left_by(
                promql_parser.parse(query.replace("$__rate_interval", "1m")), known
            )
        case promql_parser.VectorSelector():
            assert query.name in known
            assert {matcher.name for matcher in query.matchers.matchers} <= known[query.name]
            return known[query.name]
        case promql_parser.MatrixSelector():
            return labels_left_by(query.vector_selector, known)
        case promql_parser.AggregateExpr():
            kept = set(query.modifier.labels if query.modifier else ())
            assert kept <= labels_left_by(query.expr, known)
            return kept
        case promql_parser.Call():
            series = query.args[0 if query.func.name == "predict_linear" else -1]
            labels = labels_left_by(series, known)
            assert ("le" in labels) or query.func.name != "histogram_quantile"
            return labels
        case promql_parser.BinaryExpr():
            left = labels_left_by(query.lhs, known)
            if not isinstance(query.rhs, promql_parser.NumberLiteral):
                assert left == labels_left_by(query.rhs, known)
            return left
    raise NotImplementedError(type(query))


@pytest.mark.parametrize("panel", PANELS, ids=lambda panel: panel["title"])
def test_a_panel_reads_what_is_exposed(panel, labels_by_series):
    (target,) = panel["targets"]
    in_legend = set(re.findall(r"{{(\w+)}}", target.get("legendFormat", "")))
    assert in_legend == labels_left_by(target["expr"], labels_by_series) - {"le"}


@pytest.mark.parametrize("rule", GROUP["rules"], ids=lambda rule: rule["alert"])
def test_an_alert_reads_what_is_exposed(rule, labels_by_series):
    in_summary = set(re.findall(r"\$labels\.(\w+)", rule["annotations"]["summary"]))
    assert in_summary <= labels_left_by(rule["expr"], labels_by_series)


@pytest.mark.parametrize(
    "query",
    [
        "sobremesa_moves",
        'sobremesa_moves_total{seat="1"}',
        "sum by (seat) (sobremesa_moves_total)",
        "histogram_quantile(0.9, sum(sobremesa_bot_seconds_bucket))",
        "sobremesa_moves_total / sobremesa_errors_total",
    ],
)
def test_a_wrong_query_is_caught(query, labels_by_series):
    with pytest.raises(AssertionError):
        labels_left_by(query, labels_by_series)
