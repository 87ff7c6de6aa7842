"""Strawberry's GraphiQL page, opening on an example of our own. Its scripts come from a CDN."""

import json
import re
from pathlib import Path

from strawberry.http.ides import get_graphql_ide_html

EXAMPLE = Path(__file__).with_name("example.graphql")

_STOCK_EXAMPLE = re.compile(r"(?<=const EXAMPLE_QUERY = )`.*?(?<!\\)`", re.DOTALL)


def graphiql_page() -> bytes:
    example = json.dumps(EXAMPLE.read_text("utf-8")).replace("<", "\\u003c")
    return _STOCK_EXAMPLE.sub(lambda _: example, get_graphql_ide_html("graphiql")).encode()
