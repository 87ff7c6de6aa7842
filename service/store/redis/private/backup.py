"""Copies the private server's data while it runs.

The server only ever appends to the last of the files that its manifest lists, and a file that is
open can still be read after a rewrite deletes it. So those files, each read to its present end,
hold every write up to one moment. If that end falls inside a write, loading drops that write whole.
They also hold all that was deleted, so a second server loads the copy and writes it afresh.
"""

import asyncio
import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from service.model.errors import ServiceError
from service.model.settings import Settings
from service.model.startup import StartupError
from service.store.operator.restore_mark import RestoreMark
from service.store.redis.connection import Connection
from service.store.redis.private.journal import rewrite_journal
from service.store.redis.private.server import private_server

JOURNAL = "appendonlydir"
_MANIFEST = "appendonly.aof.manifest"
_ATTEMPTS = 5
_TIMEOUT_SECONDS = 60


def back_up(folder: Path, destination: Path) -> int:
    """Make `destination` a data folder with what `folder` holds now, and return its bytes.

    It appears only once it is whole and on the disk.
    """
    if not (folder / JOURNAL / _MANIFEST).is_file():
        raise StartupError(f"There is no stored data in {folder}: give --data-dir.")
    if destination.exists():
        raise StartupError(f"{destination} exists already: give the name of a new folder.")
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=destination.parent) as scratch:
        draft = Path(scratch) / "data"
        draft.mkdir(mode=0o700)
        copies = draft / JOURNAL
        copies.mkdir()
        _copy_journal(folder / JOURNAL, copies)
        asyncio.run(_write_afresh(draft))
        for name in ("lock", "redis.log"):
            (draft / name).unlink()
        size = sum(file.stat().st_size for file in copies.iterdir())
        for path in (*copies.iterdir(), copies, draft):
            _sync(path)
        draft.rename(destination)
    _sync(destination.parent)
    return size


async def _write_afresh(draft: Path) -> None:
    """Drop from the copy all that was deleted, and mark it so that its games come back unrated."""
    try:
        async with private_server(draft) as url:
            # The environment's password and mode are not the private server's.
            settings = Settings.model_construct(redis_timeout_seconds=_TIMEOUT_SECONDS)
            connection = Connection(settings, url)
            try:
                await RestoreMark(connection).set()
                is_written = await rewrite_journal(connection)
            finally:
                await connection.close()
    except ServiceError:
        is_written = False
    if not is_written:
        raise StartupError("The backup failed: Redis could not write it. Is the disk full?")


def _copy_journal(journal: Path, copies: Path) -> None:
    for attempts_left in reversed(range(_ATTEMPTS)):
        with ExitStack() as stack:
            lines = _live_lines((journal / _MANIFEST).read_text("utf-8"))
            try:
                files = [stack.enter_context((journal / name).open("rb")) for name in lines]
            except FileNotFoundError:
                # A rewrite has just finished, and there is a new manifest.
                if attempts_left:
                    continue
                raise
            for name, file in zip(lines, files, strict=True):
                _copy(file, copies / name)
            (copies / _MANIFEST).write_text("".join(lines.values()), "utf-8")
            return


def _live_lines(manifest: str) -> dict[str, str]:
    """Return the manifest's lines by their files' names, without the files that await deletion."""
    lines = {}
    for line in manifest.splitlines(keepends=True):
        words = line.split()
        fields = dict(zip(words[::2], words[1::2], strict=False))
        if fields.get("type") in ("b", "i"):
            lines[fields["file"]] = line
    return lines


def _copy(file: BinaryIO, path: Path) -> None:
    with path.open("wb") as copy:
        shutil.copyfileobj(file, copy)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
