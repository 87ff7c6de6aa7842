import ast
import re
import sys
from pathlib import Path

import sobremesa

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "python-api.md").read_text()


def test_the_page_lists_exactly_what_the_package_offers():
    rows = "".join(line for line in PAGE.splitlines() if line.startswith("|"))
    assert sorted(re.findall(r"`(\w+)`", rows)) == sorted(sobremesa.__all__)


def test_the_package_only_re_exports():
    _, *imports, _ = ast.parse(Path(sobremesa.__file__).read_text()).body
    imported = [name.name for each in imports for name in each.names]
    assert imported[0] == "_name_clashes"
    assert sorted(imported[1:]) == sorted(sobremesa.__all__)


def test_every_name_says_what_it_is():
    undocumented = [name for name in sobremesa.__all__ if not has_docstring(name)]
    assert undocumented == []


def has_docstring(name):
    value = getattr(sobremesa, name)
    module = ast.parse(Path(sys.modules[value.__module__].__file__).read_text())
    return ast.get_docstring(next(n for n in module.body if getattr(n, "name", "") == name))


def test_the_example_plays_a_game(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    assert capsys.readouterr().out.strip() in ("(0,)", "(1,)", "(0, 1)")


def test_the_contributors_page_names_files_that_exist():
    page = (ROOT / "docs" / "contributing.md").read_text()
    paths = re.findall(r"`((?:service|tests)/[^`]*)`", page)
    assert len(paths) > 20
    assert [path for path in paths if not (ROOT / path).exists()] == []
