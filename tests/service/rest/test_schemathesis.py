"""Generated requests, valid and not, from a signed-in player who has real tables."""

from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support import tournaments
from tests.support.client import PATIENCE_SECONDS, seat_all
from tests.support.rest import document

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
EXAMPLES = 8
USUAL_NUMBERS = {"moveNumber": 1, "afterMove": 0, "turnSeconds": 60}
# A stream that opens never ends, so test_streams.py covers those.
OPERATIONS = [each.ok() for each in document().exclude(path_regex="/stream$").get_all_operations()]


def real_values(ana, bo):
    """Ids of a player and of tables in every status, which generation would never hit."""
    slow = {"botDelayMs": 60_000}
    waiting = ana.create(seats=5, bots=["RANDOM"], **slow)
    finished = seat_all([ana, bo], **slow)
    bo.do("resign", tableId=finished)
    tables = [seat_all([ana], "CALABAZA"), waiting["id"], finished, seat_all([ana, bo], **slow)]
    return {"tableId": tables, "inviteCode": [waiting["inviteCode"]], "playerId": [ana.id]}


def real_tournament(ana):
    hosted = tournaments.host(ana)
    return {"tournamentId": [hosted["id"]], "inviteCode": [hosted["inviteCode"]]}


def shrink_numbers(values):
    """A number drawn from all integers is nearly always out of range, and stops at the door."""
    for name, value in values.items() if isinstance(values, dict) else ():
        if type(value) is int:
            values[name] = USUAL_NUMBERS.get(name, 1 + value % 3)


def takes_more_than_text(operation):
    """No text is the wrong type for a path or a header."""
    return operation.body or operation.query or operation.path.endswith(("{seat}", "{afterMove}"))


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_no_reply_is_a_failure_or_outside_the_document(operation, guest, node):
    ana = guest()
    real = real_values(ana, guest()) if "{" in operation.path else {}
    real |= real_tournament(ana) if "tournament" in operation.path else {}
    statuses = Counter()

    @seed(1)
    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(data=st.data())
    def send(data, mode):
        case = data.draw(operation.as_strategy(mode))
        turn = statuses.total()
        for name in real.keys() & (case.path_parameters or {}).keys():
            if turn % EXAMPLES != EXAMPLES - 1:
                case.path_parameters[name] = real[name][turn % len(real[name])]
        if turn % 4 != 3:
            for part in (case.path_parameters, case.query, case.body):
                shrink_numbers(part)
        bearer = {"Authorization": f"Bearer {ana.token}"}
        reply = case.call(base_url=node.url, headers=bearer, timeout=PATIENCE_SECONDS)
        statuses[reply.status_code] += 1
        case.validate_response(reply, checks=CHECKS)

    send(mode=GenerationMode.POSITIVE)
    if takes_more_than_text(operation):
        send(mode=GenerationMode.NEGATIVE)
    assert statuses.keys() - {401, 404}, "no request got past the door"
