"""Installs each client library from its built package, outside the checkout."""

import shutil
from pathlib import Path

from tests.support.node_scripts import CLIENTS, LIBRARY, run


def install_javascript(folder):
    """Returns the command that runs its driver."""
    source, app = folder / "source", folder / "app"
    shutil.copytree(LIBRARY, source, ignore=shutil.ignore_patterns("node_modules", "types"))
    (source / "node_modules").symlink_to(LIBRARY / "node_modules")
    run("npm", "pack", "--pack-destination", folder, cwd=source)
    shutil.rmtree(source)
    app.mkdir()
    (app / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", *folder.glob("*.tgz"), cwd=app)
    shutil.copytree(CLIENTS / "node_modules" / "ws", app / "node_modules" / "ws")
    return ["node", shutil.copy(Path(__file__).with_name("driver.js"), app)]


LIBRARIES = {"javascript": install_javascript}
