"""Prepares and runs operations, and encodes their results."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple, cast

import msgspec
import strawberry
from graphql import (
    ExecutionResult,
    OperationDefinitionNode,
    OperationType,
    create_source_event_stream,
    default_field_resolver,
    default_type_resolver,
    get_variable_values,
)
from graphql.execution import Executor
from graphql.execution.values import VariableValues
from strawberry.execution.is_awaitable import optimized_is_awaitable
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext
from strawberry.utils.await_maybe import await_maybe

from service.api.strawberry_internals import core_schema
from service.graphql.operations.documents import Document, Documents
from service.graphql.operations.errors import (
    ErrorFormatter,
    FormattedError,
    InvalidOperationError,
)
from service.graphql.operations.persisted import PersistedQueries
from service.graphql.operations.reading import Meter
from service.graphql.operations.requests import GraphQLRequest
from service.graphql.operations.root_fields import RootFields
from service.graphql.operations.workload import Turn, Workload
from service.graphql.plans.executor import PlannedExecutor
from service.graphql.plans.pace import LARGE_REPLY_BYTES, Pace
from service.model.settings import Settings
from service.pacing import Share, current_share, give_way

MakeContext = Callable[[str | None, str | None, str], Any]
Deliver = Callable[[bytes], Awaitable[None]]

_MAX_VARIABLE_ERRORS = 10
# A shared reply stays in memory for as long as its event does.
_MAX_KEPT_BYTES = 256_000


class Reply(NamedTuple):
    """A GraphQL response as JSON, and the errors that are in it."""

    body: bytes
    errors: list[FormattedError]


@dataclass(frozen=True, slots=True)
class Operation:
    """One request, found valid and within the limits."""

    document: Document
    definition: OperationDefinitionNode
    variables: VariableValues
    context: Any
    root_fields: RootFields
    cost: int

    @property
    def is_subscription(self) -> bool:
        return self.definition.operation is OperationType.SUBSCRIPTION


class Runner:
    """Does the work that all transports share: `prepare`, and then `execute` or `subscribe`."""

    def __init__(
        self,
        schema: strawberry.Schema,
        settings: Settings,
        make_context: MakeContext,
        formatter: ErrorFormatter,
        meter: Meter | None = None,
    ) -> None:
        if schema.extensions or schema.directives:
            raise ValueError("Schema extensions and operation directives would not be run")
        self.make_context = make_context
        self._schema = core_schema(schema)
        self._formatter = formatter
        self._persisted = PersistedQueries()
        self._documents = Documents(schema, settings, meter)
        self._settings = settings

    async def prepare(self, request: GraphQLRequest, context: Any) -> Operation:
        """Validates a request and checks it against the limits, without running it.

        Pass any exception that this raises to `refuse`, which makes the reply.
        """
        document = await self._documents.get(self._persisted.query_of(request), context)
        definition = document.operation(request.operation_name)
        root_fields = RootFields.of(definition, document.fragments)
        root_fields.name_request()
        variables = get_variable_values(
            self._schema,
            definition.variable_definitions or (),
            request.variables or {},
            max_errors=_MAX_VARIABLE_ERRORS,
        )
        if isinstance(variables, list):
            raise InvalidOperationError(variables)
        cost = document.check_cost(definition, variables.coerced, self._settings)
        return Operation(document, definition, variables, context, root_fields, cost)

    def refuse(self, error: Exception, context: Any) -> Reply:
        """Returns the reply to an operation that failed as a whole."""
        errors = self._formatter.format(error, context)
        return Reply(msgspec.json.encode({"errors": errors}), errors)

    async def execute(self, operation: Operation, turn: Turn | None = None) -> Reply:
        """Runs a query or a mutation. On a connection that runs several, pass its turn."""
        began = perf_counter()
        with operation.root_fields.span():
            reply = await self._execute(operation, turn or Turn(Workload(), operation.cost))
            operation.root_fields.record_answer(began, failed=bool(reply.errors))
        return reply

    async def _execute(self, operation: Operation, turn: Turn) -> Reply:
        try:
            return await _ready_to_send(self._render(self.executor(operation), turn), turn)
        except Exception as error:
            return self.refuse(error, operation.context)

    async def subscribe(
        self, operation: Operation, deliver: Deliver, workload: Workload
    ) -> Reply | None:
        """Delivers each result until the subscription ends. Returns its failure, if it failed."""
        operation.root_fields.record_start()
        try:
            with self._documents.held(operation.document, workload):
                await self._follow(operation, deliver, workload)
        except Exception as error:
            operation.root_fields.record_failure()
            return self.refuse(error, operation.context)
        return None

    async def _follow(self, operation: Operation, deliver: Deliver, workload: Workload) -> None:
        executor = self.executor(operation)
        events = await await_maybe(create_source_event_stream(executor))
        if isinstance(events, ExecutionResult):
            assert events.errors
            raise events.errors[0]
        key = _sharing_key(operation)
        # Copies of the stock executor would share a memo that grows with every event.
        is_planned = self._settings.planned_execution
        run_for = (
            executor.build_per_event_executor if is_planned else partial(self.executor, operation)
        )
        async with aclosing(cast(AsyncGenerator[Any, None], events)) as stream:
            async for event in stream:
                async with Turn(workload, operation.cost) as turn:
                    await give_way()
                    reply = self._render_shared(run_for, event, key, turn)
                    await deliver((await _ready_to_send(reply, turn)).body)
                # An idle subscription should not keep its last update alive.
                del event, reply

    def _render_shared(
        self, run_for: Callable[[Any], Executor[Any]], event: Any, key: object, turn: Turn
    ) -> Reply | Awaitable[Reply]:
        """Renders a subscription's event once for all subscribers with the same `key`.

        Only an event that has `shared_results` is the same for everyone who is given it. Any other
        is rendered for each subscriber. Nobody is made to wait for a client that is heavy, or
        whose connection is busy with a large reply.
        """
        shared = getattr(event, "shared_results", None)
        if shared is None:
            return self._render(run_for(event), turn)
        reply: Reply | Awaitable[Reply] | None = shared.get(key)
        if reply is None:
            reply = self._render(run_for(event), turn)
            if (share := current_share()) and share.is_heavy:
                return reply
            if isinstance(reply, Reply):
                _keep(reply, shared, key)
            elif turn.try_to_grow():
                reply = shared[key] = asyncio.ensure_future(_await_and_share(reply, shared, key))
            else:
                return reply
        # The subscriber who began the work may leave while others wait for it.
        return reply if isinstance(reply, Reply) else asyncio.shield(reply)

    def _render(self, run: Executor[Any], turn: Turn) -> Reply | Awaitable[Reply]:
        pace = Pace(current_share() or Share(), self._settings.max_reply_bytes, turn.grow)
        if isinstance(run, PlannedExecutor):
            run.pace = pace
        result, context = run.execute_operation(), run.context_value
        if isinstance(result, ExecutionResult):
            return self._encode(result, context, pace)
        return self._encode_later(cast(Awaitable[ExecutionResult], result), context, pace)

    async def _encode_later(
        self, result: Awaitable[ExecutionResult], context: Any, pace: Pace
    ) -> Reply:
        return self._encode(await result, context, pace)

    def _encode(self, result: ExecutionResult, context: Any, pace: Pace) -> Reply:
        pace.check(0)
        errors = self._formatter.format_fields(result.errors, context) if result.errors else []
        response = {"data": result.data, "errors": errors} if errors else {"data": result.data}
        body = msgspec.json.encode(response)
        pace.check(len(body))
        return Reply(body, errors)

    def executor(self, operation: Operation, root: Any = None) -> Executor[Any]:
        arguments = (
            self._schema,
            operation.document.fragments,
            operation.document.fragment_details,
            root,
            operation.context,
            operation.definition,
            operation.variables,
            default_field_resolver,
            default_type_resolver,
            default_field_resolver,
        )
        if self._settings.planned_execution:
            plans = operation.document.plans
            return PlannedExecutor(*arguments, is_awaitable=optimized_is_awaitable, plans=plans)
        return StrawberryGraphQLCoreExecutionContext(
            *arguments, is_awaitable=optimized_is_awaitable
        )


def _sharing_key(operation: Operation) -> object:
    """Returns a key that is equal for subscriptions that would render an event identically."""
    name, values = operation.definition.name, operation.variables.coerced
    relevant = {n: values[n] for n in operation.document.result_variables if n in values}
    return operation.document.query, name and name.value, repr(relevant)


async def _await_and_share(
    pending: Awaitable[Reply], shared: dict[object, Any], key: object
) -> Reply:
    """Awaits a shared reply, and keeps it for later subscribers unless it has errors.

    An error that came from I/O may be temporary, so the next subscriber tries again.
    """
    try:
        reply = await pending
    finally:
        shared.pop(key, None)
    if not reply.errors:
        _keep(reply, shared, key)
    return reply


def _keep(reply: Reply, shared: dict[object, Any], key: object) -> None:
    if len(reply.body) <= _MAX_KEPT_BYTES:
        shared[key] = reply


async def _ready_to_send(rendered: Reply | Awaitable[Reply], turn: Turn) -> Reply:
    reply = rendered if isinstance(rendered, Reply) else await rendered
    if len(reply.body) > LARGE_REPLY_BYTES:
        await turn.grow()
    return reply
