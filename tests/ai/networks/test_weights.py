"""The file of weights: plain data that names its rules."""

import pickle

import numpy as np
import pytest

from ai.networks.layers import blank_layers
from ai.networks.weights import Header, Weights, WeightsError, read_weights, save_weights
from tests.ai.generic.test_search import Nim


def weights_for(**changes):
    layers = blank_layers(100, 50)
    layers.inputs[7], layers.middle[:], layers.outputs[49] = 0.5, 0.25, -1
    header = Header(**{"game": "nim", "rules_version": 1, "seats": (2,)} | changes)
    return Weights(header, {"actor": layers})


def test_weights_come_back_from_a_file_and_from_another_process(tmp_path):
    weights = weights_for(layout={".hand": "hand"}, games=12)
    save_weights(weights, tmp_path / "nim.npz")
    for again in (read_weights(tmp_path / "nim.npz", Nim()), pickle.loads(pickle.dumps(weights))):
        assert again.header == weights.header
        assert all(map(np.array_equal, again.networks["actor"], weights.networks["actor"]))
    assert [path.name for path in tmp_path.iterdir()] == ["nim.npz"]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"rules_version": 2}, "is for version 2 of the rules of nim"),
        ({"game": "chess"}, "rules of chess"),
        ({"format": 99}, "it has format 99"),
        ({"breadths": (0, 1)}, "a breadth for each strength"),
        ({"corrections": {2: (0, -1)}}, "a correction that no training"),
        ({"corrections": {2: (0, 1, 0)}}, "a correction that no training"),
    ],
)
def test_weights_for_something_else_are_refused(tmp_path, changes, complaint):
    save_weights(weights_for(**changes), tmp_path / "nim.npz")
    with pytest.raises(WeightsError, match=complaint):
        read_weights(tmp_path / "nim.npz", Nim())


@pytest.mark.parametrize("damage", ["cut", "empty", "objects", "not numbers"])
def test_a_damaged_file_is_refused_by_name(tmp_path, damage):
    path, weights = tmp_path / "nim.npz", weights_for()
    weights.networks["actor"].middle[0, 0] = np.nan if damage == "not numbers" else 1
    save_weights(weights, path)
    if damage in ("cut", "empty"):
        path.write_bytes(path.read_bytes()[: 300 * (damage == "cut")])
    if damage == "objects":
        np.savez(path, header=np.array([{"a": 1}], object))
    with pytest.raises(WeightsError, match=r"nim\.npz cannot be read"):
        read_weights(path)
