"""A network: facts about a position go through two layers, which weigh the traits of each option.

Each fact is a row of `inputs`, and each trait a row of `outputs`. The first rows of `outputs` give
the seats' payoffs. These functions use only operators, so that training can differentiate them.
"""

from typing import Any, NamedTuple

import numpy as np

Array = Any

# The units of the first layer and of the second, unless a game's planner asks for others.
WIDTHS = 96, 48
MOST_UNITS = 256
# Half of the units speak for an option, and half against it.
_SIDES = np.resize(np.float32([1, -1]), MOST_UNITS)  # type: ignore[arg-type]


class Layers(NamedTuple):
    """A network's weights. There are no biases: some fact always holds, which serves as well."""

    inputs: Array
    middle: Array
    outputs: Array


def blank_layers(inputs: int, outputs: int, widths: tuple[int, int] = WIDTHS) -> Layers:
    """Return a network of zeros. Rows that are never written take no memory."""
    shapes = (inputs, widths[0]), widths, (outputs, widths[1])
    return Layers(*(np.zeros(shape, np.float32) for shape in shapes))


def second_layer(middle: Array, summed_inputs: Array) -> Array:
    return _rectified(_rectified(summed_inputs) @ middle)


def mixed_traits(summed_traits: Array) -> Array:
    """Let an option's traits act on each other, where no author has combined them by design."""
    return _rectified(summed_traits) * _SIDES[: summed_traits.shape[-1]]


def _rectified(levels: Array) -> Array:
    return levels * (levels > 0)
