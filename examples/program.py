"""A program that accepts every invitation and rematch, and plays through the public API.

    python examples/program.py [--url http://127.0.0.1:8000] [--token-file program.token]

It prints its player id, by which people invite it, and runs until it is stopped. Put your own
ideas in `choose_move`. See docs/client-guide.md.
"""

import argparse
import json
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

ERROR = "error { code message }"
SIGN_IN = f'mutation {{ signInAsGuest(name: "Dice") {{ token {ERROR} }} }}'
DECLARE = f"mutation {{ declareProgram {{ player {{ id }} {ERROR} }} }}"
JOIN = f"mutation ($input: JoinTableInput!) {{ joinTable(input: $input) {{ {ERROR} }} }}"
REMATCH = f"mutation ($input: RematchInput!) {{ rematch(input: $input) {{ {ERROR} }} }}"
RECLAIM = f"mutation ($input: ReclaimSeatInput!) {{ reclaimSeat(input: $input) {{ {ERROR} }} }}"
PLAY = f"mutation ($input: PlayMoveInput!) {{ playMove(input: $input) {{ {ERROR} }} }}"
FOLLOW = """
subscription {
  myTableUpdates {
    table {
      id status moveCount isInvited myRematch mySeat
      seats { botReason forfeited }
      legalMoves { notation }
    }
  }
}
"""
# Several of the server's heartbeats.
SILENCE_SECONDS = 60
PAUSE_SECONDS = 2


class ApiError(Exception):
    """The server could not carry a request out."""

    def __init__(self, errors: list[Any]) -> None:
        super().__init__(errors[0]["message"])
        self.code = errors[0].get("extensions", {}).get("code")


def choose_move(table: Any) -> str:
    """Pick one of the legal moves. To do better than chance, add `state` to FOLLOW."""
    return str(random.choice(table["legalMoves"])["notation"])


def answer_in(body: Any) -> Any:
    if "errors" in body:
        raise ApiError(body["errors"])
    (answer,) = body["data"].values()
    return answer


def send(client: httpx.Client, mutation: str, **given: Any) -> Any:
    reply = client.post("/graphql", json={"query": mutation, "variables": {"input": given}})
    answer = answer_in(reply.json())
    if answer["error"]:
        # Most often the table has moved on, and its next update says how.
        print(answer["error"]["message"], file=sys.stderr)
    return answer


def my_tables(client: httpx.Client) -> Iterator[Any]:
    """Give each of the program's open tables at once, and again whenever it changes."""
    headers = {"Accept": "text/event-stream"}
    with client.stream("POST", "/graphql", json={"query": FOLLOW}, headers=headers) as stream:
        for line in stream.iter_lines():
            field, _, value = line.partition(":")
            if field == "data" and value.strip():
                yield answer_in(json.loads(value))["table"]


def attend(client: httpx.Client, table: Any) -> None:
    """Do what a table waits for, if anything."""
    seat = None if table["mySeat"] is None else table["seats"][table["mySeat"]]
    was_away = seat and seat["botReason"] == "TIMED_OUT" and not seat["forfeited"]
    if table["isInvited"]:
        send(client, JOIN, tableId=table["id"])
    elif table["myRematch"] == "INVITED":
        send(client, REMATCH, tableId=table["id"])
    elif was_away and table["status"] == "PLAYING":
        send(client, RECLAIM, tableId=table["id"])
    elif table["legalMoves"]:
        number = table["moveCount"] + 1
        send(client, PLAY, tableId=table["id"], move=choose_move(table), moveNumber=number)


def sign_in(client: httpx.Client, token_file: Path) -> str:
    """Act as the player whose token is in the file, or as a new one, and return its id."""
    token_file.touch(mode=0o600)
    token = token_file.read_text("utf-8-sig").strip() or send(client, SIGN_IN)["token"]
    if not token:
        sys.exit(1)
    token_file.write_text(token)
    client.headers["Authorization"] = f"Bearer {token}"
    player = send(client, DECLARE)["player"]
    return str(player["id"]) if player else sys.exit(1)


def serve(client: httpx.Client) -> None:
    while True:
        try:
            for table in my_tables(client):
                attend(client, table)
        except (httpx.HTTPError, ApiError, ValueError) as error:
            if isinstance(error, ApiError) and error.code == "UNAUTHENTICATED":
                raise
            print(f"Trying again: {error}", file=sys.stderr)
        # A new stream starts with every open table, so no turn is missed.
        time.sleep(PAUSE_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description="Accept invitations, and play.")
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="the server's address")
    parser.add_argument(
        "--token-file", type=Path, default="program.token", help="where it keeps its token"
    )
    arguments = parser.parse_args()
    url = arguments.url.rstrip("/").removesuffix("/graphql")
    address = url if "://" in url else f"http://{url}"
    try:
        with httpx.Client(base_url=address, timeout=SILENCE_SECONDS) as client:
            print(f"Invite {sign_in(client, arguments.token_file)}", flush=True)
            serve(client)
    except ApiError as error:
        sys.exit(f"{error} (The token is in {arguments.token_file}.)")
    except OSError as error:
        sys.exit(f"Cannot keep the token in {arguments.token_file}: {error.strerror}.")
    except (httpx.HTTPError, httpx.InvalidURL, ValueError):
        sys.exit(f"No Sobremesa server answers at {url}: start one with `make run`, or give --url.")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
