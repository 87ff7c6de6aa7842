"""Where compiled code and solved tables are kept. Importing this loads no compiled code."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

import platformdirs

_FOLDER_VARIABLE = "NUMBA_CACHE_DIR"


@cache
def cache_folder() -> Path:
    """The first writable choice, since Numba will not even read a folder that it cannot write."""
    choices = (os.environ.get(_FOLDER_VARIABLE), platformdirs.user_cache_path("sobremesa") / "bots")
    folder = next((Path(choice) for choice in choices if choice and _is_writable(choice)), None)
    if folder is None:
        folder = Path(tempfile.mkdtemp(prefix="sobremesa-bots-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    # Numba reads this, here and in child processes.
    os.environ[_FOLDER_VARIABLE] = str(folder)
    return folder


def _is_writable(folder: str | Path) -> bool:
    try:
        os.makedirs(folder, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            return True
    except OSError:
        return False
