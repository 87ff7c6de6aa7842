"""Automatic persisted queries: a client sends a hash, and the text only if this node lacks it."""

import sys
from hashlib import sha256

from cachetools import LRUCache

from service.graphql.operations.errors import PersistedQueryNotFoundError, bad_request
from service.graphql.operations.requests import GraphQLRequest

CAPACITY_BYTES = 8_000_000
_ENTRY_BYTES = 300


def _bytes_of(query: str) -> int:
    return sys.getsizeof(query) + _ENTRY_BYTES


class PersistedQueries:
    def __init__(self) -> None:
        self._queries: LRUCache[str, str] = LRUCache(CAPACITY_BYTES, _bytes_of)

    def query_of(self, request: GraphQLRequest) -> str:
        """Returns the request's query text, looking it up by hash or storing it as needed."""
        query = request.query
        persisted = request.extensions.persisted_query if request.extensions else None
        if persisted is None:
            return query or ""
        if persisted.version != 1:
            raise bad_request("persisted_version")
        digest = persisted.sha256_hash.lower()
        if not query:
            query = self._queries.get(digest)
            if query is None:
                raise PersistedQueryNotFoundError
        elif sha256(query.encode()).hexdigest() == digest:
            if _bytes_of(query) <= CAPACITY_BYTES:
                self._queries[digest] = query
        else:
            raise bad_request("persisted_hash")
        return query
