"""Self-play by a game's own rules, for a game that gives nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from ai.generic.deals import knowledge_of
from ai.generic.moves import new_dealer
from ai.generic.scoring import random_steps, scoring_of
from ai.networks.layers import blank_layers
from ai.networks.layout import survey
from ai.networks.trained import ACTOR, DEALS, PLAIN, Trained
from ai.networks.weights import MOST_ROWS, Header, Weights
from ai.observation import Observation, observe, with_events
from ai.training.decisions import Decision, Notes
from ai.training.game_loop import play_to_end
from ai.training.lessons import Round
from ai.training.plain_player import PlainPlayer, suits_plain_player
from engine.errors import InvalidSetupError
from engine.game import AnyGame, Event, Move
from engine.sides import payoffs_of, teams_of
from engine.turns import turn_of

# A round ends with the game in which it reaches so many decisions, or so many options in all.
_DECISIONS, _OPTIONS = 3000, 100_000
_SURVEYED_GAMES, _SURVEYED_TURNS = 4, 100
# At this part of the decisions, the true deal is shown among so many made-up ones.
_DEAL_LESSONS, _FALSE_DEALS = 0.06, 3
# How often each of the options that are on or off is set the unusual way.
_UNUSUAL_OPTIONS = 0.1
# A plain player that is worth sparring with plays all teams but one in this part of the games.
_SPARRING_GAMES = 0.75


class RulesPlay:
    """Plays rounds in which every seat draws its moves from the network."""

    def __init__(self, rules: AnyGame) -> None:
        self._rules = rules
        self._trained: Trained | None = None

    def first_weights(self, header: Header, seat_counts: Sequence[int]) -> Weights:
        """Return networks that know nothing, laid out for tables of all these sizes."""
        examples = [each for seats in seat_counts for each in self._examples(seats)]
        names, layout = [ACTOR], survey(seen for seen, _ in examples)
        if self._rules.can_resample and any(self._hides_anothers_view(*e) for e in examples):
            names.append(DEALS)
            if any(suits_plain_player(self._rules, seats) for seats in header.seats):
                names.append(PLAIN)
        header = Header(header.game, header.rules_version, header.seats, layout)
        return Weights(header, {name: blank_layers(MOST_ROWS, MOST_ROWS) for name in names})

    def play(self, weights: Weights, seats: int, seed: int) -> Round:
        self._trained = trained = self._trained or Trained(weights)
        trained.weights = weights
        random, notes, games, sparring_games, options = Random(seed), Notes(), 0, 0, 0
        may_spar = (
            PLAIN in weights.networks
            and suits_plain_player(self._rules, seats)
            and PlainPlayer(self._rules, trained, random, notes.plain).is_worth_sparring(seats)
        )
        while len(notes.actor) < _DECISIONS and options < _OPTIONS and games < _DECISIONS:
            before, games = len(notes.actor), games + 1
            is_sparring = may_spar and random.random() < _SPARRING_GAMES
            self._play_game(trained, seats, is_sparring, random, notes)
            sparring_games += is_sparring
            options += sum(len(each.traits) for each in notes.actor[before:])
        return Round(list(notes.lessons()), games, sparring_games)

    def _play_game(
        self, trained: Trained, seats: int, is_sparring: bool, random: Random, notes: Notes
    ) -> None:
        rules, options = self._rules, self._options(seats, random)
        teams, decisions = teams_of(rules, seats, options), list[Decision]()
        learners = random.choice(teams) if is_sparring else range(seats)
        rival = PlainPlayer(rules, trained, random, notes.plain) if is_sparring else None
        has_secrets = DEALS in trained.weights.networks and seats > 1

        def choose(seen: Observation, state: Any, events: Sequence[Event]) -> Move:
            if rival and seen.seat not in learners:
                return rival.choose(seen, events)
            decisions.append(_decide(trained, seen, is_sparring, random))
            if has_secrets and random.random() < _DEAL_LESSONS:
                informed = with_events(seen, events)
                notes.deals.append(self._spot_the_deal(trained, informed, state, random))
            return seen.legal_moves[decisions[-1].chosen]

        end = play_to_end(rules, seats, options, choose, random)
        if result := rules.result(end):
            ending: Sequence[float] = payoffs_of(result, teams)
        else:
            ending = scoring_of(rules, seats, options).payoffs(rules.scores(end))
        notes.add_game(decisions, ending)

    def _spot_the_deal(
        self, trained: Trained, seen: Observation, state: Any, random: Random
    ) -> Decision:
        """Put the true deal first among made-up ones. Telling it from them is weighing deals."""
        rules, reader = self._rules, trained.reader
        known, position = knowledge_of(seen), reader.position(seen)
        states = [state, *(rules.resample(known, new_dealer(random)) for _ in range(_FALSE_DEALS))]
        views = [[rules.view(each, seat) for seat in range(seen.seats)] for each in states]
        traits = reader.deals(reader.with_last_moves(position, seen), seen.view, views)
        return Decision(position.inputs, traits)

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

    def _examples(self, seats: int) -> Iterator[tuple[Observation, Any]]:
        """Yield the decisions of a few random games, each with the true state."""
        rules, random, options = self._rules, Random(0), self._rules.options_type()
        for _ in range(_SURVEYED_GAMES):
            start, events = rules.start(seats, options, new_dealer(random)), list[Event]()
            for step in islice(random_steps(rules, start, random), _SURVEYED_TURNS):
                events += step.events
                for seat in turn_of(rules, step.state).seats:
                    yield observe(rules, seats, options, step.state, events, seat), step.state

    def _hides_anothers_view(self, seen: Observation, state: Any) -> bool:
        """Tell whether another seat sees something that this one can only guess at."""
        rules = self._rules
        guess = rules.resample(knowledge_of(seen), new_dealer(Random(0)))
        return any(rules.view(guess, seat) != rules.view(state, seat) for seat in range(seen.seats))


def _decide(trained: Trained, seen: Observation, is_sparring: bool, random: Random) -> Decision:
    position, traits = trained.read(seen)
    scores, estimates = trained.judge(seen, position.inputs, traits, is_sparring)
    odds = np.exp(scores - scores.max()).tolist()
    (chosen,) = random.choices(range(len(odds)), odds)
    chance = odds[chosen] / sum(odds)
    return Decision(position.inputs, traits, chosen, chance, seen.seat, is_sparring, estimates)
