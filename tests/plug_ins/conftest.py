import importlib
import itertools
import sys

import pytest
from typer.testing import CliRunner

from service.cli import app
from tests.support.texts import texts_of_its_own

_NUMBERS = itertools.count()


class Package:
    """What `new-game` writes, made findable as an installed package is."""

    def __init__(self, folder):
        self.key = f"trial{next(_NUMBERS)}"
        assert CliRunner().invoke(app, ["new-game", str(folder / self.key)]).exit_code == 0
        self.path = folder / self.key / "src"
        self.source = self.path / self.key
        self.rules_name = f"{self.key.capitalize()}Rules"
        self.name_entry_point(self.key)

    def name_entry_point(self, name, distribution="trial"):
        info = self.path / f"{distribution}-1.dist-info"
        info.mkdir(exist_ok=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1\n")
        target = f"{self.key}.rules:{self.rules_name}"
        (info / "entry_points.txt").write_text(f"[sobremesa.games]\n{name} = {target}\n")

    def edit(self, old, new, file="rules.py"):
        text = (self.source / file).read_text()
        assert old in text
        (self.source / file).write_text(text.replace(old, new))

    def rules(self):
        return getattr(importlib.import_module(f"{self.key}.rules"), self.rules_name)()


@pytest.fixture
def package(tmp_path, monkeypatch):
    made = Package(tmp_path)
    monkeypatch.syspath_prepend(made.path)
    monkeypatch.setenv("PYTHONPATH", ":".join(sys.path))
    with texts_of_its_own():
        yield made
