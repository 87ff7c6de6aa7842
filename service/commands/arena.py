"""`sobremesa arena`."""

import json
import os
import secrets
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from engine.registry import GAMES
from service.commands.hosted import game_named


def arena(
    context: typer.Context,
    game: Annotated[
        str, typer.Argument(metavar="GAME", help="calabaza, kumbha or a plug-in's key.")
    ],
    entrants: Annotated[
        list[str],
        typer.Argument(
            metavar="ENTRANT...",
            help="One for each seat or team: random, easy, medium, hard, expert, strength-1 to"
            " strength-10, plain-ismcts, or your own module:Class. A searching level takes a"
            " thinking time, as in hard@10ms.",
        ),
    ],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 100,
    seats: Annotated[
        int | None, typer.Option(min=1, help="How many seats, if each entrant is a team.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="Any text; it fixes the deals.", show_default="random")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many cores to use.", show_default="all")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play bots against each other, and print each one's share of the wins."""
    from rich.console import Console
    from rich.progress import Progress
    from rich.table import Column, Table
    from rich.text import Text

    from ai.arena.contest import run_contest
    from ai.arena.entrants import ArenaError
    from ai.arena.referee import Contest

    # A user's own bot is usually a file in the folder that the command is run from.
    sys.path.append(os.getcwd())
    plug_in = None
    if game.lower() not in GAMES:
        hosted = game_named(context, game)
        plug_in = hosted.rules, hosted.strategy
    seed = seed or secrets.token_hex(4)
    contest = Contest(game.lower(), tuple(entrants), games, seed, plug_in, seats)
    stderr = Console(stderr=True)
    try:
        with Progress(console=stderr, transient=True, disable=not stderr.is_terminal) as progress:
            task = progress.add_task("Playing", total=games)
            standings = run_contest(contest, jobs, lambda: progress.advance(task))
    except ArenaError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    if as_json:
        typer.echo(json.dumps({"games": games, "entrants": [asdict(row) for row in standings]}))
        return
    figures = ("Wins", "95% interval", "ms a move", "Playouts a second")
    table = Table("Entrant", *(Column(name, justify="right") for name in figures), box=None)
    for row in standings:
        table.add_row(
            Text(row.name),
            f"{row.share:.1%}",
            f"{row.low:.1%} to {row.high:.1%}",
            f"{row.ms_per_move:.2f}",
            f"{row.playouts_per_second:,.0f}",
        )
    typer.echo(f"{games:,} games of {contest.game}, seed {contest.seed}")
    Console().print(table)
