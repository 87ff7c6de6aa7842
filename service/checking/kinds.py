"""What a game must do if it has teams, seats that are out, turns at once or moves in steps."""

from math import isfinite

from engine.legal_moves import parts_of
from engine.sides import teams_of
from service.checking.runs import Run, require

_POSITIONS = 40


def teams_hold_every_seat(run: Run) -> None:
    """`seat_teams` puts each seat in exactly one team."""
    teams = teams_of(run.game, run.seats, run.options)
    members = sorted(seat for team in teams for seat in team)
    require(all(teams) and members == list(range(run.seats)), f"The teams are {teams}.")


def seats_that_are_out_stay_out(run: Run) -> None:
    """A seat in `seats_out` stays there, and never decides again."""
    out: set[int] = set()
    for step in run.positions():
        before, out = out, set(run.game.seats_out(step.state))
        require(out <= set(range(run.seats)), f"The seats that are out are {sorted(out)}.")
        for seat in (before - out) | (out & set(run.turn_at(step).seats)):
            require(False, f"Seat {seat} was out, and is in the game again.")


def turns_at_once_are_whole(run: Run) -> None:
    """`at_once` names each seat once. A window has a length, and a default that all may play."""
    for step in run.positions():
        if (turn := run.game.at_once(step.state)) is None:
            continue
        require(turn.seats, "A Turn has no seats. Return None once the game is over.")
        require(len(set(turn.seats)) == len(turn.seats), f"A Turn has the seats {turn.seats}.")
        if window := turn.window:
            require(isfinite(window.seconds) and window.seconds > 0, f"It lasts {window.seconds}.")
            for seat in turn.seats:
                may_pass = window.default in run.legal(step, seat)
                require(may_pass, f"Seat {seat} may not play {window.default.notation}.")


def steps_add_up(run: Run) -> None:
    """The count that `next_parts` gives a part is that of the moves which it leads to."""
    for step in run.positions(_POSITIONS, running=True):
        for seat, move in zip(run.turn_at(step).seats, run.turns[run.at], strict=True):
            if run.game.next_parts(step.state, seat, ()) is None:
                continue
            legal, parts = run.legal(step, seat), parts_of(move)
            for chosen in (parts[:depth] for depth in range(len(parts) + 1)):
                for part, size in (run.game.next_parts(step.state, seat, chosen) or {}).items():
                    found = legal.count((*chosen, part)) if part else 1
                    where = ":".join((*chosen, part))
                    require(size == found, f"{where} is said to have {size}, but has {found}.")


RULES = (teams_hold_every_seat, seats_that_are_out_stay_out, turns_at_once_are_whole, steps_add_up)
