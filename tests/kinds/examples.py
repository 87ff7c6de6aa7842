"""The example plug-ins, imported from where they lie."""

import sys
from importlib import import_module
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "examples"


def _rules(key):
    sys.path.append(str(FOLDER / key / "src"))
    return getattr(import_module(f"{key}.rules"), key.capitalize())()


EXAMPLES = {key: _rules(key) for key in ("brisca", "chinos")}
