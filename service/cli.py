"""The `sobremesa` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from service.commands.admin import admin
from service.commands.arena import arena
from service.commands.backup import backup
from service.commands.check_bots import check_bots
from service.commands.check_game import check_game
from service.commands.new_game import new_game
from service.commands.replay import replay
from service.commands.restoring import erasures, restored
from service.commands.retry_parked import retry_parked
from service.commands.schema import schema
from service.commands.serve import serve
from service.commands.slots import slots
from service.commands.train import train
from service.commands.translate import translate
from service.commands.worker import worker
from service.model.catalogue import Catalogue
from service.model.startup import StartupError

# A pretty traceback would print local variables, passwords among them.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
_DATA_COMMANDS = retry_parked, backup, erasures, restored, slots
_GAME_COMMANDS = new_game, check_game, check_bots, train
for command in serve, worker, schema, arena, replay, translate, *_DATA_COMMANDS, *_GAME_COMMANDS:
    app.command()(command)
app.add_typer(admin, name="admin")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"sobremesa {version('sobremesa')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Tabletop games with hidden information, and bots, over GraphQL and REST.

    Each setting is also a SOBREMESA_* variable.
    """


def main(catalogue: Catalogue | None = None) -> None:
    """Run the command line, with these games or else with the usual ones."""
    try:
        app(obj=catalogue)
    except StartupError as error:
        sys.exit(str(error))
