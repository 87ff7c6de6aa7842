"""Loads a game's planner."""

from dataclasses import replace
from importlib import import_module

from ai.registry import installed_strategy
from ai.search.planner import Planner
from ai.strategy import Strategy


def planner_for(game: str) -> Planner:
    """Load the planner of an installed game."""
    return planner_of(installed_strategy(game))


def planner_of(strategy: Strategy) -> Planner:
    """Load the planner that a strategy names."""
    if strategy.planner is None:
        raise LookupError("this game has no forward model to search")
    planner: Planner = import_module(strategy.planner).PLANNER
    return replace(planner, networks=strategy.weights) if strategy.weights else planner
