"""A program that accepts every invitation and rematch, and plays through the public API.

    python examples/program.py [--url http://127.0.0.1:8000] [--token-file program.token]

It prints its player id, by which people invite it, and runs until it is stopped. Put your own
ideas in `choose_move`. See docs/python-library.md.
"""

import argparse
import asyncio
import random
import sys
from typing import Any

from sobremesa_client import ApiError, Client, Timing, TokenFile, as_guest

FIELDS = "moveCount seats { botReason forfeited } legalMoves { notation }"


def choose_move(table: Any) -> str:
    """Pick one of the legal moves. To do better than chance, add `state` to FIELDS."""
    return str(random.choice(table["legalMoves"])["notation"])


async def attend(client: Client, table: Any) -> None:
    """Do what a table waits for, if anything."""
    seat = None if table["mySeat"] is None else table["seats"][table["mySeat"]]
    was_away = seat and seat["botReason"] == "TIMED_OUT" and not seat["forfeited"]
    if table["isInvited"]:
        await client.api.join_table(tableId=table["id"])
    elif table["myRematch"] == "INVITED":
        await client.api.rematch(tableId=table["id"])
    elif was_away and table["status"] == "PLAYING":
        await client.api.reclaim_seat(tableId=table["id"])
    elif table["legalMoves"]:
        number = table["moveCount"] + 1
        await client.api.play_move(tableId=table["id"], move=choose_move(table), moveNumber=number)


async def serve(url: str, token_file: TokenFile) -> None:
    # With no storage, a refused token ends the program and stays in its file.
    token = await token_file.load()
    async with Client(url, token=token, timing=Timing(patience=5)) as client:
        if not client.token:
            await client.sign_in(as_guest("Dice"))
            await token_file.save(token := client.token)
        print("Invite", (await client.api.declare_program())["player"]["id"], flush=True)
    async with Client(url, token=token) as client:
        async for table in client.my_tables(fields=FIELDS).each_update():
            try:
                await attend(client, table)
            except ApiError as refusal:
                # Most often the table has moved on, and its next update says how.
                print(refusal, file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description="Accept invitations, and play.")
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="the server's address")
    parser.add_argument("--token-file", default="program.token", help="where it keeps its token")
    arguments = parser.parse_args()
    try:
        asyncio.run(serve(arguments.url, TokenFile(arguments.token_file)))
    except (ApiError, OSError, ValueError) as error:
        sys.exit(f"{error} (The token's file is {arguments.token_file}.)")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
