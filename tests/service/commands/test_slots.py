from collections import Counter

import pytest
from redis.crc import key_slot

from service.store import keys
from service.store.redis import slot_plan
from tests.support.processes import printed_by
from tests.support.redis_topologies import PLAIN, new_shard


def partitions_by_shard(owners):
    slots = (key_slot(keys.work(partition)[0].encode()) for partition in range(keys.PARTITIONS))
    return Counter(owners[slot] for slot in slots)


@pytest.mark.parametrize("shards", [1, 2, 3, 5, 6, 16, 33, 64])
def test_every_slot_has_one_owner_and_the_partitions_are_even(shards):
    owned = [
        (slot, shard)
        for shard, ranges in enumerate(slot_plan.balanced_ranges(shards))
        for first, last in ranges
        for slot in range(first, last + 1)
    ]
    assert sorted(slot for slot, _ in owned) == list(range(16384))
    counts = partitions_by_shard(dict(owned))
    assert len(counts) == shards
    assert max(counts.values()) - min(counts.values()) <= 1


def test_the_moves_are_the_fewest_that_balance_equal_ranges():
    owners = slot_plan.even_owners(16)
    before = partitions_by_shard(owners).values()
    assert (min(before), max(before)) == (1, 8)
    lines = printed_by("slots", "16", "--moves").splitlines()
    for slot, source, target in (map(int, filter(str.isdigit, line.split())) for line in lines):
        assert owners[slot] == source - 1
        owners[slot] = target - 1
    assert set(partitions_by_shard(owners).values()) == {4}
    assert len(lines) == sum(count - 4 for count in before if count > 4)


def test_a_real_shard_takes_the_printed_commands():
    with new_shard(PLAIN) as shard:
        for line in printed_by("slots", "16").splitlines():
            shard.command(*line.split())
        assert b"cluster_slots_assigned:16384" in shard.command("CLUSTER", "INFO")
