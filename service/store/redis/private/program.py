"""Finds a Redis server program, or installs one."""

import fcntl
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from service.model.startup import StartupError
from service.store.redis.client.suitability import OLDEST_VERSION

NAMES = ("redis-server", "valkey-server")
INSTALL_SECONDS = 300


def find_or_install() -> Path:
    """Return a recent enough server from PATH, or else Valkey, installed in the user's cache."""
    for name in NAMES:
        if (found := shutil.which(name)) and _is_recent(found):
            return Path(found)
    cache = platformdirs.user_cache_path("sobremesa")
    prefix = cache / "valkey"
    program, finished = prefix / "bin" / "valkey-server", prefix / "installed"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / "valkey.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (finished.exists() and program.exists()):
                _install(prefix)
                finished.touch()
    except (OSError, subprocess.SubprocessError):
        raise StartupError(
            f"No Redis 7.0 or later is on PATH, and Valkey could not be installed into {prefix}: "
            "install redis-server or valkey-server, or set SOBREMESA_REDIS_URL."
        ) from None
    return program


def _is_recent(program: str) -> bool:
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return False
    version = re.search(r"v=(\d+)\.(\d+)", answer)
    return version is not None and tuple(map(int, version.groups())) >= OLDEST_VERSION


def _install(prefix: Path) -> None:
    print(f"No Redis 7.0 or later is on PATH: installing Valkey into {prefix}", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    # In a process of its own, so that the installer's threads and memory end with it.
    installer = [sys.executable, "-P", str(Path(__file__).with_name("installer.py")), str(prefix)]
    subprocess.run(installer, check=True, capture_output=True, timeout=INSTALL_SECONDS)
