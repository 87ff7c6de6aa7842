"""Completes objects: at one go by a generated writer if it can, and else a field at a time.

A writer only reads, so when anything in an object waits, fails, takes arguments or takes long, its
work is dropped and the loop does it again. The objects below then get their own writers' try.
"""

from collections.abc import Awaitable, Callable, Sequence
from time import perf_counter
from types import GeneratorType, NoneType
from typing import Any

from graphql import GraphQLObjectType, GraphQLSchema, UndefinedType, is_abstract_type

from service.api.strawberry_internals import declaration_of, declaration_of_class
from service.api.writers import Writer, Writers, object_writer, unexpected
from service.graphql.plans.fields import (
    Completer,
    PlannedField,
    RawPath,
    Run,
    SelectedField,
    run_fields,
)
from service.pacing import SLICE_SECONDS

PlanFields = Callable[[Run, GraphQLObjectType, SelectedField], Sequence[PlannedField]]

# So many objects go by the loop before a writer is made, or tried again after it gave up.
_OBJECTS_BY_LOOP = 8
# Compiling more fields than this would hold up other clients.
_MOST_WRITTEN_FIELDS = 120


class Selections:
    """What a document selects of one field's objects, planned for each class that is met."""

    def __init__(
        self, selected: SelectedField, type_: Any, plan_fields: PlanFields, fall_back: Completer
    ) -> None:
        self._selected, self._type = selected, type_
        self._plan_fields, self._fall_back = plan_fields, fall_back
        self._fields: dict[type, Sequence[PlannedField]] = {}
        self._left_to_loop = _OBJECTS_BY_LOOP
        self.writers = Writers(self._writer_for)

    def complete(self, run: Run, value: Any, raw_path: RawPath) -> Any:
        if (fields := self._fields.get(class_ := type(value))) is None:
            if value is None or not (object_type := _type_of_class(run.schema, self._type, class_)):
                return self._fall_back(run, value, raw_path)
            fields = self._fields[class_] = self._plan_fields(run, object_type, self._selected)
        if self._left_to_loop:
            self._left_to_loop -= 1
        else:
            try:
                return self.writers[class_](value, perf_counter() + SLICE_SECONDS)
            except Exception:
                self._left_to_loop = _OBJECTS_BY_LOOP
        return run_fields(fields, run, value, raw_path)

    def _writer_for(self, class_: type) -> Writer:
        """Raises KeyError for a class that has yet to be planned."""
        fields = self._fields[class_]
        written = [field.written for field in fields if field.written]
        if len(written) < len(fields) or len(written) > _MOST_WRITTEN_FIELDS:
            return lambda value, _deadline: unexpected(value)
        return object_writer(written)


def _type_of_class(schema: GraphQLSchema, type_: Any, class_: type) -> GraphQLObjectType | None:
    """Returns the object type that every instance of the class has, or None if that is unsure."""
    if issubclass(class_, (NoneType, UndefinedType, Exception, Awaitable, GeneratorType)):
        return None
    candidates = [type_]
    if is_abstract_type(type_):
        if getattr(declaration_of(type_), "resolve_type", None):
            return None
        candidates = schema.get_possible_types(type_)
    elif type_.is_type_of is None:
        return type_  # type: ignore[no-any-return]
    own = declaration_of_class(class_)
    if own is None or own.is_type_of:
        return None
    return next((each for each in candidates if declaration_of(each) is own), None)
