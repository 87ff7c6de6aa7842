"""Tells whether one bot is better than another, in any kind of game."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from statistics import fmean, variance

from ai.arena.contest import play_all
from ai.arena.referee import Contest, play_game
from ai.strategy import Strategy
from engine.game import AnyGame
from engine.sides import teams_of

_ERRORS = 1.96
# A duel is looked at after every deal, so it stops early only on a much clearer lead.
_ERRORS_TO_STOP, _LEAST_DEALS = 3.2, 10


@dataclass(frozen=True, slots=True)
class Side:
    """An arena entrant, and the strategy that it plays with."""

    name: str
    strategy: Strategy


@dataclass(frozen=True, slots=True)
class Edge:
    """The mean payoffs of two bots, and the standard error of their difference."""

    first: float
    second: float
    error: float
    games: int

    @property
    def lead(self) -> float:
        return self.first - self.second

    @property
    def margin(self) -> float:
        """Half the width of the lead's 95% interval."""
        return _ERRORS * self.error

    def __str__(self) -> str:
        return (
            f"{self.first:.1%} to {self.second:.1%}, a lead of {100 * self.lead:+.1f} ± "
            f"{100 * self.margin:.1f} points in {self.games:,} games"
        )


def duel(
    rules: AnyGame,
    seats: int,
    sides: tuple[Side, Side],
    games: int,
    seed: str,
    jobs: int | None = None,
    *,
    stops_early: bool = True,
    on_deal: Callable[[Edge], None] = lambda _: None,
) -> Edge:
    """Play about so many games. The first bot takes each team in turn, and the second the others.

    Where all seats are one team, each bot plays the same deals with copies of itself.
    """
    teams = len(teams_of(rules, seats, rules.options_type()))
    first, second = sides
    lineups = [(first,), (second,)] if teams == 1 else [(first, *[second] * (teams - 1))]
    contests = [
        replace(
            Contest(rules.key, tuple(side.name for side in lineup), games, seed),
            plug_in=(rules, first.strategy),
            seats=seats,
            strategies=tuple(side.strategy for side in lineup),
        )
        for lineup in lineups
    ]
    games_per_deal, payoffs = max(2, teams), []
    deals = max(2, games // games_per_deal)
    with closing(play_all(partial(_play_deal, contests), deals, jobs)) as played:
        for pair in played:
            payoffs.append(pair)
            edge = _edge(payoffs, games_per_deal)
            on_deal(edge)
            is_clear = (
                len(payoffs) >= _LEAST_DEALS and abs(edge.lead) > _ERRORS_TO_STOP * edge.error
            )
            if stops_early and is_clear:
                break
    return edge


def _play_deal(contests: list[Contest], deal: int) -> tuple[float, float]:
    """Return the two bots' mean payoffs in all the games of one deal."""
    if len(contests) == 2:
        first, second = (play_game(contest, deal)[0].share for contest in contests)
        return first, second
    count = contests[0].games_per_deal
    games = [play_game(contests[0], deal * count + turn) for turn in range(count)]
    return (
        fmean(showings[0].share for showings in games),
        fmean(each.share for showings in games for each in showings[1:]),
    )


def _edge(payoffs: list[tuple[float, float]], games_per_deal: int) -> Edge:
    leads, deals = [first - second for first, second in payoffs], len(payoffs)
    # One deal more is supposed to go the other way, since a clean sweep still leaves doubt.
    spread = (variance(leads) * (deals - 1) if deals > 1 else 0) + max(map(abs, leads)) ** 2
    first, second = map(fmean, zip(*payoffs, strict=True))
    return Edge(first, second, sqrt(spread) / deals, deals * games_per_deal)
