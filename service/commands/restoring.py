"""`sobremesa erasures` and `sobremesa restored`, which come before and after a restore."""

import codecs
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from service.commands.hosted import hosted_games
from service.commands.options import AllowDataLoss, DataDir, RedisUrl
from service.commands.stored_data import on_stored_data
from service.model.catalogue import Catalogue
from service.model.ids import erasure_mark, is_erasure_mark, is_player_id
from service.model.settings import load_settings
from service.model.startup import StartupError

if TYPE_CHECKING:
    from service.process.wiring import Service


def erasures(
    redis_url: RedisUrl = None, data_dir: DataDir = None, allow_data_loss: AllowDataLoss = None
) -> None:
    """Print a mark for each player erased in the last year. Save them before you restore."""
    settings = load_settings(
        redis_url=redis_url, data_dir=data_dir, allow_data_loss=allow_data_loss
    )

    async def list_them(service: "Service") -> None:
        async for mark in service.erasures.marks():
            print(mark)

    on_stored_data(settings, Catalogue([]), list_them)


def restored(
    context: typer.Context,
    erased: Annotated[
        Path, typer.Argument(metavar="FILE", help="Erased players' marks or ids, one a line.")
    ],
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
    allow_data_loss: AllowDataLoss = None,
) -> None:
    """Finish a restore: make the games that came back unrated, and repeat the erasures."""
    settings = load_settings(
        redis_url=redis_url, data_dir=data_dir, allow_data_loss=allow_data_loss
    )
    marks = read_marks(erased.expanduser())

    async def finish(service: "Service") -> None:
        restoring = service.new_restoring()
        await restoring.mark.set()
        # First, since an erased player's leaving may end a game.
        print(f"Games that are no longer rated: {await restoring.unrate_games()}")
        print(f"Players erased again: {await restoring.erase_again(marks)}")

    on_stored_data(settings, hosted_games(context), finish)


def read_marks(file: Path) -> set[str]:
    """Return the marks that a file of marks and ids names, or refuse its first other line."""
    try:
        content = file.read_bytes()
    except OSError as failure:
        raise StartupError(f"Cannot read {file}: {str(failure.strerror).lower()}.") from None
    # Windows PowerShell's `>` writes UTF-16.
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    lines = [line.strip() for line in text.splitlines()]
    marks = [erasure_mark(line) if is_player_id(line) else line for line in lines]
    for number, mark in enumerate(marks, 1):
        if mark and not is_erasure_mark(mark):
            raise StartupError(
                f"Line {number} of {file} is neither a mark from `sobremesa erasures` nor a "
                "player's id. Nothing was done."
            )
    return set(filter(None, marks))
