"""Signs in and plays a whole game against a bot, choosing moves at random.

python examples/play.py [kumbha|calabaza] [--url http://127.0.0.1:8000]
"""

import argparse
import asyncio
import random
import sys

from sobremesa_client import ApiError, Client, Timing, as_guest


async def play(url: str, game: str) -> None:
    async with Client(url, timing=Timing(patience=5)) as client:
        await client.sign_in(as_guest("Ana"))
        opened = await client.api.create_table(game=game, seats=2, bots=["MEDIUM"], botDelayMs=0)
        live = client.table(opened["table"]["id"])
        live.on_event(lambda event: print(event["text"]))
        async for table in live.turns():
            await live.play(random.choice(table["legalMoves"]))


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a whole game against a bot.")
    parser.add_argument(
        "game", nargs="?", default="kumbha", type=str.lower, choices=["kumbha", "calabaza"]
    )
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="the server's address")
    arguments = parser.parse_args()
    try:
        asyncio.run(play(arguments.url, arguments.game.upper()))
    except (ApiError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
