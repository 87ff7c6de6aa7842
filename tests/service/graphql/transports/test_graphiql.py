from service.graphql.transports.graphiql import EXAMPLE
from tests.support.client import Client


def test_the_example_plays_a_move_when_its_steps_are_followed(node, http):
    example, player = EXAMPLE.read_text("utf-8"), Client(node, http)

    def run(name, **variables):
        body = {"query": example, "operationName": name, "variables": variables}
        reply = http.post(node.graphql_url, json=body, headers=player.headers).json()
        assert "errors" not in reply
        (answer,) = reply["data"].values()
        return answer

    player.token = run("SignIn")["token"]
    table_id = run("CreateTable")["table"]["id"]
    player.wait_for(table_id, lambda table: table["isMyTurn"])
    table = run("Look", table=table_id)
    number = table["moveCount"] + 1
    played = run("Play", table=table_id, move=table["legalMoves"][0]["notation"], number=number)
    assert (played["error"], played["table"]["moveCount"]) == (None, number)

    watch = {"query": example, "operationName": "Watch", "variables": {"table": table_id}}
    sse = {"Accept": "text/event-stream"}
    with http.stream("POST", node.graphql_url, json=watch, headers=sse) as stream:
        first = next(line for line in stream.iter_lines() if line.startswith("data:"))
    assert '"events":[{"version":1,' in first
