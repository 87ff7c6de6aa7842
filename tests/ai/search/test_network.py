"""The networks' vector instructions against the plain NumPy that training differentiates."""

import numpy as np
import pytest

from ai.networks.layers import blank_layers, second_layer
from ai.networks.weights import Header, Weights
from ai.search import network
from ai.search.jit import entry_point


@entry_point("test_network")
def weigh(pair, menu, traits):
    network.activate(pair.actor, menu)
    return network.weigh_traits(pair, menu, traits)


def test_the_layers_compute_what_their_matrices_say():
    actor, menu = blank_layers(network.INPUTS, network.TRAITS), np.zeros(1, network.MENU)[0]
    for seed, table in enumerate(actor):
        table[:] = np.random.default_rng(seed).normal(0, 0.2, table.shape)
    notes = [0, 7, 7, network.INPUTS - 1]
    menu["notes"][: len(notes)], menu["note_count"] = notes, len(notes)
    pair = network.new_pair(Weights(Header("any", 1, (2,)), {"actor": actor}), seats=2)

    output = weigh(pair, menu, network.with_trait(5, network.TRAITS - 1))

    levels = second_layer(actor.middle, actor.inputs[notes].sum(axis=0))
    assert output == pytest.approx((actor.outputs[[5, -1]] @ levels).sum(), rel=1e-4)
