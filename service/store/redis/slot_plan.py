"""Shares a Cluster's slots among its shards so that each gets as many partitions as another."""

from itertools import groupby
from typing import NamedTuple

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from service.store import keys

PARTITION_SLOTS = sorted(key_slot(keys.running(n).encode()) for n in range(keys.PARTITIONS))


class SlotMove(NamedTuple):
    """A slot that goes from one shard to another. Shards count from 0."""

    slot: int
    source: int
    target: int


def even_owners(shards: int) -> list[int]:
    """Return each slot's shard when the slots are cut into equal ranges, as redis-cli cuts them."""
    ends = [int(REDIS_CLUSTER_HASH_SLOTS * (shard + 1) / shards + 0.5) for shard in range(shards)]
    starts = [0, *ends]
    return [shard for shard, end in enumerate(ends) for _ in range(starts[shard], end)]


def moves_to_balance(shards: int) -> list[SlotMove]:
    """Return the fewest moves that balance the partitions, starting from equal ranges.

    All other slots stay, since players' keys are spread evenly over them.
    """
    owners = even_owners(shards)
    moves: list[SlotMove] = []
    held = [[slot for slot in PARTITION_SLOTS if owners[slot] == shard] for shard in range(shards)]
    while True:
        counts = list(map(len, held))
        if max(counts) - min(counts) <= 1:
            return sorted(moves)
        source, target = counts.index(max(counts)), counts.index(min(counts))
        held[target].append(held[source].pop())
        moves.append(SlotMove(held[target][-1], source, target))


def balanced_ranges(shards: int) -> list[list[tuple[int, int]]]:
    """Return, for each shard, the first and last slot of each of its ranges."""
    owners = even_owners(shards)
    for move in moves_to_balance(shards):
        owners[move.slot] = move.target
    ranges: list[list[tuple[int, int]]] = [[] for _ in range(shards)]
    for shard, run in groupby(range(len(owners)), owners.__getitem__):
        slots = list(run)
        ranges[shard].append((slots[0], slots[-1]))
    return ranges
