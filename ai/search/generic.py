"""Information-set search over any game's own rules, in plain Python.

It is handed only an observation. Each deal comes from `Game.resample`, and every candidate move is
played out from the same deal with the same luck, so that few playouts tell the moves apart. The
candidates are halved in rounds. Below each lies a tree of the moves that followed it, which all
deals share.
"""

from dataclasses import dataclass, field
from math import ceil, log, log2, sqrt
from random import Random
from typing import Any

from ai.budget import Budget
from ai.findings import Advice, Findings
from ai.observation import Observation
from ai.strategy import Heuristic, rate_all_alike
from engine.dealer import SEED_BYTES, Dealer
from engine.game import AnyGame, Knowledge, Move, Step, best_seats
from engine.legal_moves import ListedMoves, legal_moves_for
from engine.turns import play_turn, turn_of

# A playout that runs this long is judged by the scores as they stand.
MOST_PLAYOUT_MOVES = 1000
# With a heuristic, only this many of its favourites are searched.
WIDTH = 16
# What the heuristic's first place is worth over its last, in won playouts.
_PRIOR_WEIGHT = 1.0
# A decision is made at random until it has been met this often, and then by its record.
_TREE_VISITS = 12
_ALWAYS_COMPARED = 4
_EXPLORATION = 0.7
# Of two moves that win equally often, the one that leaves a better score is preferred.
_MARGIN_WEIGHT = 0.5


@dataclass(slots=True)
class _Node:
    """A move in the tree, with its record for the seat that played it."""

    visits: int = 0
    wins: float = 0
    # How often it was legal when its parent was reached.
    chances: int = 0
    children: dict[Move, "_Node"] = field(default_factory=dict)

    @property
    def promise(self) -> float:
        if not self.visits:
            return float("inf")
        return self.wins / self.visits + _EXPLORATION * sqrt(log(self.chances) / self.visits)


@dataclass(slots=True)
class _Candidate:
    move: Move
    prior: float
    node: _Node = field(default_factory=_Node)
    # The sum, over its playouts, of the seat's lead in score, each from -1 to 1.
    margins: float = 0

    @property
    def merit(self) -> float:
        total = self.node.wins + _MARGIN_WEIGHT * self.margins + self.prior
        return total / self.node.visits if self.node.visits else float("-inf")


def search(
    rules: AnyGame,
    observation: Observation,
    budget: Budget,
    seed: int,
    finalists: int | None = None,
    heuristic: Heuristic = rate_all_alike,
) -> Findings:
    """Rank the legal moves. So many `finalists` are played out until the budget ends."""
    random = Random(seed)
    seat = observation.seat
    known = Knowledge(
        seat, observation.seats, observation.options, observation.view, observation.events
    )
    candidates = _candidates(observation, heuristic, random, finalists or 1)
    running, last_round = len(candidates), max(2, finalists or 1)
    for rounds_left in range(1 + max(0, ceil(log2(running / last_round))), 0, -1):
        contest = candidates[:running]
        for _ in budget.steps(rounds_left, cost=running):
            state = rules.resample(known, Dealer(random.randbytes(SEED_BYTES)))
            luck = random.randbytes(SEED_BYTES)
            for tried, candidate in enumerate(contest, 1):
                _play_out(rules, state, seat, candidate, luck)
                # A small contest finishes its deal, so that all have met the same luck.
                if tried >= _ALWAYS_COMPARED and budget.is_overdue():
                    break
        candidates[:running] = sorted(contest, key=lambda candidate: -candidate.merit)
        if budget.is_spent():
            break
        running = max(last_round, ceil(running / 2))
    even = 1 / max(2, observation.seats)
    ranking = [
        Advice(each.move, each.node.wins / each.node.visits if each.node.visits else even)
        for each in candidates
    ]
    return Findings(ranking, sum(each.node.visits for each in candidates))


def _candidates(
    observation: Observation, heuristic: Heuristic, random: Random, at_least: int
) -> list[_Candidate]:
    """Return the moves to search, in the heuristic's order and equals at random."""
    rated = list(zip(observation.legal_moves, heuristic(observation), strict=True))
    random.shuffle(rated)
    rated.sort(key=lambda pair: -pair[1])
    best, worst = rated[0][1], rated[-1][1]
    if best == worst:
        return [_Candidate(move, 0) for move, _ in rated]
    return [
        _Candidate(move, _PRIOR_WEIGHT * (rating - worst) / (best - worst))
        for move, rating in rated[: max(WIDTH, at_least)]
    ]


def _play_out(rules: AnyGame, state: Any, seat: int, candidate: _Candidate, luck: bytes) -> None:
    """Play one game to its end after the candidate, and credit every node on the way."""
    random = Random(luck)
    step: Step[Any] = Step(state, (), Dealer(luck))
    node: _Node | None = candidate.node
    path = [(seat, candidate.node)]
    for played in range(MOST_PLAYOUT_MOVES):
        if not (movers := turn_of(rules, step.state).seats):
            break
        chosen = []
        for mover in movers:
            if not played and mover == seat:
                chosen.append(candidate.move)
                continue
            legal = legal_moves_for(rules, step.state, mover)
            if not isinstance(legal, ListedMoves):
                move, node = legal.random(Dealer(random.randbytes(SEED_BYTES))), None
            else:
                moves = legal.moves
                move = moves[int(random.random() * len(moves))]
                # In the tree, a seat would answer a choice that it could not have seen.
                if node is not None and node.visits >= _TREE_VISITS and len(movers) == 1:
                    move, node = _choose_in_tree(node, [move, *(m for m in moves if m != move)])
                    path.append((mover, node))
                else:
                    node = None
            chosen.append(move)
        step = play_turn(rules, step.state, chosen, step.dealer)
    result, scores = rules.result(step.state), rules.scores(step.state)
    winners = result.winners if result else best_seats(scores)
    for mover, visited in path:
        visited.visits += 1
        visited.wins += 1 / len(winners) if mover in winners else 0
    rival = max((score for other, score in enumerate(scores) if other != seat), default=0)
    candidate.margins += (scores[seat] - rival) / (abs(scores[seat]) + abs(rival) or 1)


def _choose_in_tree(parent: _Node, moves: list[Move]) -> tuple[Move, _Node]:
    """Return the most promising of the moves that are legal in this deal; of equals, the first."""
    options = [(move, parent.children.setdefault(move, _Node())) for move in moves]
    for _, child in options:
        child.chances += 1
    return max(options, key=lambda option: option[1].promise)
