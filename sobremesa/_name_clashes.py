"""Refuses the import of `sobremesa` when another module has taken one of its packages' names."""

from importlib.util import find_spec
from pathlib import Path

_HOME = Path(__file__).parent.parent

for _name in ("engine", "ai", "service"):
    _spec, _ours = find_spec(_name), _HOME / _name / "__init__.py"
    if (
        _spec
        and _spec.origin
        and _ours.exists()
        and Path(_spec.origin).resolve() != _ours.resolve()
    ):
        raise ImportError(
            f"Sobremesa has a package named `{_name}`, but Python finds {_spec.origin} first. "
            "Rename that module, or move it into a package of your own.",
            name=_name,
            path=_spec.origin,
        )
