"""Plays a sampled deal on, with every seat choosing from what it would know."""

from random import Random
from typing import Any, NamedTuple

from ai.generic.guides import Guide, Opinion, Payoffs
from ai.generic.moves import key_of, moves_to_try, random_move
from ai.generic.scoring import ends_round, scoring_of
from ai.observation import Observation, seen_by
from engine.game import AnyGame, Event, Move, Step
from engine.sides import payoffs_of
from engine.turns import play_turn, turn_of

# A playout that runs this long is judged by the scores as they stand.
MOST_PLAYOUT_TURNS = 1000
# Judging by the scores at the end of a round adds this much to a chance's uncertainty.
_ROUND_BIAS = 0.15
# The part of what is still undecided that each estimate decides, and the part that is too little to
# play on for.
_TRUST, _NEGLIGIBLE = 0.5, 0.3
# The searching seat's own estimates are used, unless it has not decided for so many laps.
_PATIENCE = 3


class Outcome(NamedTuple):
    payoffs: Payoffs
    # The searching seat's lead in score, from -1 to 1, if the game was played to its end.
    lead: float = 0


class Playouts:
    """The playouts of one search."""

    def __init__(self, rules: AnyGame, observation: Observation, guide: Guide) -> None:
        self.rules, self.guide, self.seat = rules, guide, observation.seat
        self.scoring = scoring_of(rules, observation.seats, observation.options)
        self._observation = observation
        self._seen = {observation.seat: tuple(observation.events)}
        self._opinions: dict[Any, tuple[tuple[Move, ...], Opinion]] = {}
        self._has_estimates = guide.opinion(observation).payoffs is not None
        self._stops_at_rounds = self.scoring.has_rounds and not self._has_estimates
        self.bias = guide.bias + _ROUND_BIAS * self._stops_at_rounds

    def run(
        self,
        step: Step[Any],
        random: Random,
        first: Move | None = None,
        events: tuple[Event, ...] = (),
    ) -> Outcome:
        """Play on from a step, which the `events` led to from the observation.

        The searching seat begins with `first`, if that is given.
        """
        rules, seats = self.rules, self._observation.seats
        guessed, undecided, waited, is_new_round = [0.0] * seats, 1.0, 0, False
        for _ in range(MOST_PLAYOUT_TURNS):
            if not (movers := turn_of(rules, step.state).seats):
                break
            if is_new_round and self._stops_at_rounds:
                return Outcome(self.scoring.payoffs(rules.scores(step.state)))
            moves = []
            for mover in movers:
                if first is not None and mover == self.seat:
                    move, payoffs, first = first, None, None
                else:
                    move, payoffs = self._choose(step.state, mover, events, random)
                moves.append(move)
                if payoffs and (mover == self.seat or waited > _PATIENCE * seats):
                    is_last = is_new_round or undecided * (1 - _TRUST) < _NEGLIGIBLE
                    part = undecided if is_last else undecided * _TRUST
                    guessed = [a + part * b for a, b in zip(guessed, payoffs, strict=True)]
                    undecided, waited = undecided - part, 0
                    if is_last:
                        return Outcome(guessed)
            waited += 1
            last, step = step, play_turn(rules, step.state, moves, step.dealer)
            is_new_round |= self.scoring.has_rounds and ends_round(rules, last, step)
            if self.guide.reads_events:
                events += step.events
        scores = rules.scores(step.state)
        ending = self.ending(step.state) or self.scoring.payoffs(scores)
        return Outcome(
            [a + undecided * b for a, b in zip(guessed, ending, strict=True)],
            0 if self._has_estimates else self.scoring.lead(scores, self.seat),
        )

    def ending(self, state: Any) -> Payoffs | None:
        """Return the payoffs of a game that is over."""
        result = self.rules.result(state)
        return payoffs_of(result, self.scoring.teams) if result else None

    def opinion(
        self, state: Any, seat: int, moves: tuple[Move, ...], events: tuple[Event, ...]
    ) -> Opinion:
        """Ask the guide about a decision, showing it only what that seat would know."""
        root, view = self._observation, self.rules.view(state, seat)
        key = seat, key_of(view)
        if (known := self._opinions.get(key)) and known[0] == moves:
            return known[1]
        seen: tuple[Event, ...] = ()
        if self.guide.reads_events:
            if seat not in self._seen:
                self._seen[seat] = seen_by(seat, root.events)
            seen = self._seen[seat] + seen_by(seat, events)
        observation = Observation(root.game, seat, root.seats, root.options, view, seen, moves)
        opinion = self.guide.opinion(observation)
        self._opinions[key] = moves, opinion
        return opinion

    def _choose(
        self, state: Any, seat: int, events: tuple[Event, ...], random: Random
    ) -> tuple[Move, Payoffs | None]:
        if self.guide.is_blind:
            return random_move(self.rules, state, seat, random), None
        moves, _ = moves_to_try(self.rules, state, seat, random)
        if len(moves) == 1:
            return moves[0], None
        odds, payoffs = self.opinion(state, seat, moves, events)
        return random.choices(moves, odds)[0], payoffs
