"""A tournament's tables: opening one, and scoring it when it has ended."""

from collections.abc import Sequence
from typing import Any

from engine.dealer import Dealer, seed_from_text
from engine.game import AnyGame
from engine.turns import turn_of
from service.model.players.player import Person
from service.model.tables import log
from service.model.tables.seat import BotReason
from service.model.tables.table import Table
from service.model.tournaments.rounds import RoundResult, Score
from service.tables.draft import Draft
from service.tables.seating import seat_filling

VOID = Score(RoundResult.VOID, 0)


def opener_of(rules: AnyGame, seats: int, options: Any, seed: str) -> int:
    """Return the seat that moves first with this seed. Some games leave that to the deal."""
    step = rules.start(seats, options, Dealer(seed_from_text(seed)))
    return next(iter(turn_of(rules, step.state).seats), 0)


def started_draft(table: Table, people: Sequence[Person | None]) -> Draft:
    """Seat each person, and a bot for each None, at a table with no host, and start its game."""
    draft = Draft(table, table.created_at)
    draft.emit(log.TableCreated(None))
    for seat, person in enumerate(people):
        if person:
            seat_filling.seat_person(draft, person, [seat])
        else:
            seat_filling.seat_bot(draft, seat, *table.bot_for(seat), BotReason.FILLED)
    seat_filling.start_if_full(draft)
    return draft


def scores_of(table: Table) -> tuple[Score, ...]:
    """Return what each seat of an ended table gets."""
    return tuple(_score(table, seat) for seat in range(len(table.seats)))


def _score(table: Table, index: int) -> Score:
    """Score a seat by the share of its opponents that it outranked, or with none by its payoff."""
    seat, outcome = table.seats[index], table.outcome
    if outcome is None or not seat.is_human:
        return VOID
    if seat.never_came or seat.was_away:
        return Score(RoundResult.NO_SHOW, 0)
    if seat.forfeited_at:
        return Score(RoundResult.FORFEITED, 0)
    own = outcome.ranks[index]
    others = [outcome.ranks[team[0]] for team in table.teams if index not in team]
    if others and (outcome.winners or len(set(outcome.ranks)) > 1 or outcome.is_draw):
        points = sum((own < rank) + (own == rank) / 2 for rank in others) / len(others)
    else:
        points = outcome.payoff(index)
    return Score(RoundResult(outcome.verdict(index).value), points)
