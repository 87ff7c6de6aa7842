"""Parses and validates each GraphQL document once, and caches it for later requests."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import strawberry
from cachetools import LRUCache
from graphql import (
    DirectiveNode,
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    OperationDefinitionNode,
    VariableDefinitionNode,
    VariableNode,
    Visitor,
    visit,
)
from graphql.execution.collect_fields import FragmentDetails

from service.api.strawberry_internals import core_schema
from service.graphql.operations.cost import CostEstimate
from service.graphql.operations.errors import bad_request, fault
from service.graphql.operations.reading import DocumentReader, Meter
from service.graphql.operations.validation import Refusal, Validator
from service.graphql.operations.workload import Workload
from service.graphql.plans.executor import Plans
from service.model.errors import FaultCode
from service.model.settings import Settings
from service.pacing import current_share

CAPACITY_BYTES = 40_000_000
# For documents that only one client has sent, and so the most that one client can fill.
TRIAL_CAPACITY_BYTES = 12_000_000
REFUSALS_CAPACITY_BYTES = 2_000_000
# Subscriptions keep their documents alive, whether or not the cache still has them.
HELD_CAPACITY_BYTES = 400_000_000
HELD_BY_ONE_BYTES = 24_000_000
_DOCUMENT_BYTES = 3000
_TOKEN_BYTES = 700

T = TypeVar("T")


@dataclass(slots=True)
class _KnownCost:
    page_sizes: dict[str, Any]
    cost: int


class _Refused(NamedTuple):
    refusal: Refusal
    size: int


class Document:
    """A valid document, with all that can be worked out before a request's variables are known."""

    def __init__(
        self,
        schema: strawberry.Schema,
        query: str,
        node: DocumentNode,
        on_growth: Callable[["Document", int], None],
    ) -> None:
        self.query = query
        self.first_asker = id(current_share())
        self.plans = Plans(schema, partial(on_growth, self))
        self.size = _DOCUMENT_BYTES + 2 * sys.getsizeof(query) + _TOKEN_BYTES * _count_tokens(node)
        self.fragments = {
            d.name.value: d for d in node.definitions if isinstance(d, FragmentDefinitionNode)
        }
        self.fragment_details = {name: FragmentDetails(d) for name, d in self.fragments.items()}
        self.result_variables = _result_variables(node) if "$" in query else ()
        self._operations = {
            d.name.value if d.name else None: d
            for d in node.definitions
            if isinstance(d, OperationDefinitionNode)
        }
        self._schema = core_schema(schema)
        self._costs: dict[int, _KnownCost] = {}

    def operation(self, name: str | None) -> OperationDefinitionNode:
        """Returns the operation with this name, or the only one if no name is given."""
        if not name:
            if len(self._operations) != 1:
                raise bad_request("no_operation_name")
            return next(iter(self._operations.values()))
        if name not in self._operations:
            raise bad_request("unknown_operation", name=name[:100])
        return self._operations[name]

    def check_cost(
        self, operation: OperationDefinitionNode, variables: Mapping[str, Any], settings: Settings
    ) -> int:
        """Returns the operation's cost with these variables, or raises TOO_COMPLEX.

        The last estimate is reused for as long as the page sizes stay the same.
        """
        known = self._costs.get(id(operation))
        if known is None or any(variables.get(n, ...) != v for n, v in known.page_sizes.items()):
            estimate = CostEstimate(self._schema, self.fragments, variables, settings.max_page_size)
            cost = estimate.of(operation)
            page_sizes = {name: variables.get(name, ...) for name in estimate.page_variables}
            known = self._costs[id(operation)] = _KnownCost(page_sizes, cost)
        limit = settings.max_query_cost
        if known.cost > limit:
            raise fault(FaultCode.TOO_COMPLEX, "too_costly", cost=known.cost, limit=limit)
        return known.cost


class Documents:
    """The cache of documents, and of the reasons for which others were refused, by their text."""

    def __init__(
        self, schema: strawberry.Schema, settings: Settings, meter: Meter | None = None
    ) -> None:
        self._schema = schema
        self._validator = Validator(core_schema(schema), settings)
        self._reader = DocumentReader(settings, meter)
        size = attrgetter("size")
        self._cache: LRUCache[str, Document] = LRUCache(CAPACITY_BYTES, size)
        self._on_trial: LRUCache[str, Document] = LRUCache(TRIAL_CAPACITY_BYTES, size)
        self._refusals: LRUCache[str, _Refused] = LRUCache(REFUSALS_CAPACITY_BYTES, size)
        self._holders: Counter[Document] = Counter()
        self._held_bytes = 0

    async def get(self, query: str, context: Any = None) -> Document:
        """Returns the document for a query, parsing and validating it unless it is cached.

        A short and valid query is read at once. Any other waits its turn for another thread.
        """
        outcome = self._known(query)
        if outcome is None and (node := self._validator.read_if_easy(query)):
            outcome = Document(self._schema, query, node, self._grow)
            self._keep(query, outcome)
        if outcome is None:
            outcome = await self._reader.read(
                partial(self._known, query),
                partial(self._read, query),
                partial(self._keep, query),
                context,
            )
        if isinstance(outcome, Refusal):
            raise outcome.error()
        return outcome

    def _known(self, query: str) -> Document | Refusal | None:
        if document := self._cache.get(query):
            return document
        document = self._on_trial.get(query)
        if document and document.first_asker != id(current_share()):
            del self._on_trial[query]
            _put(self._cache, query, document)
        refused = self._refusals.get(query)
        return refused.refusal if refused else document

    @contextmanager
    def held(self, document: Document, workload: Workload) -> Iterator[None]:
        """Counts the document's memory for as long as any subscription uses it."""
        own = workload.documents
        if own and sum(each.size for each in {document, *own}) > HELD_BY_ONE_BYTES:
            raise fault(FaultCode.TOO_MANY_SUBSCRIPTIONS, "too_many_own_documents")
        if document not in self._holders:
            if self._held_bytes + document.size > HELD_CAPACITY_BYTES:
                raise fault(FaultCode.TOO_MANY_SUBSCRIPTIONS, "too_many_documents")
            self._held_bytes += document.size
        own[document] += 1
        self._holders[document] += 1
        try:
            yield
        finally:
            own -= Counter([document])
            self._holders[document] -= 1
            if not self._holders[document]:
                del self._holders[document]
                self._held_bytes -= document.size

    def _read(self, query: str) -> Document | Refusal:
        node = self._validator.read(query)
        if isinstance(node, Refusal):
            return node
        return Document(self._schema, query, node, self._grow)

    def _keep(self, query: str, outcome: Document | Refusal) -> None:
        if isinstance(outcome, Refusal):
            _put(self._refusals, query, _Refused(outcome, outcome.size + sys.getsizeof(query)))
        else:
            _put(self._on_trial, query, outcome)

    def _grow(self, document: Document, size: int) -> None:
        document.size += size
        for cache in self._cache, self._on_trial:
            if cache.get(document.query) is document:
                _put(cache, document.query, document)
        if document in self._holders:
            self._held_bytes += size


def _put(cache: LRUCache[str, T], query: str, entry: T) -> None:
    """Stores an entry at its present size, unless it is larger than the whole cache."""
    cache.pop(query, None)
    if cache.getsizeof(entry) <= cache.maxsize:
        cache[query] = entry


def _count_tokens(document: DocumentNode) -> int:
    """Counts a document's tokens, including comments, which take memory like any other."""
    count, token = 0, document.loc.start_token if document.loc else None
    while token:
        count, token = count + 1, token.next
    return count


def _result_variables(document: DocumentNode) -> tuple[str, ...]:
    """The variables that can change how a subscription's event is rendered.

    Those given only to the root field, such as a cursor, choose the events and no more.
    """
    names: set[str] = set()

    class Collector(Visitor):
        def enter_variable(self, node: VariableNode, _key: Any, parent: Any, *rest: Any) -> None:
            ancestors = rest[-1]
            at_root = (
                any(isinstance(each, OperationDefinitionNode) for each in ancestors)
                and sum(isinstance(each, FieldNode) for each in ancestors) == 1
                and not any(isinstance(each, DirectiveNode) for each in ancestors)
            )
            if not at_root and not isinstance(parent, VariableDefinitionNode):
                names.add(node.name.value)

    visit(document, Collector())
    return tuple(sorted(names))
