"""The cheapest way to match things up, by rustworkx's blossom algorithm."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import TypeVar

import rustworkx

T = TypeVar("T")
U = TypeVar("U")


def cheapest_pairs(items: Sequence[T], cost: Callable[[T, T], int]) -> list[list[T]]:
    """Return an even number of items in pairs, in the order of each pair's first item."""
    edges = ((a, b, cost(items[a], items[b])) for a, b in combinations(range(len(items)), 2))
    return [[items[a], items[b]] for a, b in _match(edges)]


def cheapest_assignment(
    places: Sequence[T], items: Sequence[U], cost: Callable[[T, U], int]
) -> list[U]:
    """Return as many items as there are places, in the order of the places that they take."""
    edges = (
        (a, len(places) + b, cost(place, item))
        for a, place in enumerate(places)
        for b, item in enumerate(items)
    )
    return [items[b - len(places)] for _, b in _match(edges)]


def _match(costs: Iterable[tuple[int, int, int]]) -> list[tuple[int, int]]:
    edges = list(costs)
    ceiling = 1 + max((cost for _, _, cost in edges), default=0)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, ceiling - cost) for a, b, cost in edges])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)
