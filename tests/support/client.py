"""A GraphQL client over real sockets, as a front end would be."""

import json
import random
import time
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

PATIENCE_SECONDS = 60

TABLE = """
    id status version moveCount mySeat toAct isMyTurn isHost inviteCode rated seeded seed seedHash
    startsAt turnDeadline serverTime abandonReason rematchTableId host { id name }
    seats { index name player { id name } bot botReason online reserved missedTurns forfeited }
    legalMoves { notation }
    result { winners reason text standings { seat rank score ratingChange { before after delta } } }
"""
EVENT = "__typename version seat moveNumber text"
ERROR = "error { code message field }"


class FaultError(Exception):
    """A top-level GraphQL error."""

    def __init__(self, errors):
        super().__init__(errors)
        self.extensions = errors[0].get("extensions", {})
        self.code = self.extensions.get("code")


class Client:
    """A spectator until it signs in. `node` may be changed, as a load balancer would."""

    def __init__(self, node, http: httpx.Client, token=None, language=None):
        self.node, self.http, self.token, self.language = node, http, token, language
        self.id = None

    def on(self, node=None, language=None):
        """The same player on another node, or in another language."""
        twin = Client(node or self.node, self.http, self.token, language or self.language)
        twin.id = self.id
        return twin

    @property
    def headers(self):
        bearer = self.token and f"Bearer {self.token}"
        given = {"Authorization": bearer, "Accept-Language": self.language}
        return {name: value for name, value in given.items() if value}

    def query(self, text, **variables):
        body = json.dumps({"query": text, "variables": variables})
        headers = self.headers | {"Content-Type": "application/json"}
        reply = self.http.post(self.node.graphql_url, content=body, headers=headers).json()
        if "errors" in reply:
            raise FaultError(reply["errors"])
        (answer,) = reply["data"].values()
        return answer

    def sign_in(self, name=None):
        payload = self.query(
            "mutation($name: String) { signInAsGuest(name: $name) { token player { id } } }",
            name=name,
        )
        self.token, self.id = payload["token"], payload["player"]["id"]
        return self

    def mutate(self, mutation, select=f"table {{ {TABLE} }}", /, **given):
        """The payload of a mutation that takes an input."""
        input_type = f"{mutation[0].upper()}{mutation[1:]}Input!"
        text = (
            f"mutation($input: {input_type}) {{ {mutation}(input: $input) {{ {select} {ERROR} }} }}"
        )
        return self.query(text, input=given)

    def do(self, mutation, /, **given):
        """The table after a mutation that must succeed."""
        payload = self.mutate(mutation, **given)
        assert payload["error"] is None, payload["error"]
        return payload["table"]

    def refusal(self, mutation, /, **given):
        error = self.mutate(mutation, "", **given)["error"]
        assert error, f"{mutation} was not refused"
        return error

    def create(self, game="KUMBHA", seats=2, **given):
        return self.do("createTable", game=game, seats=seats, **({"botDelayMs": 0} | given))

    def table(self, table_id, select=TABLE):
        return self.query(f"query($id: ID!) {{ table(id: $id) {{ {select} }} }}", id=table_id)

    def events(self, table_id, select=EVENT):
        log = []
        while page := self.table(
            table_id, f"events(afterVersion: {len(log)}, first: 1000) {{ {select} }}"
        )["events"]:
            log += page
        return log

    def move(self, table, notation=None):
        """Plays the first legal move unless given another."""
        notation = notation or table["legalMoves"][0]["notation"]
        return self.do(
            "playMove", tableId=table["id"], move=notation, moveNumber=table["moveCount"] + 1
        )

    def wait_for(self, table_id, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition(table := self.table(table_id)):
            assert time.monotonic() < deadline, table
            time.sleep(0.01)
        return table

    @contextmanager
    def subscribe(self, text, **variables):
        with connect(
            self.node.socket_url,
            subprotocols=["graphql-transport-ws"],
            max_size=None,
            max_queue=None,
        ) as socket:
            socket.send(json.dumps({"type": "connection_init", "payload": self.headers}))
            assert json.loads(socket.recv(PATIENCE_SECONDS))["type"] == "connection_ack"
            payload = {"query": text, "variables": variables}
            socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": payload}))
            yield Updates(socket)

    def follow(self, table_id, after=None, table=TABLE, event=EVENT):
        return self.subscribe(
            f"""subscription($id: ID!, $after: Int) {{
                tableUpdates(tableId: $id, afterVersion: $after) {{
                    table {{ {table} }} events {{ {event} }}
                }}
            }}""",
            id=table_id,
            after=after,
        )


class Updates:
    def __init__(self, socket):
        self.socket = socket
        self.received = []

    @property
    def events(self):
        return [event for update in self.received for event in update["events"]]

    def next(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            message = json.loads(self.socket.recv(deadline - time.monotonic()))
            if message["type"] == "error":
                raise FaultError(message["payload"])
            if message["type"] == "next":
                if "errors" in message["payload"]:
                    raise FaultError(message["payload"]["errors"])
                self.received += message["payload"]["data"].values()
                return self.received[-1]
            assert message["type"] == "ping", message

    def until(self, condition):
        while not condition(update := self.next()):
            pass
        return update


def seat_all(clients, game="KUMBHA", **given):
    """Opens a table with the clients in its first seats, in order, and gives its id."""
    host, *others = clients
    table = host.create(game, len(clients) + len(given.get("bots", ())), **given)
    for client in others:
        client.do("joinTable", inviteCode=table["inviteCode"])
    return table["id"]


def play(clients, table_id, moves=None, seed=0):
    """Plays at random for the seated clients, to the end or for so many moves."""
    choose = random.Random(seed).choice
    while True:
        table = clients[0].wait_for(
            table_id, lambda t: t["toAct"] is None or not t["seats"][t["toAct"]]["bot"]
        )
        if table["toAct"] is None or moves == 0:
            return table
        player_id = table["seats"][table["toAct"]]["player"]["id"]
        # A client that was made from a token has no id, and is given in the order of seats.
        mover = next((each for each in clients if each.id == player_id), None)
        mover = mover or clients[table["toAct"]]
        if mover is not clients[0]:
            table = mover.table(table_id)
        mover.move(table, choose(table["legalMoves"])["notation"])
        moves = moves and moves - 1
