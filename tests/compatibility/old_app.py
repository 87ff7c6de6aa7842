"""A player's app that was built on a client generated from 1.1's OpenAPI document.

Where a value may be null, that client passes on what it cannot parse instead of raising. So every
reply is also validated against the document, which other languages' generators hold it to.
"""

import json
import random
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module

import jsonschema_rs
from strawberry.utils.str_converters import to_snake_case

from tests.compatibility.frozen import frozen_json
from tests.compatibility.promises.json_schema import resolve
from tests.support.client import PATIENCE_SECONDS
from tests.support.rest import Messages

DOCUMENT = frozen_json("openapi.json")
OPERATIONS = {
    to_snake_case(operation["operationId"]): operation
    for path in DOCUMENT["paths"].values()
    for operation in path.values()
}


def validate_reply(name, status, body):
    """Raises unless 1.1's document allows this reply from the route of this name."""
    _validator(name, status).validate(body)


@cache
def _validator(name, status):
    (content,) = resolve(DOCUMENT, OPERATIONS[name]["responses"][str(status)])["content"].values()
    return jsonschema_rs.validator_for(content["schema"] | {"components": DOCUMENT["components"]})


class OldApp:
    """Has a method for each route, such as `play_move`, that must succeed and gives the reply."""

    def __init__(self, package, node, connections):
        self.models = package.models
        self._package = package.__name__
        self._client = connections.enter_context(
            package.Client(
                node.url,
                timeout=PATIENCE_SECONDS,
                raise_on_unexpected_status=True,
                httpx_args={"trust_env": False},
            )
        )

    def __getattr__(self, name):
        if name not in OPERATIONS:
            raise AttributeError(name)
        return partial(self._succeed, name)

    def use(self, signed_in):
        """Sends the token of this sign-in from now on."""
        self.id, self.token = signed_in.player.id, signed_in.token
        self._client.get_httpx_client().headers["Authorization"] = f"Bearer {self.token}"
        return self

    def call(self, name, *arguments, **more):
        """Gives the generated client's whole response, which may hold a problem."""
        reply = self._route(name).sync_detailed(*arguments, client=self._client, **more)
        if "json" in reply.headers.get("content-type", ""):
            validate_reply(name, reply.status_code.value, json.loads(reply.content))
        return reply

    def _succeed(self, name, *arguments, **more):
        reply = self.call(name, *arguments, **more)
        assert reply.status_code < 300, reply.content
        return reply.parsed

    def _route(self, name):
        tag = OPERATIONS[name]["tags"][0].lower().replace(" ", "_")
        return import_module(f"{self._package}.api.{tag}.{name}")

    @contextmanager
    def stream(self, name, *arguments, **more):
        """Gives an iterator of a stream's messages. The generated call would wait for its end."""
        model = self.models.TablePage if name == "lobby_updates" else self.models.TableUpdate

        def parsed(messages):
            while True:
                data = messages.next()["data"]
                validate_reply(name, 200, data)
                yield model.from_dict(data)

        request = self._route(name)._get_kwargs(*arguments, **more)
        with self._client.get_httpx_client().stream(**request) as reply:
            assert reply.status_code == 200, reply.read()
            yield parsed(Messages(reply))

    def open_table(self, game, seats=2, **given):
        body = {"game": game, "seats": seats, "botDelayMs": 0} | given
        return self.create_table(body=self.models.CreateTableInput.from_dict(body))

    def move(self, table):
        """Plays one of the legal moves, which the move's number picks."""
        number = table.move_count + 1
        move = random.Random(number).choice(self.legal_moves(table.id, move_number=number).moves)
        return self.play_move(table.id, body=self.models.PlayMoveInput(move.notation, number))

    def play_out(self, table_id, *opponents):
        """Follows a table to its end and plays its turns. `opponents` are GraphQL clients."""
        by_id, played = {each.id: each for each in opponents}, -1
        with self.stream("table_updates", table_id) as updates:
            while not (table := next(updates).table).ended_at:
                if table.to_act is None or table.move_count == played:
                    continue
                played, seat = table.move_count, table.seats[table.to_act]
                if table.is_my_turn:
                    self.move(table)
                elif not seat.bot:
                    mover = by_id[seat.player.id]
                    seen = mover.table(table_id)
                    mover.move(seen, random.Random(played).choice(seen["legalMoves"])["notation"])
        return table

    def read_everything(self, table_id):
        """Reads every route that can show this table or its players, and gives its events."""
        table, log = self.table(table_id), []
        while page := self.events(table_id, after_version=len(log), first=1000).events:
            log += page
        # A client finds gaps by these, so no event may be left out.
        assert [event.version for event in log] == list(range(1, len(log) + 1))
        assert len(log) >= table.version
        streamed = []
        with self.stream("table_updates", table_id, after_version=0) as updates:
            while len(streamed) < len(log):
                streamed += next(updates).events
        assert list(map(type, streamed[: len(log)])) == list(map(type, log))

        self.recent_events(table_id)
        self.me()
        self.my_tables(status=list(self.models.TableStatus))
        self.lobby()
        self.leaderboard(table.game.kind)
        with self.stream("lobby_updates") as pages:
            next(pages)
        if table.state:
            self.position(table_id, table.move_count)
        # These may be refused.
        self.call("game_record", table_id)
        self.call("legal_moves", table_id, move_number=table.move_count + 1)
        if table.invite_code:
            self.call("invitation", table.invite_code)
        for seat in table.seats:
            if seat.player:
                self.call("player_record", seat.player.id)
        return log
