"""Finds the sources that compiled code can read, by following their imports."""

import ast
import hashlib
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

_ROOT = Path(__file__).parents[1]
_PACKAGES = ("ai", "engine")
# A module takes one of these to compile a function, or to put compiled functions together.
_COMPILING = ("ai.search.jit", "ai.search.model.Model")
_ONLY_ANNOTATIONS = {"ai.search.jit.Array", "ai.search.jit.Record"}


@cache
def source_digest(module: str | None = None) -> str:
    """Hash a module and all that it imports from ai/ and engine/; by default, all that compile.

    Compiled code holds the values of the constants that it reads, the engine's among them, while
    Numba watches only the file that defines a function.
    """
    digest = hashlib.sha256()
    for source in sorted(readable_sources(module)):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


def readable_sources(module: str | None = None) -> set[Path]:
    """Return the files that `source_digest` hashes."""
    waiting: list[Path | None]
    waiting = [_source_of(module)] if module else [*filter(_compiles, _ROOT.glob("ai/**/*.py"))]
    found: set[Path] = set()
    while waiting:
        if (source := waiting.pop()) and source not in found:
            found.add(source)
            waiting.extend(map(_source_of, _imports(source)))
    return found


def _compiles(source: Path) -> bool:
    return any(name.startswith(_COMPILING) for name in _imports(source) - _ONLY_ANNOTATIONS)


@cache
def _imports(source: Path) -> frozenset[str]:
    """Return the dotted name of all that a file imports, within its functions too."""
    package = ".".join(source.parent.relative_to(_ROOT).parts)
    names: set[str] = set()
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            names.update(each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            names.update(f"{origin}.{each.name}" for each in node.names)
    return frozenset(name for name in names if name.partition(".")[0] in _PACKAGES)


@cache
def _source_of(name: str) -> Path | None:
    """Return the file of the module with this dotted name, or of the one that holds the name."""
    path = _ROOT.joinpath(*name.split("."))
    for source in (path / "__init__.py", path.with_suffix(".py")):
        # The listing tells a class `Model` from a module `model` where file names ignore case.
        if source.is_file() and _is_listed(path):
            return source
    return _source_of(name.rpartition(".")[0]) if "." in name else None


def _is_listed(path: Path) -> bool:
    return any(each.stem == path.name for each in path.parent.iterdir())
