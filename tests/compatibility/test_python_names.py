"""The names in 1.1's `sobremesa` can be imported, called and subclassed as they could."""

from dataclasses import make_dataclass
from enum import StrEnum

import pytest

from tests.compatibility.accepted_breaks import unaccepted
from tests.compatibility.frozen import frozen_json
from tests.compatibility.promises.python_names import describe, describe_offered, python_breaks

FROZEN = frozen_json("python.json")


def breaks():
    return unaccepted(python_breaks(FROZEN, describe_offered()))


def test_no_name_is_broken():
    assert breaks() == []


@pytest.mark.parametrize("name", ["Advice", "main", "Game.check_setup"])
def test_a_removed_name_is_caught(monkeypatch, name):
    monkeypatch.delattr(f"sobremesa.{name}")
    assert f"{name}: was removed" in breaks()


def test_a_new_abstract_method_is_caught(monkeypatch):
    monkeypatch.setattr("sobremesa.Game.__abstractmethods__", frozenset({"undo"}))
    assert breaks() == ["Game: subclasses must now define undo"]


def test_a_changed_enum_is_caught(monkeypatch):
    members = {"RANDOM": "random", "EASY": "simple", "MEDIUM": "medium", "HARD": "hard"}
    monkeypatch.setattr("sobremesa.Level", StrEnum("Level", members, module="ai.levels"))
    assert breaks() == [
        "Level.EASY: is no longer the enum member 'easy'",
        "Level.EXPERT: was removed",
    ]


def test_a_new_required_field_is_caught(monkeypatch):
    result = make_dataclass("Result", ["winners", "reason", "scores", "ranks"])
    result.__module__ = "engine.game"
    monkeypatch.setattr("sobremesa.Result", result)
    assert breaks() == ["Result: now requires ranks"]


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        (lambda game, seats=2, *, seed=None, **more: 0, None),
        (lambda game=None, seats=2, realm="", seed=None, **options: 0, None),
        (lambda rules, seats=2, *, seed=None, **more: 0, "no longer takes game as it did"),
        (lambda game, realm="", seats=2, *, seed=None, **more: 0, "no longer takes seats"),
        (lambda game, *, seats=2, seed=None, **more: 0, "no longer takes seats"),
        (lambda game, /, seats=2, *, seed=None, **more: 0, "no longer takes game"),
        (lambda game, seats=2, *, seed=None: 0, "no longer takes **more"),
        (lambda game, seats=3, *, seed=None, **more: 0, "the default of seats is no longer 2"),
        (lambda game, seats=2, *, seed, **more: 0, "the default of seed is no longer None"),
        (lambda game, seats=2, *, realm, seed=None, **more: 0, "now requires realm"),
        (5, "is no longer function"),
    ],
)
def test_a_signature_may_only_widen(now, expected):
    was = describe(lambda game, seats=2, *, seed=None, **more: 0)
    found = python_breaks({"start": was}, {"start": describe(now)})
    assert expected in found[0] if expected else found == []
