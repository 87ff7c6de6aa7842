"""A search tree for a position with no secrets, which also proves wins and losses.

It ends where a turn is taken at once or keeps a secret, since below that a seat could answer what
it has not seen. Playouts go on from there.
"""

from math import sqrt
from random import Random
from typing import Any, NamedTuple

from ai.generic.guides import Payoffs
from ai.generic.moves import key_of, moves_to_try
from ai.generic.playouts import Playouts
from engine.dealer import Dealer
from engine.game import Event, Move, Step

_EXPLORATION = 0.7


class Proof(NamedTuple):
    """How a game ends if all play their best, and after how many moves."""

    payoffs: Payoffs
    moves: int = 0

    def worth_to(self, seat: int) -> tuple[float, int]:
        """Order proofs for a seat, which would rather win soon and lose late."""
        payoff = self.payoffs[seat]
        return payoff, -self.moves if payoff > 0 else self.moves


class Node:
    """A position, with the record of each move that has been tried in it."""

    __slots__ = (
        *("state", "events", "seat", "proof", "moves", "is_sample", "children", "by_chance"),
        *("priors", "visits", "totals", "visit_count", "total"),
    )

    def __init__(self, state: Any, events: tuple[Event, ...], seat: int | None) -> None:
        self.state, self.events = state, events
        # None where the tree ends.
        self.seat = seat
        self.proof: Proof | None = None
        self.moves: tuple[Move, ...] = ()
        self.is_sample = False
        # By a move's index, where chance has no part in it, and else by the state that it led to.
        self.children: dict[int, Node] = {}
        self.by_chance: dict[Any, Node] = {}
        self.priors: list[float] = []
        self.visits: list[int] = []
        self.totals: list[float] = []
        self.visit_count, self.total = 0, 0.0

    def proof_of(self, index: int) -> Proof | None:
        child = self.children.get(index)
        return child.proof if child else None


class Tree:
    def __init__(self, playouts: Playouts, state: Any, moves: tuple[Move, ...]) -> None:
        self.playouts, self._rules = playouts, playouts.rules
        self._has_no_secrets = getattr(self._rules, "view_type", None) is self._rules.state_type
        self.root = Node(state, (), playouts.seat)
        self.root.moves = moves

    def moves_of(self, node: Node, random: Random) -> tuple[Move, ...]:
        if not node.moves and node.seat is not None:
            node.moves, node.is_sample = moves_to_try(self._rules, node.state, node.seat, random)
        return node.moves

    def child(self, node: Node, index: int, dealer: Dealer) -> tuple[Node, Dealer]:
        """Return the position after a move. Unless chance had a part, it joins `children`."""
        if index in node.children:
            return node.children[index], dealer
        rules = self._rules
        step = rules.apply(node.state, node.moves[index], dealer)
        is_sure = step.dealer.counter == dealer.counter
        if not is_sure and (known := node.by_chance.get(key_of(step.state))):
            return known, step.dealer
        is_open = self._has_no_secrets or all(e.seen_by(None) == e for e in step.events)
        seat = rules.to_act(step.state) if is_open and not rules.at_once(step.state) else None
        events = node.events + step.events if self.playouts.guide.reads_events else ()
        child = Node(step.state, events, seat)
        if seat is None and (payoffs := self.playouts.ending(step.state)):
            child.proof = Proof(payoffs)
        if is_sure:
            node.children[index] = child
        else:
            node.by_chance[key_of(step.state)] = child
        return child, step.dealer

    def simulate(self, index: int, dealer: Dealer, random: Random) -> Payoffs:
        """Go down from one move of the root to a new position, judge it, and credit the way."""
        path: list[tuple[Node, int]] = []
        node, dealer = self.child(self.root, index, dealer)
        while node.priors and not node.proof:
            index = _select(node)
            path.append((node, index))
            node, dealer = self.child(node, index, dealer)
        payoffs = node.proof.payoffs if node.proof else self._judge(node, dealer, random)
        for node, index in reversed(path):
            assert node.seat is not None
            node.visits[index] += 1
            node.totals[index] += payoffs[node.seat]
            node.visit_count += 1
            node.total += payoffs[node.seat]
            if node.proof_of(index) and (proof := _prove(node)):
                node.proof, payoffs = proof, proof.payoffs
        return payoffs

    def _judge(self, node: Node, dealer: Dealer, random: Random) -> Payoffs:
        """Add a position to the tree, and return its guide's estimate or a playout's result."""
        payoffs = None
        if node.seat is not None:
            moves, doubt = self.moves_of(node, random), self.playouts.guide.doubt
            odds, payoffs = self.playouts.opinion(node.state, node.seat, moves, node.events)
            node.priors = [(1 - doubt) * each + doubt / len(moves) for each in odds]
            node.visits, node.totals = [0] * len(moves), [0.0] * len(moves)
        if payoffs is None:
            step = Step(node.state, (), dealer)
            payoffs = self.playouts.run(step, random, events=node.events).payoffs
        if node.seat is not None:
            node.visit_count, node.total = 1, payoffs[node.seat]
        return payoffs


def _select(node: Node) -> int:
    """Return the index of the move that the PUCT rule picks."""
    assert node.seat is not None
    mean, reach = node.total / node.visit_count, _EXPLORATION * sqrt(node.visit_count)
    best, most = 0, -1.0
    for index, prior in enumerate(node.priors):
        if index in node.children and (proof := node.children[index].proof):
            # One that was proven elsewhere is visited once, which passes its proof up.
            merit = proof.payoffs[node.seat] + 2 * (not node.visits[index])
        else:
            merit = (node.totals[index] + mean + reach * prior) / (node.visits[index] + 1)
        if merit > most:
            best, most = index, merit
    return best


def _prove(node: Node) -> Proof | None:
    """Return a position's proof, if it has a winning move or every move has a proof."""
    seat = node.seat
    assert seat is not None
    proofs = [child.proof for child in node.children.values() if child.proof]
    best = max(proofs, key=lambda proof: proof.worth_to(seat))
    if best.payoffs[seat] < 1:
        equals = (each for each in proofs if each.payoffs[seat] == best.payoffs[seat])
        # A seat that cannot help itself may still choose which of the others wins.
        is_kingmaker = any(each.payoffs != best.payoffs for each in equals)
        if is_kingmaker or node.is_sample or len(proofs) < len(node.moves):
            return None
    return Proof(best.payoffs, best.moves + 1)
