"""Plays one game of a contest."""

import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from cachetools import cached

from ai.arena.entrants import ArenaError, Entrant, find_entrant
from ai.observation import Observation, observe
from ai.registry import STRATEGIES
from ai.strategy import Strategy
from engine.dealer import seed_from_text
from engine.errors import RuleError
from engine.game import AnyGame, Move
from engine.registry import GAMES
from engine.replay import Replay


@dataclass(frozen=True, slots=True)
class Contest:
    """A series of games, with one entrant for each seat."""

    game: str
    entrants: tuple[str, ...]
    games: int
    seed: str
    # The rules and strategy of a game that is not built in.
    plug_in: tuple[AnyGame, Strategy] | None = None

    @property
    def rules(self) -> AnyGame:
        return self.plug_in[0] if self.plug_in else GAMES[self.game]

    @property
    def strategy(self) -> Strategy:
        return self.plug_in[1] if self.plug_in else STRATEGIES[self.game]

    def deal_seed(self, number: int) -> str:
        """Return the text that seeds the deal of the game with this number."""
        return f"{self.seed}/deal/{number // len(self.entrants)}"


@dataclass(slots=True)
class Showing:
    """How one entrant did in one game. Forced moves are not counted."""

    share: float = 0
    moves: int = 0
    seconds: float = 0
    playouts: int = 0


@cached({}, key=lambda name, contest: (name, contest.game))
def load_entrant(name: str, contest: Contest) -> Entrant:
    """Return an entrant, which each process loads only once."""
    return find_entrant(name, contest.rules, contest.strategy)


def play_game(
    contest: Contest,
    number: int,
    watch: Callable[[Observation, Any, Move], None] | None = None,
    guests: Mapping[str, Entrant] | None = None,
) -> list[Showing]:
    """Plays the contest's game with this number, and returns how each entrant did.

    Each deal is played once for every entrant, with the seats rotated by one each time. `watch` is
    given each decision's observation, the whole state and the move that was played in it.
    `guests` are entrants that the caller has made, by their names in the contest.
    """
    game, seats = contest.rules, len(contest.entrants)
    rotation = number % seats
    players = []
    for index, name in enumerate(contest.entrants):
        entrant = (guests or {}).get(name) or load_entrant(name, contest)
        with _blaming(name, number):
            players.append(entrant(Random(f"{contest.seed}/bot/{number}/{index}")))
    showings = [Showing() for _ in players]
    options = game.options_type()
    played = Replay(game, seats, options, seed_from_text(contest.deal_seed(number)))
    step = played.step
    events = list(step.events)
    while (result := game.result(step.state)) is None:
        observation = observe(game, seats, options, step.state, events, played.next_seat)
        index = (observation.seat + rotation) % seats
        with _blaming(contest.entrants[index], number):
            began = time.thread_time()
            answer, playouts = players[index](observation)
            if len(observation.legal_moves) > 1:
                showings[index].seconds += time.thread_time() - began
                showings[index].moves += 1
                showings[index].playouts += playouts
        notation = answer.notation if isinstance(answer, Move) else str(answer)
        try:
            state, move = step.state, game.parse_move(notation)
            step = played.play(move)
        except RuleError as error:
            culprit = contest.entrants[index]
            raise ArenaError(
                f"{culprit} played {notation!r} in game {number + 1}: {error}."
            ) from None
        events += step.events
        if watch:
            watch(observation, state, move)
    for seat in result.winners:
        showings[(seat + rotation) % seats].share = 1 / len(result.winners)
    return showings


@contextmanager
def _blaming(name: str, number: int) -> Iterator[None]:
    """Turns any failure in the block into an ArenaError that names the entrant and the game."""
    try:
        yield
    except (Exception, SystemExit) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        raise ArenaError(
            f"{name} failed in game {number + 1}, at {place.filename}:{place.lineno}: "
            f"{type(error).__name__}: {error}"
        ) from error
