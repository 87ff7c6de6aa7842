"""`sobremesa train`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from service.commands.hosted import game_named
from service.model.startup import StartupError

if TYPE_CHECKING:
    from ai.training.course import Course

_INTERRUPTED = 130


def train(
    context: typer.Context,
    key: Annotated[str, typer.Argument(metavar="KEY", help="An installed game's key.")],
    minutes: Annotated[
        float, typer.Option(min=0, max=100_000, help="Of each core's work. 0 only measures.")
    ] = 10,
    seats: Annotated[
        list[int] | None,
        typer.Option(min=1, help="A number of seats to train for. Repeat it.", show_default="all"),
    ] = None,
    games: Annotated[
        int, typer.Option(min=8, max=1_000_000, help="The most that the result is measured in.")
    ] = 400,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many cores to use.", show_default="all")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="It fixes the deals.", show_default="random")
    ] = None,
) -> None:
    """Teach a game's bots by self-play, and keep the result if it plays better."""
    if not (find_spec("autograd") and find_spec("scipy") and find_spec("threadpoolctl")):
        raise StartupError("Training needs an extra: pip install 'sobremesa[train]'.")
    from ai.arena.contest import core_count
    from ai.arena.entrants import ArenaError
    from ai.arena.tables import seat_counts
    from ai.networks.weights import WeightsError
    from ai.training.course import Course

    game = game_named(context, key)
    try:
        with _progress() as show:
            tables = seat_counts(game.rules, seats or [])
            course = Course(game.rules, game.strategy, tables, jobs or core_count(), show, seed)
            _run(course, minutes, games)
    except (ArenaError, WeightsError) as error:
        raise StartupError(str(error)) from None
    except KeyboardInterrupt:
        typer.echo("Stopped. The same command goes on from here, and --minutes 0 only measures.")
        raise typer.Exit(_INTERRUPTED) from None


def _run(course: "Course", minutes: float, games: int) -> None:
    rival = "present" if course.path.exists() else "untrained"
    if not minutes > 0 and not course.unfinished.exists():
        raise StartupError("There is no unfinished training to measure. Give some --minutes.")
    weights = course.start()
    if weights.header.games:
        typer.echo(f"Going on from {weights.header.games:,} games.")
    if minutes > 0:
        weights = course.train(weights, minutes)
    header = weights.header
    typer.echo(f"It played {header.games:,} games in {header.cpu_seconds / 60:.1f} CPU minutes.")
    edges = course.measure(games)
    for seats, edge in edges.items():
        typer.echo(f"The new HARD against the {rival} one at {seats} seats: {edge}.")
    if not (tables := course.improved_tables(edges)):
        typer.echo(
            f"That is not clearly better, so the bots stay as they are. Run this again to train on "
            f"from {course.unfinished}, or delete that file."
        )
        raise typer.Exit(1)
    for seats in sorted(edges.keys() - tables):
        typer.echo(f"At {seats} seats the bots stay untrained. Train on with --seats {seats}.")
    if breadths := course.keep(weights, tables, games).breadths:
        typer.echo(f"The strengths' breadths are {', '.join(f'{each:g}' for each in breadths)}.")
    typer.echo(f"Kept in {course.path}. Ship it with the rules, and restart any workers.")


@contextmanager
def _progress() -> Iterator[Callable[[str, float, str], None]]:
    """Show a bar on a terminal, and elsewhere a line for each tenth."""
    from rich.console import Console
    from rich.progress import Progress

    console, tenths = Console(stderr=True), dict[str, int]()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Starting", total=1)

        def show(doing: str, done: float, remark: str) -> None:
            progress.update(bar, description=f"{doing} {remark}", completed=done)
            if not console.is_terminal and int(10 * done) > tenths.get(doing, 0):
                tenths[doing] = int(10 * done)
                typer.echo(f"{doing}: {done:.0%}, {remark}".removesuffix(", "), err=True)

        yield show
