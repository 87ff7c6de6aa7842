"""A planned field, and the loop that runs a selection whose fields may wait or fail."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from types import CoroutineType
from typing import Any, TypeAlias

from graphql import (
    GraphQLField,
    GraphQLObjectType,
    GraphQLOutputType,
    GraphQLResolveInfo,
)
from graphql.execution.collect_fields import FieldDetailsList
from graphql.pyutils import Path, gather_with_cancel
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from service.api.writers import Written
from service.graphql.plans.pace import Pace

# So many root fields may wait together. Below the root, what waits is finished before the next.
_ROOT_FIELDS_AT_ONCE = 4
# Finding each takes a pass over the document.
_MAX_ERROR_LOCATIONS = 10


class Run(StrawberryGraphQLCoreExecutionContext):
    """One execution. Without a pace it never stops, and its result holds no encoded parts."""

    pace: Pace | None = None


# A Path as a plain tuple, which is far cheaper to make: (parent's path, key, parent type's name).
RawPath: TypeAlias = tuple[Any, str | int, str | None]
# Turns a resolved value into its part of the response, or into a coroutine that gives that.
Completer: TypeAlias = Callable[[Run, Any, RawPath], Any]
Resolver: TypeAlias = Callable[[Run, Any, RawPath], Any]


def as_path(raw_path: RawPath) -> Path:
    previous, key, typename = raw_path
    return Path(previous and as_path(previous), key, typename)


@dataclass(frozen=True, slots=True)
class SelectedField:
    """A field of the schema, where a document selects it."""

    parent: GraphQLObjectType
    definition: GraphQLField
    details: FieldDetailsList

    def info(self, run: Run, raw_path: RawPath) -> GraphQLResolveInfo[Any]:
        while isinstance(raw_path[1], int):
            raw_path = raw_path[0]
        nodes = [detail.node for detail in self.details]
        return run.build_resolve_info(self.definition, nodes, self.parent, as_path(raw_path))

    def fail(self, run: Run, error: Exception, type_: GraphQLOutputType, raw_path: RawPath) -> None:
        """Records the error, or raises it for the parent to catch if null is not allowed here."""
        run.handle_field_error(error, type_, self.details[:_MAX_ERROR_LOCATIONS], as_path(raw_path))

    async def await_or_fail(
        self, run: Run, pending: Awaitable[Any], type_: GraphQLOutputType, raw_path: RawPath
    ) -> Any:
        """Awaits a value. If that fails, it handles the error as `fail` does and gives null."""
        try:
            return await pending
        except Exception as error:
            self.fail(run, error, type_, raw_path)
            return None


@dataclass(frozen=True, slots=True)
class PlannedField:
    """The plan for one selected field: how to get its value, and how to complete it."""

    key: str
    selected: SelectedField
    parent_name: str
    resolve: Resolver
    complete: Completer
    # Set if the value follows from its parent alone.
    written: Written | None


def run_fields(
    fields: Sequence[PlannedField], run: Run, source: Any, parent: RawPath | None
) -> Any:
    """Resolves the fields on `source`. Returns their results as a dict, or a coroutine of one."""
    result: dict[str, Any] = {}
    pending: list[str] = []
    pace = run.pace
    try:
        for field in fields:
            raw_path, selected = (parent, field.key, field.parent_name), field.selected
            try:
                value = field.complete(run, field.resolve(run, source, raw_path), raw_path)
                if type(value) is CoroutineType:
                    value = selected.await_or_fail(run, value, selected.definition.type, raw_path)
                    pending.append(field.key)
            except Exception as error:
                selected.fail(run, error, selected.definition.type, raw_path)
                value = None
            result[field.key] = value
            if pace and (
                pace.is_due() or (pending and (parent or len(pending) == _ROOT_FIELDS_AT_ONCE))
            ):
                break
    except Exception:
        if pending:
            run.settle_in_background([result[key] for key in pending])
        raise
    if pace and (pending or len(result) < len(fields)):
        rest = fields[len(result) :]
        return _finish_fields(result, pending, rest, run, source, parent, pace)
    return fill_in(result, pending) if pending else result


async def _finish_fields(
    result: dict[str, Any],
    pending: list[str],
    rest: Sequence[PlannedField],
    run: Run,
    source: Any,
    parent: RawPath | None,
    pace: Pace,
) -> dict[str, Any]:
    """Waits for the fields that are pending, and then goes on with the rest at the run's pace."""
    pace.pack_fields(result, but=pending)
    if pending:
        await fill_in(result, pending)
    if rest:
        await pace.pause()
        more = run_fields(rest, run, source, parent)
        result |= await more if type(more) is CoroutineType else pace.pack_fields(more)
    return result


async def fill_in(container: Any, keys: Sequence[Any]) -> Any:
    """Replaces the coroutines under these keys, or indexes, with their results."""
    if len(keys) == 1:
        container[keys[0]] = await container[keys[0]]
    else:
        values = await gather_with_cancel(*(container[key] for key in keys))
        for key, value in zip(keys, values, strict=True):
            container[key] = value
    return container
