"""Improves a network from lessons, by Adam on the gradients that Autograd finds.

Played options are learnt by PPO with a bonus for entropy, which keeps play mixed where that pays.
"""

from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd import grad
from autograd.extend import defvjp, primitive
from autograd.tracer import getval
from scipy.sparse import csr_array

from ai.networks.layers import Array, Layers, blank_layers, mixed_traits, second_layer
from ai.training.lessons import Lesson, Ragged

_BATCH, _MOST_BATCHES = 512, 12
_PASSES_OVER_PLAY = 3
# PPO gains nothing by changing an option's odds by more than this part in one lesson.
_CLIP = 0.2
# Gains count in their own spread, but for at least this, or play that always ties would set hard.
_LEAST_SPREAD = 0.12
# The bonus for entropy cannot revive an option whose odds are near zero, so this part of it goes to
# the mean log of the odds.
_REVIVAL = 0.2
_PAYOFF_WEIGHT = 2.0
_FIRST_SPREADS = Layers(0.05, 0.14, 0.03)
_MEAN_RATE, _SQUARE_RATE, _FLOOR = 0.1, 0.01, 1e-5
# This keeps idle weights' numbers out of the range where arithmetic is slow.
_TINY = 1e-20


@primitive  # type: ignore[untyped-decorator]
def _sums(picks: Any, table: Array) -> Array:
    """Return the sums of the rows that each row of a sparse matrix picks."""
    return picks @ table


defvjp(_sums, None, lambda _answer, picks, _table: lambda slopes: picks.T @ slopes)


class Learner:
    """Changes one network in place."""

    def __init__(self, layers: Layers, random: np.random.Generator) -> None:
        self._layers, self._random = layers, random
        sizes = len(layers.inputs), len(layers.outputs), layers.middle.shape
        self._means, self._squares = blank_layers(*sizes), blank_layers(*sizes)

    def learn(self, lesson: Lesson, rate: float, entropy: float) -> None:
        """Take a step for each batch of a lesson, working on only the rows that it uses."""
        layers, count = self._layers, len(lesson.inputs.lengths)
        payoff_rows = 0 if lesson.payoffs is None else lesson.payoffs.shape[1]
        input_rows, inputs = _picks(lesson.inputs, len(layers.inputs), 0)
        no_traits = Ragged(np.zeros(0, int), np.zeros(0, int))
        output_rows, traits = _picks(lesson.traits or no_traits, len(layers.outputs), payoff_rows)
        used = input_rows, np.arange(len(layers.middle)), output_rows
        wholes = layers, self._means, self._squares
        weights, means, squares = parts = [
            [table[rows] for table, rows in zip(whole, used, strict=True)] for whole in wholes
        ]
        for table, spread in zip(weights, _FIRST_SPREADS, strict=True):
            is_new = ~table.any(axis=1)
            table[is_new] = self._random.normal(0, spread, table[is_new].shape)
        batches = max(1, min(count // _BATCH, _MOST_BATCHES))
        for _ in range(1 if lesson.gains is None else _PASSES_OVER_PLAY):
            for batch in np.array_split(self._random.permutation(count), batches):
                slopes = grad(_loss)(weights, lesson, batch, inputs[batch], traits, entropy)
                for table, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
                    mean += _MEAN_RATE * (slope - mean) + _TINY
                    square += _SQUARE_RATE * (slope * slope - square) + _TINY
                    table -= rate * mean / (np.sqrt(square) + _FLOOR)
        for whole, part in zip(wholes, parts, strict=True):
            for table, rows, values in zip(whole, used, part, strict=True):
                table[rows] = values


def _picks(lists: Ragged, size: int, always: int) -> tuple[Array, Any]:
    """Return the rows that are used, the first few `always`, and a matrix that picks among them."""
    is_used = np.arange(size) < always
    is_used[lists.rows] = True
    rows, places = np.flatnonzero(is_used), np.cumsum(is_used, dtype=np.int32) - 1
    return rows, _matrix(places[lists.rows], lists.lengths, len(rows))


def _matrix(columns: Array, lengths: Array, width: int) -> Any:
    starts = np.append(0, np.cumsum(lengths)).astype(np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(lengths), width))


def _loss(
    weights: list[Array], lesson: Lesson, batch: Array, inputs: Any, traits: Any, entropy: float
) -> Array:
    layers, loss = Layers(*weights), 0
    levels = second_layer(layers.middle, _sums(inputs, layers.inputs))
    if lesson.payoffs is not None:
        targets = lesson.payoffs[batch]
        guesses = anp.dot(levels, layers.outputs[: targets.shape[1]].T)
        loss += _PAYOFF_WEIGHT * _payoff_loss(guesses, targets, lesson.has_one_pot)
    if lesson.traits:
        counts = lesson.options[batch]
        starts, everyone = np.cumsum(counts) - counts, np.arange(counts.sum())
        firsts = (np.cumsum(lesson.options) - lesson.options)[batch]
        options = everyone + np.repeat(firsts - starts, counts)
        together = _matrix(everyone, counts, len(everyone))
        summed = _sums(traits[options], layers.outputs)
        summed = mixed_traits(summed) if lesson.mixes_traits else summed
        scores = anp.dot(summed * _sums(together.T, levels), np.ones(levels.shape[1], np.float32))
        if lesson.worths is not None:
            errors = scores - lesson.worths[options]
            shifts = _sums(together, errors) / counts.astype(np.float32)
            loss += anp.sum((errors - _sums(together.T, shifts)) ** 2) / 2
        else:
            scores = scores - np.repeat(np.maximum.reduceat(getval(scores), starts), counts)
            logs = scores - _sums(together.T, anp.log(_sums(together, anp.exp(scores))))
            loss += _choice_loss(logs[starts + lesson.chosen[batch]], lesson, batch)
            if lesson.gains is not None:
                revival = np.repeat(_REVIVAL / counts, counts).astype(np.float32)
                loss += entropy * anp.sum((anp.exp(logs) - revival) * logs)
    return loss / len(batch)


def _payoff_loss(guesses: Array, targets: Array, has_one_pot: bool) -> Array:
    """Return the cross-entropy of payoffs that share one pot, or else each from 0 to 1."""
    if has_one_pot:
        return anp.sum(anp.log(anp.sum(anp.exp(guesses), axis=1))) - anp.sum(guesses * targets)
    losses = anp.logaddexp(guesses, np.float32(0)) - guesses * np.nan_to_num(targets)
    return anp.sum(losses * np.isfinite(targets))


def _choice_loss(chosen: Array, lesson: Lesson, batch: Array) -> Array:
    if lesson.gains is None:
        return -anp.sum(chosen)
    gains = lesson.gains[batch] / max(_LEAST_SPREAD, float(lesson.gains.std()))
    ratios = anp.exp(chosen) / lesson.odds[batch]
    is_free = np.where(gains > 0, ratios < 1 + _CLIP, ratios > 1 - _CLIP)
    return -anp.sum(ratios * (gains * is_free))
