"""`sobremesa check-bots`."""

import secrets
from typing import Annotated

import typer

from service.commands.hosted import game_named


def check_bots(
    context: typer.Context,
    key: Annotated[str, typer.Argument(metavar="KEY", help="An installed game's key.")],
    games: Annotated[
        int, typer.Option(min=4, max=1_000_000, help="The most that each pair of bots plays.")
    ] = 200,
    seats: Annotated[
        int | None, typer.Option(min=1, help="How many seats.", show_default="two, or the fewest")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="Any text; it fixes the deals.", show_default="random")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many cores to use.", show_default="all")
    ] = None,
) -> None:
    """Check that a game's levels and strengths are in order, and say what to do if not."""
    from ai.arena.entrants import ArenaError
    from ai.arena.ladder import Order, climb, remedies
    from ai.arena.tables import seat_counts

    game, steps = game_named(context, key), []
    try:
        seats = seat_counts(game.rules, [seats] if seats else [])[0]
        typer.echo(f"Each bot of {game.key} against the one below it, at {seats} seats:")
        seed = seed or secrets.token_hex(4)
        for step in climb(game.rules, game.strategy, seats, games, seed, jobs):
            steps.append(step)
            typer.echo(f"  {step.stronger} over {step.weaker}: {step.order} ({step.edge})")
    except ArenaError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    for remedy in remedies(game.key, game.strategy, steps):
        typer.echo(remedy)
    if any(step.order is Order.WRONG for step in steps):
        raise typer.Exit(1)
    if all(step.order is Order.RIGHT for step in steps):
        typer.echo("Every step is in order.")
