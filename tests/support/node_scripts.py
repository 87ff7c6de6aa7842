"""Runs the scripts in tests/clients/scripts, which print one JSON value a line."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CLIENTS = ROOT / "tests" / "clients"
EXAMPLE = ROOT / "examples" / "typescript"
LIBRARY = ROOT / "clients" / "javascript"


def _require_packages():
    for folder in (CLIENTS, LIBRARY, EXAMPLE):
        if not (folder / "node_modules").is_dir():
            pytest.fail(f"{folder} has no npm packages yet; run `make test-clients`")


def run(*command, cwd=CLIENTS):
    """The output of a command that must succeed."""
    _require_packages()
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def script(name, *arguments):
    """Gives its values as they are printed. By the end of them it must have succeeded."""
    _require_packages()
    command = ["node", "--import", "tsx", f"scripts/{name}.js", *arguments]
    with subprocess.Popen(command, cwd=CLIENTS, stdout=subprocess.PIPE) as process:

        def values():
            yield from map(json.loads, process.stdout)
            assert process.wait() == 0

        try:
            yield values()
        finally:
            process.kill()


def run_script(name, *arguments):
    with script(name, *arguments) as values:
        return list(values)
