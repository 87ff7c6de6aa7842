"""Generates the function that turns an API object into JSON's values, for GraphQL and REST alike.

A loop over the fields would cost more than reading them does, so each object gets straight code.
That is made of the templates here and the names of attributes. Keys, which a client may choose,
and everything else reach it as values, and never as text.
"""

from collections.abc import Callable, Iterable, Mapping
from keyword import iskeyword
from time import perf_counter
from types import CoroutineType
from typing import Any, NamedTuple, NoReturn, TypeAlias

from service.model.validation import MAX_INT

# Is given a value, and the reading of `perf_counter` after which it raises TimeoutError.
Writer: TypeAlias = Callable[[Any, float], Any]
# The name of an attribute, or a function of the object.
Reader: TypeAlias = str | Callable[[Any], Any]


class Leaf(NamedTuple):
    """A scalar or an enum. Values of exactly the class `plain` are written as they are."""

    convert: Callable[[Any], Any]
    plain: type | None = None


class Member(NamedTuple):
    """A member of an enum, which is written by its public name."""

    enum: type
    names: Mapping[str, str]


class Nullable(NamedTuple):
    of: "Shape"


class ListOf(NamedTuple):
    """A list. A value that is neither a list nor a tuple goes through `convert`."""

    of: "Shape"
    convert: Callable[[Any], Iterable[Any]]


class Nested(NamedTuple):
    """An object, which its class's writer writes."""

    writers: Mapping[type, Writer]


Shape: TypeAlias = Leaf | Member | Nullable | ListOf | Nested


class Constant(NamedTuple):
    value: Any


class Written(NamedTuple):
    """One field of an object."""

    key: str
    read: Reader | Constant
    shape: Shape


class Writers(dict[type, Writer]):
    """The writer of each class, which is made when it is first needed."""

    def __init__(self, make: Callable[[type], Writer]) -> None:
        self._make = make

    def __missing__(self, class_: type) -> Writer:
        writer = self[class_] = self._make(class_)
        return writer


def object_writer(fields: Iterable[Written]) -> Writer:
    """Return the writer of a dictionary with these fields. It raises on any other shape."""
    code, entries = _Code(), []
    for at, (key, read, shape) in enumerate(fields):
        if isinstance(read, Constant):
            entries.append(f"{code.name_of(key)}: {code.name_of(read.value)}")
            continue
        if isinstance(read, str):
            is_name = read.isascii() and read.isidentifier() and not iskeyword(read)
            value = f"source.{read}" if is_name else f"getattr(source, {code.name_of(read)})"
            code.lines.append(f"value = {value}")
        else:
            code.lines.append(f"made = value = {code.name_of(read)}(source)")
        code.lines.append(f"field{at} = {code.expression(shape, 'value')}")
        entries.append(f"{code.name_of(key)}: field{at}")
    return code.function(f"{{{', '.join(entries)}}}")


def writer(shape: Shape) -> Writer:
    """Return the writer of values of any one shape."""
    code = _Code()
    return code.function(code.expression(shape, "source"))


def unexpected(value: Any) -> NoReturn:
    raise TypeError(f"A field has a value of the unexpected type {type(value).__name__}.")


_FUNCTION = """
def write(source, deadline):
    if perf_counter() > deadline:
        raise TimeoutError
    made = None
    try:
        {lines}
    except BaseException:
        if type(made) is CoroutineType:
            made.close()
        raise
"""


class _Code:
    """One function's lines, and the values that they name."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._values: dict[str, Any] = {
            "perf_counter": perf_counter,
            "CoroutineType": CoroutineType,
            "unexpected": unexpected,
            "LISTS": (list, tuple),
        }

    def name_of(self, value: object) -> str:
        name = f"given{len(self._values)}"
        self._values[name] = value
        return name

    def expression(self, shape: Shape, value: str) -> str:
        """Return code that writes the variable named `value`."""
        match shape:
            case Nullable(of):
                return f"None if {value} is None else {self.expression(of, value)}"
            case ListOf(of, convert):
                items = f"{value} if type({value}) in LISTS else {self.name_of(convert)}({value})"
                return f"[{self.expression(of, value + '_item')} for {value}_item in ({items})]"
            case Nested(writers):
                return f"{self.name_of(writers)}[type({value})]({value}, deadline)"
            case Member(enum, names):
                name, kind = f"{self.name_of(names)}[{value}._name_]", self.name_of(enum)
                return f"{name} if type({value}) is {kind} else unexpected({value})"
            case Leaf(convert, plain):
                converted = f"{self.name_of(convert)}({value})"
                fits = f" and {-MAX_INT} <= {value} <= {MAX_INT}" if plain is int else ""
                is_plain = f"type({value}) is {self.name_of(plain)}{fits}"
                return f"{value} if {is_plain} else {converted}" if plain else converted

    def function(self, result: str) -> Writer:
        lines = "\n        ".join([*self.lines, f"return {result}"])
        made: dict[str, Writer] = {}
        exec(compile(_FUNCTION.format(lines=lines), "<writer>", "exec"), self._values, made)
        return made["write"]
