"""`sobremesa slots`."""

from typing import Annotated

import typer


def slots(
    shards: Annotated[int, typer.Argument(min=1, help="How many primaries.")],
    moves: Annotated[
        bool,
        typer.Option(
            "--moves", help="Print the slots to move in a Cluster that redis-cli has just created."
        ),
    ] = False,
) -> None:
    """Print the slots for each shard of a Redis Cluster, so that tables spread evenly."""
    from service.store.redis.slot_plan import PARTITION_SLOTS, balanced_ranges, moves_to_balance

    if shards > len(PARTITION_SLOTS):
        raise typer.BadParameter(f"tables spread over at most {len(PARTITION_SLOTS)} shards.")
    if moves:
        for slot, source, target in moves_to_balance(shards):
            print(f"slot {slot} from shard {source + 1} to shard {target + 1}")
        return
    for ranges in balanced_ranges(shards):
        print("CLUSTER ADDSLOTSRANGE", *(slot for pair in ranges for slot in pair))
