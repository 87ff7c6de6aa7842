"""Tries every line a few moves deep, so that no near win or loss hangs on a playout."""

import time
from collections.abc import Callable, Collection
from random import Random

from ai.generic.guides import Payoffs
from ai.generic.moves import new_dealer
from ai.generic.tree import Node, Proof, Tree

# Counted in moves by any seat, from the one that is being chosen.
WIN_DEPTH, LOSS_DEPTH = 3, 4
# Wins and losses may each look at so many positions. Slow rules get fewer.
MOST_POSITIONS = 20_000
_MOST_SECONDS = 0.3


class Lookahead:
    """Puts the proofs that it finds on the root's children."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self._seat = tree, tree.playouts.seat
        self._random = Random(0)
        self._dealer = new_dealer(self._random)
        teams = tree.playouts.scoring.teams
        self._own = next(team for team in teams if self._seat in team)
        self._rivals = [team for team in teams if team != self._own]
        self._checked: set[int] = set()
        self._renew()

    def find_win(self) -> None:
        """Prove the quickest forced win, if there is one."""
        for depth in range(1, WIN_DEPTH + 1):
            for index in range(len(self._tree.root.moves)):
                if self._settle(index, self._own, lambda end: end[self._seat] == 1, depth):
                    return
        self._renew()

    def check_for_loss(self, index: int) -> None:
        """Prove that one move of the root loses by force, if it does."""
        if index in self._checked:
            return
        self._checked.add(index)
        for depth in (2, LOSS_DEPTH):
            for team in self._rivals or [()]:

                def is_lost(end: Payoffs, team: Collection[int] = team) -> bool:
                    return not end[self._seat] and all(end[seat] for seat in team)

                if self._settle(index, team, is_lost, depth):
                    return

    def _renew(self) -> None:
        self._positions_left, self._seconds_left = MOST_POSITIONS, _MOST_SECONDS

    def _settle(
        self, index: int, side: Collection[int], is_goal: Callable[[Payoffs], bool], depth: int
    ) -> bool:
        root, began = self._tree.root, time.thread_time()
        self._deadline = began + self._seconds_left
        proof = self._forced(root, index, side, is_goal, depth)
        self._seconds_left -= time.thread_time() - began
        if proof:
            root.children[index].proof = proof
        return proof is not None

    def _forced(
        self,
        parent: Node,
        index: int,
        side: Collection[int],
        is_goal: Callable[[Payoffs], bool],
        depth: int,
    ) -> Proof | None:
        """Return how `side` forces its goal after a move, whatever the other seats play."""
        node, _ = self._tree.child(parent, index, self._dealer)
        self._positions_left -= 1
        if index not in parent.children:
            return None
        if node.proof:
            return node.proof if is_goal(node.proof.payoffs) else None
        if depth == 1 or node.seat is None:
            return None
        # The replies to the root's own moves are always looked at.
        is_spent = self._positions_left < 0 or time.thread_time() > self._deadline
        if is_spent and (parent is not self._tree.root or depth > 2 or node.seat in self._own):
            return None
        is_ours, longest = node.seat in side, None
        for reply in range(len(self._tree.moves_of(node, self._random))):
            proof = self._forced(node, reply, side, is_goal, depth - 1)
            if is_ours and proof:
                return Proof(proof.payoffs, proof.moves + 1)
            if not is_ours:
                if not proof or node.is_sample:
                    return None
                longest = proof if not longest or proof.moves > longest.moves else longest
        return longest and Proof(longest.payoffs, longest.moves + 1)
