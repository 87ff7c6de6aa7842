"""Installs conda-forge's Valkey into the folder that it is given. It runs as a script."""

import asyncio
import sys
import tempfile
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def install_valkey(prefix: str, downloads: Path) -> None:
    records = await solve(
        ["conda-forge"],
        ["valkey-server >=8,<10"],
        gateway=Gateway(cache_dir=downloads),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=downloads, show_progress=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=Path(sys.argv[1]).parent) as folder:
        asyncio.run(install_valkey(sys.argv[1], Path(folder)))
