"""For each kind of output type, a function that completes its ordinary values directly.

To complete a value, in GraphQL's terms, is to turn what a resolver returned into its part of the
response.
"""

from collections.abc import Awaitable, ItemsView, Sequence, ValuesView
from enum import Enum
from functools import cache
from types import CoroutineType
from typing import Any, cast

from graphql import (
    GraphQLBoolean,
    GraphQLEnumType,
    GraphQLID,
    GraphQLInt,
    GraphQLList,
    GraphQLOutputType,
    GraphQLScalarType,
    GraphQLString,
    get_nullable_type,
)

from service.api.strawberry_internals import declaration_of
from service.api.writers import Leaf, ListOf, Member, Nested, Nullable, Shape, unexpected
from service.graphql.plans.fields import Completer, RawPath, Run, SelectedField, as_path, fill_in
from service.graphql.plans.pace import Pace
from service.graphql.plans.selections import PlanFields, Selections

_PLAIN_CLASSES: dict[object, type] = {
    GraphQLString: str,
    GraphQLID: str,
    GraphQLBoolean: bool,
    GraphQLInt: int,
}
_PRIMITIVES = frozenset((str, int, float, bool))


def plan_output(
    selected: SelectedField, type_: GraphQLOutputType, plan_fields: PlanFields
) -> tuple[Completer, Shape]:
    """Returns the function that completes a field's values of this type, and their usual shape.

    Any value that the function does not expect goes to the stock executor.
    """
    inner: Any = get_nullable_type(type_)

    def fall_back(run: Run, value: Any, raw_path: RawPath) -> Any:
        if value is None and inner is type_:
            return None
        if run.is_awaitable(value):
            return _complete_later(complete, run, value, raw_path)
        info = selected.info(run, raw_path)
        return run.complete_value(type_, selected.details, info, as_path(raw_path), value, None)

    shape: Shape
    if isinstance(inner, GraphQLList):
        complete_item, item_shape = plan_output(selected, inner.of_type, plan_fields)
        complete = _list_completer(selected, inner.of_type, complete_item, fall_back)
        shape = ListOf(item_shape, unexpected)
    elif isinstance(inner, GraphQLScalarType | GraphQLEnumType):
        shape = _leaf_shape(inner)
        complete = _leaf_completer(inner, shape, fall_back)
    else:
        selections = Selections(selected, inner, plan_fields, fall_back)
        complete, shape = selections.complete, Nested(selections.writers)
    return complete, Nullable(shape) if inner is type_ else shape


async def _complete_later(
    complete: Completer, run: Run, value: Awaitable[Any], raw_path: RawPath
) -> Any:
    resolved = await value
    if run.pace:
        await run.pace.pause()
    completed = complete(run, resolved, raw_path)
    if type(completed) is CoroutineType:
        return await completed
    return run.pace.pack(completed) if run.pace else completed


@cache
def _leaf_shape(type_: GraphQLScalarType | GraphQLEnumType) -> Leaf | Member:
    if isinstance(type_, GraphQLEnumType) and (declared := declaration_of(type_)):
        enum = declared.wrapped_cls
        return Member(enum, {member.name: type_.coerce_output_value(member) for member in enum})

    def convert(value: Any) -> Any:
        is_primitive = type(value) in _PRIMITIVES
        return Run.complete_leaf_value(type_, value) if is_primitive else unexpected(value)

    return Leaf(convert, _PLAIN_CLASSES.get(type_))


def _leaf_completer(
    type_: GraphQLScalarType | GraphQLEnumType, shape: Leaf | Member, fall_back: Completer
) -> Completer:
    enum, names = shape if isinstance(shape, Member) else (None, {})

    def complete(run: Run, value: Any, raw_path: RawPath) -> Any:
        if type(value) is enum:
            return names[cast(Enum, value)._name_]
        if type(value) in _PRIMITIVES:
            return run.complete_leaf_value(type_, value)
        return fall_back(run, value, raw_path)

    return complete


def _list_completer(
    selected: SelectedField,
    item_type: GraphQLOutputType,
    complete_item: Completer,
    fall_back: Completer,
) -> Completer:
    def complete(run: Run, items: Any, raw_path: RawPath) -> Any:
        if not isinstance(items, (list, tuple)):
            # Introspection gives its lists as views of dictionaries.
            if not isinstance(items, ValuesView | ItemsView):
                return fall_back(run, items, raw_path)
            items = list(items)
        result, pending = complete_from(0, run, items, raw_path)
        if run.pace and (pending or len(result) < len(items)):
            return finish(result, run, items, raw_path, run.pace)
        return fill_in(result, pending) if pending else result

    def complete_from(
        start: int, run: Run, items: Sequence[Any], raw_path: RawPath
    ) -> tuple[list[Any], list[int]]:
        """Returns the next items' results, and which are pending. Only a pace stops it early."""
        result: list[Any] = []
        pending: list[int] = []
        pace = run.pace
        try:
            for index in range(start, len(items)):
                item_path = (raw_path, index, None)
                try:
                    value = complete_item(run, items[index], item_path)
                    if type(value) is CoroutineType:
                        value = selected.await_or_fail(run, value, item_type, item_path)
                        pending.append(len(result))
                except Exception as error:
                    selected.fail(run, error, item_type, item_path)
                    value = None
                result.append(value)
                if pace and (pending or pace.is_due()):
                    break
        except Exception:
            _abandon(run, items[start + len(result) + 1 :], *(result[index] for index in pending))
            raise
        return result, pending

    async def finish(
        piece: list[Any], run: Run, items: Sequence[Any], raw_path: RawPath, pace: Pace
    ) -> list[Any]:
        """Completes the list a piece at a time. Only a piece's last item can be pending."""
        result: list[Any] = []
        done = 0
        while True:
            done += len(piece)
            last = piece.pop() if type(piece[-1]) is CoroutineType else None
            result += pace.pack_items(piece)
            piece.clear()
            try:
                if last:
                    result.append(await last)
                if done == len(items):
                    return result
                await pace.pause()
            except Exception:
                _abandon(run, items[done:])
                raise
            piece, _ = complete_from(done, run, items, raw_path)

    return complete


def _abandon(run: Run, unreached: Sequence[Any], *begun: Any) -> None:
    """Lets whatever a failed list still had to await run out in the background."""
    if orphans := [*begun, *filter(run.is_awaitable, unreached)]:
        run.settle_in_background(orphans)
