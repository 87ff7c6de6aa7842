"""Self-play by a game's own rules, for a game that gives nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from ai.generic.deals import knowledge_of
from ai.generic.moves import moves_to_try, new_dealer
from ai.generic.playouts import MOST_PLAYOUT_TURNS
from ai.generic.scoring import random_steps, scoring_of
from ai.networks.facts import NO_FACT
from ai.networks.layers import Array, blank_layers
from ai.networks.layout import survey
from ai.networks.trained import ACTOR, DEALS, Trained
from ai.networks.weights import MOST_ROWS, Header, Weights
from ai.observation import Observation, observe
from ai.training.lessons import NO_NEXT, Lesson, Ragged, Round, by_distance, traced_payoffs
from engine.errors import InvalidSetupError
from engine.game import AnyGame, Event, Move
from engine.sides import payoffs_of, teams_of
from engine.turns import play_turn, turn_of

# A round ends with the game in which it reaches so many decisions, or so many options in all.
_DECISIONS, _OPTIONS = 3000, 100_000
_SURVEYED_GAMES, _SURVEYED_TURNS = 4, 100
# At this part of the decisions, the true deal is shown among so many made-up ones.
_DEAL_LESSONS, _FALSE_DEALS = 0.06, 3
# How often each of the options that are on or off is set the unusual way.
_UNUSUAL_OPTIONS = 0.1


@dataclass(slots=True)
class _Decision:
    inputs: Array
    traits: Array
    chosen: int = 0
    odds: float = 1
    seat: int = 0
    estimates: Sequence[float] = ()
    following: int = NO_NEXT
    ending: Sequence[float] = ()


class RulesPlay:
    """Plays rounds in which every seat draws its moves from the network."""

    def __init__(self, rules: AnyGame) -> None:
        self._rules = rules
        self._trained: Trained | None = None
        self._has_deals = rules.can_resample and (
            getattr(rules, "view_type", None) is not rules.state_type
        )

    def first_weights(self, header: Header, seat_counts: Sequence[int]) -> Weights:
        """Return networks that know nothing, laid out for tables of all these sizes."""
        names = (ACTOR, DEALS) if self._has_deals else (ACTOR,)
        layout = survey(seen for seats in seat_counts for seen in self._examples(seats))
        header = Header(header.game, header.rules_version, header.seats, layout)
        return Weights(header, {name: blank_layers(MOST_ROWS, MOST_ROWS) for name in names})

    def play(self, weights: Weights, seats: int, seed: int) -> Round:
        self._trained = trained = self._trained or Trained(weights)
        trained.weights = weights
        random, games = Random(seed), 0
        decisions: list[_Decision] = []
        deals: list[_Decision] = []
        options = 0
        while len(decisions) < _DECISIONS and options < _OPTIONS and games < _DECISIONS:
            before, games = len(decisions), games + 1
            self._play_game(trained, seats, random, decisions, deals)
            options += sum(len(each.traits) for each in decisions[before:])
        lessons = [_lesson_of_play(decisions)] if decisions else []
        return Round(lessons + ([_lesson(DEALS, deals)] if deals else []), games)

    def _play_game(
        self,
        trained: Trained,
        seats: int,
        random: Random,
        decisions: list[_Decision],
        deals: list[_Decision],
    ) -> None:
        rules, options, first = self._rules, self._options(seats, random), len(decisions)
        step = rules.start(seats, options, new_dealer(random))
        events, latest = list(step.events), dict[int, _Decision]()
        for _ in range(MOST_PLAYOUT_TURNS):
            moves: list[Move] = []
            for seat in turn_of(rules, step.state).seats:
                legal, _ = moves_to_try(rules, step.state, seat, random)
                view = rules.view(step.state, seat)
                seen = Observation(rules.key, seat, seats, options, view, (), legal)
                decision = _decide(trained, seen, random)
                moves.append(legal[decision.chosen])
                if seat in latest:
                    latest[seat].following = len(decisions)
                latest[seat] = decision
                decisions.append(decision)
                if self._has_deals and seats > 1 and random.random() < _DEAL_LESSONS:
                    deals.append(self._spot_the_deal(trained, seen, step.state, events, random))
            if not moves:
                break
            step = play_turn(rules, step.state, moves, step.dealer)
            events += step.events
        if result := rules.result(step.state):
            ending: Sequence[float] = payoffs_of(result, teams_of(rules, seats, options))
        else:
            ending = scoring_of(rules, seats, options).payoffs(rules.scores(step.state))
        for decision in decisions[first:]:
            decision.ending = ending

    def _spot_the_deal(
        self, trained: Trained, seen: Observation, state: Any, events: list[Event], random: Random
    ) -> _Decision:
        """Put the true deal first among made-up ones. Telling it from them is weighing deals."""
        rules, reader = self._rules, trained.reader
        seen = replace(seen, events=tuple(event.seen_by(seen.seat) for event in events))
        known, position = knowledge_of(seen), reader.position(seen)
        states = [state, *(rules.resample(known, new_dealer(random)) for _ in range(_FALSE_DEALS))]
        views = [[rules.view(each, seat) for seat in range(seen.seats)] for each in states]
        traits = reader.deals(reader.with_last_moves(position, seen), seen.view, views)
        return _Decision(position.inputs, traits)

    def _options(self, seats: int, random: Random) -> Any:
        usual = self._rules.options_type()
        names = [each.name for each in fields(usual)] if is_dataclass(usual) else []
        switched = {
            name: not getattr(usual, name)
            for name in names
            if type(getattr(usual, name)) is bool and random.random() < _UNUSUAL_OPTIONS
        }
        options = replace(usual, **switched) if switched else usual
        try:
            self._rules.check_setup(seats, options)
        except InvalidSetupError:
            return usual
        return options

    def _examples(self, seats: int) -> Iterator[Observation]:
        rules, random, options = self._rules, Random(0), self._rules.options_type()
        for _ in range(_SURVEYED_GAMES):
            start = rules.start(seats, options, new_dealer(random))
            for step in islice(random_steps(rules, start, random), _SURVEYED_TURNS):
                for seat in turn_of(rules, step.state).seats:
                    yield observe(rules, seats, options, step.state, (), seat)


def _decide(trained: Trained, seen: Observation, random: Random) -> _Decision:
    position, traits = trained.read(seen)
    scores, estimates = trained.judge(seen, position.inputs, traits)
    odds = np.exp(scores - scores.max()).tolist()
    (chosen,) = random.choices(range(len(odds)), odds)
    return _Decision(
        position.inputs, traits, chosen, odds[chosen] / sum(odds), seen.seat, estimates
    )


def _lesson(network: str, decisions: list[_Decision]) -> Lesson:
    inputs = [each.inputs for each in decisions]
    options = np.array([len(each.traits) for each in decisions])
    padded = np.concatenate([each.traits.ravel() for each in decisions])
    widths = np.repeat([each.traits.shape[1] for each in decisions], options)
    is_real = padded != NO_FACT
    return Lesson(
        network,
        Ragged(np.concatenate(inputs), np.array([*map(len, inputs)])),
        options,
        Ragged(padded[is_real], np.add.reduceat(is_real, np.cumsum(widths) - widths, dtype=int)),
        mixes_traits=True,
        chosen=np.array([each.chosen for each in decisions]),
    )


def _lesson_of_play(decisions: list[_Decision]) -> Lesson:
    estimates, following, endings, movers, odds = (
        np.array([getattr(each, name) for each in decisions])
        for name in ("estimates", "following", "ending", "seat", "odds")
    )
    targets = traced_payoffs(estimates, following, endings)
    return replace(
        _lesson(ACTOR, decisions),
        odds=odds.astype(np.float32),
        gains=by_distance(targets - estimates, movers)[:, 0],
        payoffs=by_distance(targets, movers),
    )
