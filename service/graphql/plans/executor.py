"""Plans for one document, and the executor that follows them."""

from collections.abc import Callable, Sequence
from types import CoroutineType
from typing import Any, Self

from graphql import GraphQLObjectType, GraphQLResolveInfoHelpers
from graphql.execution import Executor
from graphql.execution.collect_fields import GroupedFieldSet
from graphql.pyutils import async_reduce
from strawberry import Schema

from service.api.writers import Written
from service.graphql.plans.completers import plan_output
from service.graphql.plans.fields import PlannedField, Run, SelectedField, run_fields
from service.graphql.plans.resolvers import reader_for, resolver_for

_FIELD_BYTES = 3000


class Plans:
    """The planned fields of one document.

    A part of the document is planned when a result first reaches it, and `on_growth` is told how
    many bytes that took.
    """

    def __init__(self, schema: Schema, on_growth: Callable[[int], None]) -> None:
        self._schema = schema
        self._on_growth = on_growth
        self._roots: dict[object, Sequence[PlannedField]] = {}

    def root_fields(
        self, run: Run, type_: GraphQLObjectType, grouped: GroupedFieldSet
    ) -> Sequence[PlannedField]:
        # Only booleans can reach @skip and @include, and so change what is selected.
        switches = [item for item in run.variable_values.coerced.items() if type(item[1]) is bool]
        key = (id(run.operation), *switches)
        if key not in self._roots:
            self._roots[key] = _Planner(self._schema, self._on_growth).plan(run, type_, grouped)
            self._on_growth(64 * len(switches))
        return self._roots[key]


class _Planner:
    """Plans an operation under one setting of its switches."""

    def __init__(self, schema: Schema, on_growth: Callable[[int], None]) -> None:
        self._schema = schema
        self._on_growth = on_growth
        # A fragment's fields are planned once, however many aliases it is spread under.
        self._planned: dict[object, Sequence[PlannedField]] = {}

    def _subfields(
        self, run: Run, type_: GraphQLObjectType, selected: SelectedField
    ) -> Sequence[PlannedField]:
        key = (type_.name, *(id(detail.node) for detail in selected.details))
        if key not in self._planned:
            grouped = run.collect_subfields(type_, selected.details).grouped_field_set
            self._planned[key] = self.plan(run, type_, grouped)
        return self._planned[key]

    def plan(
        self, run: Run, type_: GraphQLObjectType, grouped: GroupedFieldSet
    ) -> list[PlannedField]:
        fields = []
        for key, details in grouped.items():
            definition = run.schema.get_field(type_, details[0].node.name.value)
            assert definition is not None, "the document was validated"
            selected = SelectedField(type_, definition, details)
            complete, shape = plan_output(selected, definition.type, self._subfields)
            read = reader_for(self._schema, selected)
            fields.append(
                PlannedField(
                    key=key,
                    selected=selected,
                    parent_name=type_.name,
                    resolve=resolver_for(self._schema, selected, read),
                    complete=complete,
                    written=None if read is None else Written(key, read, shape),
                )
            )
            self._on_growth(_FIELD_BYTES + 80 * len(details))
        return fields


class PlannedExecutor(Run):
    """Strawberry's executor, changed to run a document's planned fields."""

    def __init__(self, *arguments: Any, plans: Plans, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._plans = plans

    def __copy__(self) -> Self:
        # Each update of a subscription takes a copy, and `copy`'s own way is several times slower.
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    # Without @defer and @stream there is no later part of a response to look for.
    build_response = Executor.build_response

    @property
    def async_helpers(self) -> GraphQLResolveInfoHelpers:
        """Makes the helpers anew each time, where the stock executor stores them.

        Stored, they would form a reference cycle, and leave each run to the garbage collector.
        """
        return GraphQLResolveInfoHelpers(self.gather_async_work, self.track_async_work)

    @async_helpers.setter
    def async_helpers(self, _: GraphQLResolveInfoHelpers) -> None:
        pass

    def execute_collected_root_fields(
        self,
        root_type: GraphQLObjectType,
        root_value: Any,
        grouped_field_set: GroupedFieldSet,
        serially: bool,
        new_defer_usages: Any,
    ) -> Any:
        fields = self._plans.root_fields(self, root_type, grouped_field_set)
        if not serially or len(fields) == 1:
            return run_fields(fields, self, root_value, None)

        def run_next(done: dict[str, Any], field: PlannedField) -> Any:
            part = run_fields([field], self, root_value, None)
            return _merge_later(done, part) if type(part) is CoroutineType else done | part

        return async_reduce(run_next, fields, {})


async def _merge_later(done: dict[str, Any], part: Any) -> Any:
    return done | await part
