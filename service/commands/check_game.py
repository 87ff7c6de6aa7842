"""`sobremesa check-game`."""

import warnings
from typing import Annotated

import typer

from service.commands.hosted import game_named, require_sound_apis
from service.model.catalogue import Catalogue


def check_game(
    context: typer.Context,
    key: Annotated[str, typer.Argument(metavar="KEY", help="An installed game's key.")],
    games: Annotated[
        int, typer.Option(min=1, max=10_000, help="How many to play at each number of seats.")
    ] = 5,
) -> None:
    """Check that a game's rules are sound and keep their secrets, and that it can be hosted."""
    from service.checking import suite
    from service.checking.results import AdviceWarning
    from service.checking.runs import BrokenRuleError

    game = game_named(context, key)
    require_sound_apis(Catalogue([game]))
    try:
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always", AdviceWarning)
            moves = suite.check_game(game.rules, games=games)
    except BrokenRuleError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    for advice in dict.fromkeys(str(each.message) for each in warned):
        typer.echo(advice, err=True)
    typer.echo(f"{game.key} kept all {len(suite.RULES)} rules through {moves:,} random moves.")
