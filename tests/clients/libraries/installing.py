"""Installs each client library from its built package, outside the checkout."""

import shutil
from pathlib import Path

from tests.support.fresh_environment import PYTHON_LIBRARY, FreshEnvironment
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


def install_python(folder):
    """Returns the command that runs its driver, in an environment that has no server."""
    installed = FreshEnvironment(folder, PYTHON_LIBRARY, with_server=False)
    driver = shutil.copy(Path(__file__).with_name("driver.py"), folder)
    return [installed.bin / "python", "-I", "-X", "dev", "-W", "error", driver]


LIBRARIES = {"javascript": install_javascript, "python": install_python}
