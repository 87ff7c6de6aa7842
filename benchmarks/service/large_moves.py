"""What a position with 65,536 legal moves costs a node."""

import sys
from collections.abc import Callable
from functools import partial

import httpx
import psutil

from benchmarks.service.report import judge
from tests.support.client import Client, seat_all
from tests.support.processes import Node
from tests.support.redis_server import RedisServer

TABLES = 100
MOST_MS = 5
PAGE = """query($id: ID!, $after: String, $prefix: String) {
  legalMoves(tableId: $id, moveNumber: 1, first: 5, after: $after, prefix: $prefix) {
    page { totalCount moves { notation label } branches { prefix label count } }
  }
}"""


async def large_moves() -> bool:
    """A node's CPU for paging and playing where any subset of sixteen things may be kept."""
    program = [sys.executable, "-m", "tests.kinds.serve"]
    with (
        RedisServer() as redis,
        Node(redis.url, program=program, rate_limits="off", bots=False) as node,
        httpx.Client(timeout=60, trust_env=False) as http,
    ):
        ana, bo = (Client(node, http).sign_in(name) for name in ("Ana", "Bo"))
        tables = [seat_all([ana, bo], "HARVEST") for _ in range(TABLES)]
        ask = partial(ana.query, PAGE)
        play = partial(ana.mutate, "playMove", "table { version }", move="keep:a:p", moveNumber=1)
        requests: dict[str, Callable[[str], object]] = {
            "the first page of five": lambda table: ask(id=table),
            "a page of five after 60,000": lambda table: ask(id=table, after="60000"),
            "a step with 17 branches": lambda table: ask(id=table, prefix="keep"),
            "a move": lambda table: play(tableId=table),
        }
        process, verdicts = psutil.Process(node.pid), []
        for what, request in requests.items():
            before = sum(process.cpu_times()[:2])
            for table in tables:
                request(table)
            spent_ms = (sum(process.cpu_times()[:2]) - before) * 1000 / TABLES
            verdicts.append(judge(what, spent_ms, MOST_MS, " ms"))
    return all(verdicts)
