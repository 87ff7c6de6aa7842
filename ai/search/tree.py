"""The search tree: a hash table of decisions, each of which keeps its moves once it has grown."""

import math

import numpy as np

from ai.search.jit import Array, Record, compiled
from ai.search.model import MAX_SEATS
from ai.search.network import set_odds

NOWHERE = -1
_MOST_NODES, _MOST_BRANCHES, _MOST_DEPTH = 1 << 16, 1 << 19, 64

_NODE = np.dtype(
    [
        ("key", np.int64),
        ("visits", np.int32),
        ("offers", np.int32),
        ("wins", np.float32),
        ("first_branch", np.int32),
        ("branch_count", np.int64),
    ]
)
_BRANCH = np.dtype(
    [
        ("move", np.int32),
        ("visits", np.int32),
        ("share", np.float32),
        # What the network makes of the move: its odds, and how much less it wins than the best.
        ("odds", np.float32),
        ("shortfall", np.float32),
    ]
)
_STEP = np.dtype([("seat", np.int64), ("node", np.int64), ("branch", np.int64)])
# What the search's record holds for the tree: how full it is, and the last playout.
TREE_FIELDS = [
    ("branch_count", np.int64),
    ("depth", np.int64),
    ("path", _STEP, (_MOST_DEPTH,)),
    ("results", np.float64, (MAX_SEATS,)),
    # The seats, as a mask, whose decisions learn nothing from this playout.
    ("blind", np.int64),
    ("tree_visits", np.int64),
    ("tree_sharpness", np.float64),
]

_PROBES = 8
_EXPLORATION = 0.5
# Keeps a move that the network dislikes from never being tried.
_LEAST_ODDS = 0.02
_SHARE_PER_LOG_OF_ODDS = 0.1


def new_nodes() -> Array:
    return np.zeros(_MOST_NODES, _NODE)


def new_branches() -> Array:
    return np.empty(_MOST_BRANCHES, _BRANCH)


@compiled
def find(nodes: Array, key: int, create: bool) -> int:
    """Returns the index of the node with this key, adding the node if `create` is true.

    It returns NOWHERE if the node is absent and cannot be added. That includes when all the slots
    that the key may use are taken, so a full tree stops growing.
    """
    for probe in range(_PROBES):
        at = (key + probe) & (_MOST_NODES - 1)
        if nodes[at].key == key:
            return at
        if nodes[at].key == 0:
            if not create:
                break
            nodes[at].key = key
            return at
    return NOWHERE


@compiled
def pass_through(search: Record, node: int, seat: int) -> bool:
    """Adds the node to the playout's path, to be credited with the result, if there is room."""
    if node == NOWHERE or search.depth == _MOST_DEPTH:
        return False
    step = search.path[search.depth]
    step.seat, step.node, step.branch = seat, node, NOWHERE
    search.depth += 1
    return True


@compiled
def credit(nodes: Array, node: int, share: float) -> None:
    """Counts one visit to the node, which ended with this share of the win."""
    nodes[node].visits += 1
    nodes[node].wins += share


@compiled
def credit_path(nodes: Array, branches: Array, search: Record) -> None:
    """Credits each decision of a playout with its seat's share of the win.

    A branch's later visits count for more, since the play below it was better by then.
    """
    for at in range(search.depth):
        step = search.path[at]
        if search.blind >> step.seat & 1:
            continue
        share = search.results[step.seat]
        credit(nodes, step.node, share)
        if step.branch != NOWHERE:
            branch = branches[step.branch]
            branch.visits += 1
            branch.share += (share - branch.share) * 2 / (branch.visits + 1)


@compiled
def grow(node: Record, branches: Array, search: Record, menu: Record) -> None:
    """Gives a node the menu's moves as its branches, if it has none and there is room.

    It overwrites the menu's odds.
    """
    if node.branch_count or search.branch_count + menu.count > _MOST_BRANCHES:
        return
    node.first_branch, node.branch_count = search.branch_count, menu.count
    search.branch_count += menu.count
    set_odds(menu, search.tree_sharpness)
    best = 0.0
    for at in range(menu.count):
        best = max(best, menu.odds[at])
    for at in range(menu.count):
        branch = branches[node.first_branch + at]
        branch.move, branch.odds = menu.moves[at], menu.odds[at]
        branch.shortfall = _SHARE_PER_LOG_OF_ODDS * math.log(best / menu.odds[at])
        branch.visits = branch.share = 0


@compiled
def is_ripe(node: Record, search: Record) -> bool:
    """Tells whether the tree, and not the network alone, makes this decision."""
    return bool(node.branch_count == 1 or (node.branch_count and node.visits >= search.tree_visits))


@compiled
def choose_branch(node: Record, branches: Array, search: Record) -> int:
    """Returns the move that PUCT picks at the node that ends the path, and notes its branch."""
    mean, reach = node.wins / max(1, node.visits), _EXPLORATION * math.sqrt(node.visits)
    best, most = node.first_branch, -1e9
    for at in range(node.first_branch, node.first_branch + node.branch_count):
        branch = branches[at]
        hope = mean - branch.shortfall + reach * (branch.odds + _LEAST_ODDS)
        merit = (branch.share * branch.visits + hope) / (branch.visits + 1)
        if merit > most:
            best, most = at, merit
    search.path[search.depth - 1].branch = best
    return int(branches[best].move)
