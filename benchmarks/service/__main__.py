"""Measures the service against its targets, and exits with 1 if it misses any."""

import argparse
import asyncio
import os
import platform
import resource
import subprocess
import sys

import uvloop

from benchmarks.service import (
    bot_moves,
    crowds,
    growth,
    large_moves,
    moves,
    neighbours,
    phones,
    replicas,
    resharding,
    send_limit,
    shards,
    tournaments,
    webhooks,
)
from benchmarks.service.deployment import DURABILITY
from benchmarks.service.wide.timing import wide
from tests.support.redis_server import server_program

BENCHMARKS = {
    benchmark.__name__.replace("_", "-"): benchmark
    for benchmark in (
        moves.move_cost,
        moves.move_variants,
        moves.latency,
        moves.latency_with_bots,
        crowds.spectators,
        crowds.lobby_watchers,
        send_limit.send_limit,
        crowds.idle,
        crowds.turnover,
        neighbours.neighbours,
        wide,
        webhooks.webhook_move,
        growth.stored_tables,
        growth.long_game,
        large_moves.large_moves,
        bot_moves.bot_move,
        growth.table_memory,
        phones.phone_bytes,
        resharding.slot_move,
        shards.shards,
        tournaments.tournament,
        replicas.replica,
    )
}
MOST_SECONDS_EACH = 900
OPEN_FILES = 8192


def main() -> None:
    names = _chosen_names()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    redis = subprocess.check_output([server_program(), "--version"], text=True).partition(" sha")[0]
    print(
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, Python {platform.python_version()}"
    )
    print(f"{redis}, {', '.join(DURABILITY)}; rate limits on")
    missed = []
    for name in names:
        print(f"\n{name}: {BENCHMARKS[name].__doc__}", flush=True)
        if not uvloop.run(asyncio.wait_for(BENCHMARKS[name](), MOST_SECONDS_EACH)):
            missed.append(name)
    if missed:
        sys.exit(f"\nMissed: {', '.join(missed)}")


def _chosen_names() -> list[str]:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.service",
        description=__doc__,
        epilog="\n".join(f"{name:<18} {each.__doc__}" for name, each in BENCHMARKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="which to run; all if left out")
    names = parser.parse_args().names
    for name in set(names) - BENCHMARKS.keys():
        parser.error(f"there is no benchmark {name}: choose from {', '.join(BENCHMARKS)}")
    return names or list(BENCHMARKS)


if __name__ == "__main__":
    main()
