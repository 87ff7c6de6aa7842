"""Solo play, solved exactly by working back from the last draw.

A position is what matters before a draw. The sacks can be moved then, so what they cover is no
part of it, and nor is which of the four unshielded types is which.
"""

import os
from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from ai.cache import cache_folder
from ai.calabaza import memory
from ai.observation import Observation
from ai.search.jit import Array, compiled, count_ones, entry_point
from ai.sources import source_digest
from engine.calabaza import moves
from engine.calabaza.cards import Card, CardKind, Pumpkin, pumpkin_card
from engine.calabaza.state import SOLO_DRAWS
from engine.calabaza.view import SeatView, View
from engine.game import Move

# A position is an integer of two-bit counters. For each type, the shield's first: where its
# pumpkin is, and the cards in the deck that would take it, which for the shield are the alarms.
_TYPES = 5
_IN_DECK, _HELD, _DISCARDED = range(3)
_HUNTER = 1 << 2
_TYPE_BITS = 4
# Then the shield's own monsters in the deck, the Jacks there and held, and the sacks there.
_BLANKS, _JACKS, _JACKS_HELD, _SACKS = range(_TYPES * _TYPE_BITS, _TYPES * _TYPE_BITS + 8, 2)
_PAIR = 2
_WHEREABOUTS = sum(3 << _TYPE_BITS * pumpkin for pumpkin in range(_TYPES))
_ALL_HELD = _WHEREABOUTS // 3
_FULL_DECK = _ALL_HELD * _PAIR * _HUNTER + (_PAIR << _BLANKS) + (_PAIR << _JACKS)
_UNSHIELDED = (1 << 4 * _TYPE_BITS) - 1


def solve(observation: Observation) -> Sequence[float] | None:
    if observation.seats > 1:
        return None
    view: View = observation.view
    assert view.draws_left is not None
    own = view.seats[0]
    types = sorted(Pumpkin, key=lambda pumpkin: pumpkin is not own.adventurer)
    (hidden,) = memory.recall_sacks(observation)
    position = _position_of(observation, types, hidden)
    # A monster that waits for its answer has been drawn already.
    later = _solution()[view.draws_left - (view.pending is None)]

    def chance(move: Move) -> float:
        if view.pending and view.pending.pumpkin:
            lost = (_DISCARDED - _HELD) << _TYPE_BITS * types.index(view.pending.pumpkin)
            after = (
                position - (1 << _JACKS_HELD)
                if isinstance(move, moves.UseJack)
                else position + lost
            )
            return _look_up(later, _numbering(), after)
        covered = move.pumpkins if isinstance(move, moves.Cover) else hidden
        mask = sum(1 << types.index(pumpkin) for pumpkin in covered)
        return _draw_chance(later, _numbering(), position, mask)

    # Moving the sacks for nothing would only waste the player's time.
    return [
        max(0, chance(move) - 1e-6 * isinstance(move, moves.Cover))
        for move in observation.legal_moves
    ]


def _position_of(
    observation: Observation, types: list[Pumpkin], hidden: tuple[Pumpkin, ...]
) -> int:
    own: SeatView = observation.view.seats[0]
    deck = memory.count_deck(observation, [hidden])
    hunters = [sum(c.kind is CardKind.MONSTER and c.pumpkin is t for c in deck) for t in types]
    position = (
        (hunters[0] << _BLANKS)
        + (deck[Card(CardKind.JACK)] << _JACKS)
        + (own.items.count(CardKind.JACK) << _JACKS_HELD)
        + (deck[Card(CardKind.SACK)] << _SACKS)
    )
    hunters[0] = deck[Card(CardKind.ALARM)]
    for index, pumpkin in enumerate(types):
        absent = _IN_DECK if deck[pumpkin_card(pumpkin)] else _DISCARDED
        where = _HELD if pumpkin in own.pumpkins + hidden else absent
        position += where + hunters[index] * _HUNTER << _TYPE_BITS * index
    return position


@cache
def _numbering() -> tuple[Array, Array, Array]:
    """Two tables whose entries add up to a position's number, and the positions by number."""
    states = [
        where + hunters * _HUNTER
        for where, hunters in product(range(3), range(_PAIR + 1))
        if (where, hunters) != (_DISCARDED, _PAIR)
    ]
    rests = [
        shield + (blanks << _BLANKS) + (jacks << _JACKS) + (held << _JACKS_HELD) + (sacks << _SACKS)
        for shield, (blanks, jacks, held, sacks) in product(states, product(range(3), repeat=4))
        if jacks + held <= _PAIR
    ]
    by_rest = np.zeros(1 << 3 * _TYPE_BITS, np.int64)
    for number, rest in enumerate(rests):
        by_rest[rest >> _BLANKS << _TYPE_BITS | rest & 15] = number
    by_types = np.zeros(_UNSHIELDED + 1, np.int64)
    sorted_types: dict[int, int] = {}
    for four in product(states, repeat=4):
        number = sorted_types.setdefault(_pack(sorted(four)), len(sorted_types))
        by_types[_pack(four)] = number * len(rests)
    return by_types, by_rest, np.add.outer(np.array([*sorted_types]) << _TYPE_BITS, rests).ravel()


def _pack(states: Sequence[int]) -> int:
    return sum(state << _TYPE_BITS * index for index, state in enumerate(states))


def solution_path() -> Path:
    """Names the file of the solved table, which depends on this module and on the engine."""
    return cache_folder() / f"calabaza-solo-{source_digest(__name__)}.npy"


@cache
def _solution() -> Array:
    """Each position's chance by the draws left, mapped from a file that processes share."""
    path = solution_path()
    if not path.exists():
        chances = np.zeros((SOLO_DRAWS, len(_numbering()[2])), np.float32)
        _fill(chances, _numbering())
        with NamedTemporaryFile(dir=path.parent, delete=False) as file:
            np.save(file, chances)
        os.replace(file.name, path)
    return np.asarray(np.load(path, mmap_mode="r"))


@compiled
def _look_up(chances: Array, numbering: tuple[Array, Array, Array], position: int) -> float:
    if position & _WHEREABOUTS == _ALL_HELD:
        return 1.0
    by_types, by_rest, _ = numbering
    rest = position >> _BLANKS << _TYPE_BITS | position & 15
    return float(chances[by_types[position >> _TYPE_BITS & _UNSHIELDED] + by_rest[rest]])


@compiled
def _draw_chance(
    later: Array, numbering: tuple[Array, Array, Array], position: int, covered: int
) -> float:
    """The chance of winning by drawing now, with these types in sacks."""
    total, cards, filled = 0.0, 1, 0
    after_doctor = _FULL_DECK
    for pumpkin in range(_TYPES):
        shift = _TYPE_BITS * pumpkin
        where, hunters = position >> shift & 3, position >> shift + 2 & 3
        filled += covered >> pumpkin & 1
        if where == _HELD:
            after_doctor += _HELD << shift
        elif where == _IN_DECK:
            total += _look_up(later, numbering, position + (_HELD << shift))
            cards += 1
        if hunters:
            after = position - (_HUNTER << shift)
            if where == _HELD and not covered >> pumpkin & 1:
                chance = _look_up(later, numbering, after + (_DISCARDED - _HELD << shift))
                if pumpkin and position >> _JACKS_HELD & 3:
                    chance = max(chance, _look_up(later, numbering, after - (1 << _JACKS_HELD)))
            else:
                chance = _look_up(later, numbering, after)
            total += hunters * chance
            cards += hunters
    for shift, gain in ((_BLANKS, 0), (_JACKS, 1 << _JACKS_HELD), (_SACKS, 0)):
        count = position >> shift & 3
        if count:
            total += count * _look_up(later, numbering, position - (1 << shift) + gain)
            cards += count
    total += _look_up(later, numbering, after_doctor + (_PAIR - filled << _SACKS))
    return total / cards


@entry_point("calabaza")
def _fill(chances: Array, numbering: tuple[Array, Array, Array]) -> None:
    positions = numbering[2]
    for number in range(len(positions) * (len(chances) - 1)):
        draws_after, at = divmod(number, len(positions))
        position, held = positions[at], 0
        for pumpkin in range(_TYPES):
            held |= (position >> _TYPE_BITS * pumpkin & 3 == _HELD) << pumpkin
        best, covered = 0.0, held
        while covered >= 0:
            if count_ones(covered) <= _PAIR - (position >> _SACKS):
                best = max(best, _draw_chance(chances[draws_after], numbering, position, covered))
            covered = (covered - 1) & held if covered else -1
        chances[draws_after + 1, at] = best
