"""Where a token is kept between runs."""

import os
import tempfile
from pathlib import Path
from typing import Protocol


class TokenStorage(Protocol):
    """Keeps one short, secret text."""

    async def load(self) -> str | None: ...

    async def save(self, text: str | None) -> None: ...


class TokenFile:
    """A file that only its owner can read. It may begin as a token that someone pasted."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).expanduser().resolve()

    async def load(self) -> str | None:
        try:
            saved = self._path.read_bytes()
        except FileNotFoundError:
            return None
        # Windows PowerShell writes UTF-16.
        return saved.decode("utf-16" if saved.startswith(b"\xff\xfe") else "utf-8-sig", "replace")

    async def save(self, text: str | None) -> None:
        if text is None:
            self._path.unlink(missing_ok=True)
            return
        self._path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=self._path.parent)
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode())
        os.replace(draft, self._path)
