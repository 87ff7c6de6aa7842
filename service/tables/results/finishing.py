"""Ending a game: who was away, how the seats rank, and who has won."""

import math

from engine.game import EndReason, Result, rank
from engine.sides import payoffs_of
from service.model.tables import log
from service.model.tables.outcome import Outcome
from service.model.tables.seat import BotReason, Seat
from service.model.tables.table import Status, Table
from service.tables.draft import Draft


def finish(draft: Draft, result: Result, move_number: int | None = None) -> None:
    """End a game that was played out, with the result that its rules give."""
    _settle_absences(draft, is_played_out=True)
    _end(draft, _outcome_of(draft.table, result), move_number)


def finish_by_forfeit(draft: Draft) -> None:
    """End a game that was not played out. All who did not give up share the win.

    Only the rules know what the scores mean, so those of an unfinished game rank nobody.
    """
    _settle_absences(draft, is_played_out=False)
    table = draft.table
    for team in table.teams:
        if all(table.seats[each].forfeited_at for each in team if table.seats[each].is_human):
            forfeit_as_team(draft, team)
    stayed = tuple(index for index, seat in enumerate(draft.table.seats) if not seat.forfeited_at)
    # Scores may rest on what the game hides, so a sealed table gets them when it is revealed.
    scores = (0,) * len(table.seats) if table.is_sealed else table.rules.scores(table.state)
    result = Result(stayed, EndReason.RESIGNATION, scores)
    _end(draft, _outcome_of(draft.table, result), None)


def forfeit_as_team(draft: Draft, team: tuple[int, ...]) -> None:
    """Rank a whole team with the first of its seats that was given up, if any was."""
    seats = draft.table.seats
    if dates := [date for each in team if (date := seats[each].forfeited_at)]:
        for each in team:
            is_blameless = seats[each].lost_by_partner or not seats[each].forfeited_at
            draft.update_seat(each, forfeited_at=min(dates), lost_by_partner=is_blameless)


def _end(draft: Draft, outcome: Outcome, move_number: int | None) -> None:
    draft.update(status=Status.FINISHED, outcome=outcome, ended_at=draft.now)
    draft.emit(log.GameEnded(None), move_number=move_number)


def _outcome_of(table: Table, result: Result) -> Outcome:
    """Return the rules' result, with the seats that were given up last, the earliest lowest."""
    seats, teams, by_the_rules = table.seats, table.teams, result.ranking
    ranks = rank(
        [
            (False, seat.forfeited_at)
            if seat.forfeited_at
            else (True, -min(by_the_rules[each] for each in table.team_of(index)))
            for index, seat in enumerate(seats)
        ]
    )
    winners = tuple(
        index
        for index, seat in enumerate(seats)
        if result.winners and ranks[index] == 1 and not seat.forfeited_at
    )
    earned = payoffs_of(Result(winners, result.reason, result.scores, None, result.payoffs), teams)
    payoffs = tuple(
        0.0 if seat.forfeited_at else float(payoff)
        for seat, payoff in zip(seats, earned, strict=True)
    )
    # Seats that all win in full have won together, as one team or by the payoffs of the rules.
    is_draw = len(teams) > 1 and len(winners) == len(seats) and min(payoffs) < 1
    return Outcome(
        () if is_draw else winners,
        result.reason,
        result.scores,
        ranks,
        payoffs=payoffs,
        is_draw=is_draw,
        ending=result.ending,
    )


def _settle_absences(draft: Draft, *, is_played_out: bool) -> None:
    """Count each seat whose player was away as given up when a bot took it, or else at the end.

    Among themselves, those who forfeited take the earliest of these dates, and so the lowest ranks.
    """
    is_rated = draft.table.setup.rated
    for index, seat in enumerate(draft.table.seats):
        if not (seat.away_since or seat.forfeited_at) and _was_away(seat, is_rated, is_played_out):
            draft.update_seat(index, away_since=draft.table.version + 1)
    seats = draft.table.seats
    absences = [
        (seat.forfeited_at or math.inf, seat.away_since, index)
        for index, seat in enumerate(seats)
        if seat.away_since
    ]
    dates = sorted(away_since for _, away_since, _ in absences)
    settled = {index: date for (*_, index), date in zip(sorted(absences), dates, strict=True)}
    # Only the order of their turns tells apart those who never came.
    no_shows = {index: date for index, date in settled.items() if seats[index].own_moves == 0}
    for index, date in settled.items():
        draft.update_seat(index, forfeited_at=min(no_shows.values()) if index in no_shows else date)
    if is_rated and len(draft.table.teams) > 1:
        for team in draft.table.teams:
            forfeit_as_team(draft, team)


def _was_away(seat: Seat, is_rated: bool, is_played_out: bool) -> bool:
    """Tell whether a seat's result would be a stand-in's, and not its player's."""
    was_mostly_a_bot = seat.own_moves is not None and seat.stand_in_moves > seat.own_moves
    if seat.bot_reason is BotReason.TIMED_OUT:
        # At a rated table, an opponent's forfeit spares a player who had time left to come back.
        return was_mostly_a_bot or not is_rated
    return seat.never_came or (was_mostly_a_bot and is_played_out)
