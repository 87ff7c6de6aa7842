"""Describes the names in `sobremesa`, and finds what later code has broken."""

import dis
import inspect
import re
from enum import Enum
from inspect import Parameter

import sobremesa

_OUR_PACKAGES = ("ai.", "engine.", "service.")
_BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
_BY_KEYWORD = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")
_VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")


def describe_offered():
    offered = vars(sobremesa)
    return {name: describe(offered[name]) for name in sobremesa.__all__ if name in offered}


def describe(value):
    if inspect.isclass(value) and value.__module__.startswith(_OUR_PACKAGES):
        return _describe_class(value)
    if inspect.isroutine(value):
        kind = "coroutine function" if inspect.iscoroutinefunction(value) else "function"
        return {"kind": kind, "parameters": _parameters(value)}
    if isinstance(value, Enum):
        return {"kind": f"the enum member {value.value!r}"}
    return {"kind": "value"}


def _describe_class(cls):
    names = set()
    for base in cls.__mro__:
        if base.__module__.startswith(_OUR_PACKAGES):
            names |= {*vars(base), *inspect.get_annotations(base), *_set_by_init(base)}
    return {
        "kind": "class",
        "parameters": [] if issubclass(cls, Enum) else _parameters(cls),
        "bases": [base.__name__ for base in cls.__mro__[1:-1]],
        "abstract": sorted(getattr(cls, "__abstractmethods__", ())),
        "members": {
            name: _describe_member(cls, name) for name in sorted(names) if not name.startswith("_")
        },
    }


def _describe_member(cls, name):
    member = getattr(cls, name, None)
    is_described = inspect.isroutine(member) or issubclass(cls, Enum)
    return describe(member) if is_described else {"kind": "value"}


def _set_by_init(cls):
    init = vars(cls).get("__init__")
    instructions = dis.get_instructions(init) if inspect.isfunction(init) else ()
    return [each.argval for each in instructions if each.opname == "STORE_ATTR"]


def _parameters(function):
    """Gives each parameter as `KIND name` or `KIND name=default`."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # A class whose constructor is built in, such as an exception.
        return []
    texts = (f"{p.kind.name} {p.replace(annotation=Parameter.empty)}" for p in parameters)
    # A default's address in memory differs from run to run.
    return [re.sub(r" at 0x\w+", "", text) for text in texts]


def python_breaks(old, new, prefix=""):
    breaks = []
    for name, was in old.items():
        where, now = prefix + name, new.get(name)
        if now is None:
            breaks.append(f"{where}: was removed")
        elif was["kind"] not in ("value", now["kind"]):
            breaks.append(f"{where}: is no longer {was['kind']}")
        elif "parameters" in was:
            faults = list(_call_breaks(was["parameters"], now["parameters"]))
            if was["kind"] == "class":
                faults += [f"is no longer a {b}" for b in was["bases"] if b not in now["bases"]]
                added = [each for each in now["abstract"] if each not in was["abstract"]]
                faults += [f"subclasses must now define {each}" for each in added]
                breaks += python_breaks(was["members"], now["members"], f"{where}.")
            breaks += [f"{where}: {fault}" for fault in faults]
    return breaks


def _call_breaks(old, new):
    """Yields why a call that fitted the old parameters might fail, or mean something else."""
    old, new = list(map(_parse, old)), list(map(_parse, new))
    unmatched = list(new)
    for position, (kind, name, default) in enumerate(old):
        if kind in _VARIADIC:
            matches = [each for each in new if each[0] == kind]
        else:
            matches = new[position : position + 1] if kind in _BY_POSITION else new
            for way in (_BY_POSITION, _BY_KEYWORD):
                matches = [each for each in matches if kind not in way or each[0] in way]
            matches = [each for each in matches if kind not in _BY_KEYWORD or each[1] == name]
        if not matches:
            yield f"no longer takes {name} as it did"
        elif default and matches[0][2] != default:
            yield f"the default of {name} is no longer {default}"
        unmatched = [each for each in unmatched if each not in matches and each[1] != name]
    for kind, name, default in unmatched:
        if kind not in _VARIADIC and not default:
            yield f"now requires {name}"


def _parse(parameter):
    kind, _, rest = parameter.partition(" ")
    name, _, default = rest.partition("=")
    return kind, name, default
