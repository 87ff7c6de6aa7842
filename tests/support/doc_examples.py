"""Runs the examples in a page of the docs."""

import json
import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
_BLANK = re.compile(r"\{(\w+)\}")


def examples_in(page):
    """Each fenced block's language and text."""
    return re.findall(r"^```(\w+)\n(.*?)^```$", (DOCS / page).read_text("utf-8"), re.M | re.S)


class HttpExamples:
    """A {blank} in a reply learns its value, and one in a request is filled with it."""

    def __init__(self, http, url):
        self.known = {}
        self._http, self._url = http, url

    def exchange(self, request, reply):
        start, headers, body = _split(_BLANK.sub(lambda blank: self.known[blank[1]], request))
        method, path = start.split()
        status, wanted_headers, wanted_body = _split(reply)
        with self._http.stream(method, self._url + path, headers=headers, content=body) as got:
            assert f"HTTP/1.1 {got.status_code} {got.reason_phrase}" == status, got.read()
            self.expect(wanted_headers, got.headers)
            if "text/event-stream" in got.headers.get("content-type", ""):
                self.expect(_first_event(wanted_body.splitlines()), _first_event(got.iter_lines()))
            elif wanted_body:
                self.expect(json.loads(wanted_body), json.loads(got.read()))

    def expect(self, shown, actual):
        """The page may leave out fields, and the end of a list."""
        if isinstance(shown, dict):
            for name, value in shown.items():
                self.expect(value, actual[name])
        elif isinstance(shown, list):
            assert len(shown) <= len(actual)
            for pair in zip(shown, actual, strict=False):
                self.expect(*pair)
        elif isinstance(shown, str) and (blank := _BLANK.search(shown)):
            assert actual.startswith(shown[: blank.start()])
            self.known[blank[1]] = actual[blank.start() :]
        else:
            assert shown == actual


def _split(message):
    head, _, body = message.strip().partition("\n\n")
    start, *headers = head.splitlines()
    return start, dict(line.split(": ", 1) for line in headers), body


def _first_event(lines):
    fields = {}
    for line in lines:
        name, _, value = line.partition(": ")
        if name == "data":
            return fields | {name: json.loads(value)}
        fields[name] = value
    raise AssertionError("the stream ended with no event")
