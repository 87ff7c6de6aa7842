"""Plays one game of a contest."""

import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any

from ai.arena.entrants import ArenaError, Entrant, find_entrant
from ai.observation import Observation, observe
from ai.registry import STRATEGIES
from ai.strategy import Strategy
from engine.dealer import seed_from_text
from engine.errors import RuleError
from engine.game import AnyGame, Move
from engine.registry import GAMES
from engine.replay import Replay
from engine.sides import Teams, payoffs_of, teams_of


@dataclass(frozen=True, slots=True)
class Contest:
    """A series of games, with one entrant for each seat, or else for each team."""

    game: str
    entrants: tuple[str, ...]
    games: int
    seed: str
    # The rules and strategy of a game that is not built in.
    plug_in: tuple[AnyGame, Strategy] | None = None
    # By default, as many as there are entrants.
    seats: int | None = None
    # Each entrant's own strategy, in place of the game's.
    strategies: tuple[Strategy, ...] = ()

    @property
    def rules(self) -> AnyGame:
        return self.plug_in[0] if self.plug_in else GAMES[self.game]

    @property
    def strategy(self) -> Strategy:
        return self.plug_in[1] if self.plug_in else STRATEGIES[self.game]

    @property
    def seat_count(self) -> int:
        return self.seats or len(self.entrants)

    @property
    def teams(self) -> Teams:
        return teams_of(self.rules, self.seat_count, self.rules.options_type())

    @property
    def games_per_deal(self) -> int:
        return len(self._groups)

    @property
    def _groups(self) -> Teams:
        """The seats whose entrants move round the table together."""
        teams = self.teams
        are_alike = len(teams) > 1 and len({len(team) for team in teams}) == 1
        if are_alike or len(self.entrants) != self.seat_count:
            return teams
        return tuple((seat,) for seat in range(self.seat_count))

    def seating(self, number: int) -> dict[int, int]:
        """Return the index of each seat's entrant in the game with this number."""
        groups, is_by_seat = self._groups, len(self.entrants) == self.seat_count
        seating = {}
        for at, group in enumerate(groups):
            named = (at + number) % len(groups)
            for place, seat in enumerate(group):
                seating[seat] = groups[named][place] if is_by_seat else named
        return seating

    def deal_seed(self, number: int) -> str:
        """Return the text that seeds the deal of the game with this number."""
        return f"{self.seed}/deal/{number // self.games_per_deal}"


@dataclass(slots=True)
class Showing:
    """How one entrant did in one game. Forced moves are not counted."""

    # Its payoff, which unless the rules say otherwise is its team's share of the win.
    share: float = 0
    moves: int = 0
    seconds: float = 0
    playouts: int = 0


def load_entrant(index: int, contest: Contest) -> Entrant:
    """Return one of a contest's entrants, with all that it needs loaded."""
    strategy = contest.strategies[index] if contest.strategies else contest.strategy
    return find_entrant(contest.entrants[index], contest.rules, strategy)


def play_game(
    contest: Contest,
    number: int,
    watch: Callable[[Observation, Any, Move], None] | None = None,
    guests: Mapping[str, Entrant] | None = None,
) -> list[Showing]:
    """Plays the contest's game with this number, and returns how each entrant did.

    Each deal is played once from every team's seats, with partners kept together. `watch` is
    given each decision's observation, the whole state and the move that was played in it.
    `guests` are entrants that the caller has made, by their names in the contest.
    """
    game, seats, seating = contest.rules, contest.seat_count, contest.seating(number)
    players = {}
    for seat, index in seating.items():
        name = contest.entrants[index]
        entrant = (guests or {}).get(name) or load_entrant(index, contest)
        partner = "" if len(contest.entrants) == seats else f"/{seat}"
        with _blaming(name, number):
            players[seat] = entrant(Random(f"{contest.seed}/bot/{number}/{index}{partner}"))
    showings = [Showing() for _ in contest.entrants]
    options = game.options_type()
    played = Replay(game, seats, options, seed_from_text(contest.deal_seed(number)))
    step = played.step
    events = list(step.events)
    while (result := game.result(step.state)) is None:
        observation = observe(game, seats, options, step.state, events, played.next_seat)
        index = seating[observation.seat]
        with _blaming(contest.entrants[index], number):
            began = time.thread_time()
            answer, playouts = players[observation.seat](observation)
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
    payoffs = payoffs_of(result, contest.teams)
    for index, showing in enumerate(showings):
        showing.share = fmean(payoffs[seat] for seat in seating if seating[seat] == index)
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
