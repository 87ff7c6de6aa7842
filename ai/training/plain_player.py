"""The sparring partner of a game with secrets, which plays as people do before they learn to bluff.

It reads nothing into the others' play, and minds only its own score after the worst reply. A bot
that met only itself would never learn to believe such a player, or to make the most of it. Working
that score out at every decision would be slow, so a network learns to guess it.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from ai.generic.deals import knowledge_of
from ai.generic.moves import has_turns_at_once, moves_to_try, new_dealer
from ai.generic.network_guide import gumbel_noise
from ai.generic.scoring import scoring_of
from ai.networks.trained import PLAIN, Trained
from ai.observation import Observation, with_events
from ai.training.decisions import Decision
from ai.training.game_loop import play_to_end
from engine.game import AnyGame, Event, Move, Step
from engine.sides import teams_of
from engine.turns import turn_of

# It is worth sparring with if it beats random play in so many games running.
_AUDITIONS = 8
# It learns from this part of its decisions in those games, and in the others.
_AUDITION_LESSONS, _LESSONS = 0.5, 0.04
# A lesson has what so many moves are worth, against so many replies.
_TRIED_MOVES, _MOST_REPLIES = 6, 64
# The network scores the worst move so far below the best. The other scores here are on that scale.
_WIDEST_GAP = 3.0
_TRIAL_NOISE = 0.7
# It is content with a move that falls short of the best by at most this.
_MOST_SLACK = 0.2
# This part of plain players take the first such move, and the others any of them.
_HASTY_PLAYERS = 0.6


def suits_plain_player(rules: AnyGame, seats: int) -> bool:
    """Tell whether rivals take turns, and their scores show who leads."""
    scoring = scoring_of(rules, seats, rules.options_type())
    return bool(scoring.direction) and not has_turns_at_once(rules)


class PlainPlayer:
    """Plays one game, and adds what its network should have known to `lessons`."""

    def __init__(
        self, rules: AnyGame, trained: Trained, random: Random, lessons: list[Decision]
    ) -> None:
        self._rules, self._trained, self._random, self._lessons = rules, trained, random, lessons
        self._is_hasty = random.random() < _HASTY_PLAYERS

    def is_worth_sparring(self, seats: int) -> bool:
        """Try it against random play. Where the next score says little, it teaches bad habits."""
        return all(self._beats_random_play(seats) for _ in range(_AUDITIONS))

    def choose(self, seen: Observation, events: Sequence[Event], lessons: float = _LESSONS) -> Move:
        """Return its move. The events are the whole game's, with their secrets."""
        position, traits = self._trained.read(seen)
        scores = self._trained.scores(PLAIN, position.inputs, traits)
        moves, random = seen.legal_moves, self._random
        if len(moves) > 1 and random.random() < lessons:
            noise = np.array([gumbel_noise(random) for _ in moves])
            tried = np.argsort(-scores - _TRIAL_NOISE * noise)[:_TRIED_MOVES]
            worths = self.worths(with_events(seen, events), [moves[at] for at in tried])
            self._lessons.append(Decision(position.inputs, traits[tried], worths=worths))
        good: list[int] = np.flatnonzero(
            scores >= scores.max() - _MOST_SLACK * random.random()
        ).tolist()
        return moves[good[0] if self._is_hasty else random.choice(good)]

    def worths(self, seen: Observation, moves: Sequence[Move]) -> list[float]:
        """Return what each move is worth to it, in one deal that it could suppose."""
        rules, dealer = self._rules, new_dealer(self._random)
        state = rules.resample(knowledge_of(seen), new_dealer(self._random))
        scoring = scoring_of(rules, seen.seats, seen.options)
        (team,) = (each for each in scoring.teams if seen.seat in each)
        scores = [
            min(
                scoring.direction * rules.scores(end)[seen.seat]
                for end in self._after_replies(state, rules.apply(state, move, dealer), team)
            )
            for move in moves
        ]
        gap = max(scores) - min(scores) or 1
        return [_WIDEST_GAP * (score - max(scores)) / gap for score in scores]

    def _beats_random_play(self, seats: int) -> bool:
        rules, random, options = self._rules, self._random, self._rules.options_type()
        team = random.choice(teams_of(rules, seats, options))

        def choose(seen: Observation, _state: Any, events: Sequence[Event]) -> Move:
            if seen.seat in team:
                return self.choose(seen, events, _AUDITION_LESSONS)
            return random.choice(seen.legal_moves)

        result = rules.result(play_to_end(rules, seats, options, choose, random))
        return result is not None and set(result.winners) == set(team)

    def _after_replies(self, before: Any, step: Step[Any], team: Sequence[int]) -> list[Any]:
        """Return the states that a rival's reply leads to, unless the move has scored already."""
        rules, movers = self._rules, turn_of(self._rules, step.state).seats
        if not movers or movers[0] in team or rules.scores(step.state) != rules.scores(before):
            return [step.state]
        replies, _ = moves_to_try(rules, step.state, movers[0], self._random)
        tried = self._random.sample(replies, min(len(replies), _MOST_REPLIES))
        return [rules.apply(step.state, reply, step.dealer).state for reply in tried]
