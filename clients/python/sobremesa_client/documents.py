"""What the library needs to know of GraphQL texts, which is too little to depend on a parser."""

import re
import secrets
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Generic, TypeVar

from sobremesa_client.generated.operations import FRAGMENTS, MUTATIONS_WITH_REQUEST_ID

Result = TypeVar("Result")

_FRAGMENT_NAME = re.compile(r"\bfragment\s+(\w+)\s+on\b")
_INPUT = re.compile(r"(\w+)\s*\(\s*input\s*:\s*(?:\$(\w+)|\{)")


class Document(str, Generic[Result]):
    """The text of an operation or a fragment, with the type of what it selects."""


@lru_cache(maxsize=256)
def with_fragments(text: str) -> str:
    """Appends the definitions of the default fragments that a text spreads."""
    defined = _FRAGMENT_NAME.findall(text)
    for name in re.findall(r"\.\.\.\s*(\w+)", text):
        if name in FRAGMENTS and name not in defined:
            return with_fragments(f"{text}\n{FRAGMENTS[name]}")
    return text


def selection_of(fields: str) -> str:
    """Returns what to put between braces for a fragment, or for bare fields."""
    return f"...{found[1]}" if (found := _FRAGMENT_NAME.search(fields)) else fields


def definitions_in(*fields: str) -> str:
    """Returns the fragments in an app's choices of fields, each defined only once."""
    parts = (re.split(r"(?=\bfragment\s+\w+\s+on\b)", text)[1:] for text in fields)
    return "\n".join(dict.fromkeys(each.strip() for part in parts for each in part))


def with_request_ids(text: str, variables: Mapping[str, Any]) -> dict[str, Any]:
    """Adds a request id wherever one is taken and not given, so that a retry is known as one."""
    filled = dict(variables)
    if re.search(r"\$requestId\b", text):
        filled = _with_request_id(filled)
    for field, variable in _INPUT.findall(text):
        if field not in MUTATIONS_WITH_REQUEST_ID:
            continue
        if variable:
            filled[variable] = _with_request_id(filled.get(variable) or {})
        elif not re.search(r"\brequestId\s*:", text):
            raise TypeError(
                f"A retry could run {field} twice. "
                "Pass its input as a variable, or give it a requestId."
            )
    return filled


def new_request_id() -> str:
    return secrets.token_hex(16)


def _with_request_id(given: Mapping[str, Any]) -> dict[str, Any]:
    return {**given, "requestId": given.get("requestId") or new_request_id()}
