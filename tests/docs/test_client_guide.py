import json
import re
import threading

from service.model.errors import FaultCode, UserErrorCode
from service.rest.problems import STATUSES
from tests.support.client import PATIENCE_SECONDS, play, seat_all
from tests.support.doc_examples import DOCS, HttpExamples, examples_in

EXAMPLES = examples_in("client-guide.md") + examples_in("writing-a-client.md")


def run_operation(reader, text, known):
    """Fills its variables as a reader would, from the table that the page has opened."""
    variables = dict(known)
    if "$moveNumber" in text:
        table = reader.wait_for(known["tableId"], lambda table: table["isMyTurn"])
        variables |= {"moveNumber": table["moveCount"] + 1}
        variables |= {"move": table["legalMoves"][0]["notation"]}
    if text.startswith("subscription"):
        with reader.subscribe(text, **variables) as updates:
            return {"data": {"tableUpdates": updates.next()}}
    body = {"query": text, "variables": variables}
    return reader.http.post(reader.node.graphql_url, json=body, headers=reader.headers).json()


def test_the_operations_and_requests_work_in_order(spectator, http, node):
    reader, page = spectator, HttpExamples(http, node.url)
    assert {language for language, _ in EXAMPLES} == {"js", "graphql", "json", "http", "python"}
    for (language, text), (next_language, following) in zip(
        EXAMPLES, [*EXAMPLES[1:], ("", "")], strict=True
    ):
        if language == "http" and not text.startswith("HTTP/"):
            page.exchange(text, following)
        elif language == "graphql":
            reply = run_operation(reader, text, page.known)
            if next_language == "json":
                assert reply == json.loads(following)
                continue
            assert "errors" not in reply, reply
            assert '"error": {' not in json.dumps(reply), reply
            if signed_in := reply["data"].get("signInAsGuest"):
                reader.token = signed_in["token"]
            if created := reply["data"].get("createTable"):
                page.known["tableId"] = created["table"]["id"]


def test_the_reconnecting_client_prints_each_event_once(guest, node):
    (source,) = (text for language, text in EXAMPLES if language == "python")
    players, printed, was_cut = [guest(), guest()], [], threading.Event()
    table_id = seat_all(players)

    def print_then_cut(text):
        printed.append(text)
        if len(printed) == 3:
            sockets[0].close()
            was_cut.set()

    example, sockets = {"print": print_then_cut}, []
    exec(source, example)
    connect = example["connect"]
    example["connect"] = lambda *a, **k: sockets.append(connect(*a, **k)) or sockets[-1]
    arguments = (node.socket_url, players[0].token, table_id)
    follower = threading.Thread(target=example["follow"], args=arguments, daemon=True)
    follower.start()
    assert was_cut.wait(PATIENCE_SECONDS)
    play(players, table_id, moves=2)
    players[1].do("resign", tableId=table_id)
    follower.join(PATIENCE_SECONDS)

    assert len(sockets) == 2
    assert printed == [event["text"] for event in players[0].events(table_id)]


def test_every_error_code_is_explained_with_its_status():
    guide = (DOCS / "client-guide.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| `([A-Z_]+)` \|.*\| ?(\d*)[\d, ]*\|$", guide, re.M))

    assert rows.keys() == {*UserErrorCode, *FaultCode}
    assert all(int(status) == STATUSES[code] for code, status in rows.items() if status)
