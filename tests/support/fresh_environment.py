"""A virtual environment with Sobremesa's wheel in it, as a plug-in's author has."""

import os
import subprocess
import sysconfig
import venv
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tests.support.processes import Node, environment

ROOT = Path(__file__).parents[2]
PYTHON_LIBRARY = ROOT / "clients" / "python"
BRISCA = ROOT / "examples" / "brisca"


class FreshEnvironment:
    """It borrows the tests' third-party libraries, but cannot import this checkout."""

    def __init__(self, folder, *projects, with_server=True):
        self.folder, self.bin = folder, folder / "venv" / "bin"
        venv.create(folder / "venv", symlinks=True)
        (packages,) = folder.glob("venv/lib/*/site-packages")
        (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
        wheels = [
            next(WheelBuilder(str(each)).build(directory=str(folder), versions=["standard"]))
            for each in [ROOT] * with_server + [*projects]
        ]
        self.run(
            f"python -m pip install --no-index --no-deps --ignore-installed {' '.join(wheels)}"
        )
        found = self.run("python -c \"import importlib.util as u; print(u.find_spec('service'))\"")
        assert str(folder) in found if with_server else found == "None\n"

    def variables(self, usual):
        path = f"{self.bin}{os.pathsep}{usual['PATH']}"
        return {name: value for name, value in usual.items() if name != "PYTHONPATH"} | {
            "PATH": path
        }

    def run(self, command, given=None):
        """What a shell command prints. It must succeed."""
        done = subprocess.run(
            command,
            shell=True,
            cwd=self.folder,
            env=self.variables(environment()),
            input=given,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout

    def node(self, redis_url, **settings):
        node = Node(redis_url, program=[str(self.bin / "sobremesa")], rate_limits="off", **settings)
        node.env = self.variables(node.env)
        return node
