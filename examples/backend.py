"""An app's backend in small: it signs its users in, pairs them, and receives the results.

    export SOBREMESA_OPERATOR_KEY=... SOBREMESA_WEBHOOK_SECRET=...    # the same as the server's
    python examples/backend.py [--url http://127.0.0.1:8000] [--port 8080]

Give the server SOBREMESA_WEBHOOK_URL=http://127.0.0.1:8080/webhooks. See docs/operator-api.md.

It believes whoever says that they are a user, and keeps its matches in memory. A real backend
takes the user from its own session, lets only its organisers make matches, and has a database.
"""

import argparse
import os
import sys
from typing import Any

import uvicorn
from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse

from sobremesa_client import ApiError, Operator, WebhookChecker, WebhookError


def backend(sobremesa: Operator, webhooks: WebhookChecker) -> FastAPI:
    app = FastAPI()
    matches: dict[str, dict[str, Any]] = {}

    @app.exception_handler(ApiError)
    async def refuse(_: Request, error: ApiError) -> JSONResponse:
        return JSONResponse({"detail": error.message}, 502 if error.code == "UNAVAILABLE" else 400)

    async def player_id_of(user: str) -> str:
        found = (await sobremesa.find_players(externalId=user))["players"]
        if not found:
            raise HTTPException(404, f"{user} has never signed in.")
        return found[0]["id"]

    @app.post("/users/{user}/game-token")
    async def sign_in(user: str) -> Any:
        """Give the app a token, with which it calls Sobremesa directly as this user."""
        return await sobremesa.sign_in(externalId=user, name=user.title())

    @app.put("/matches/{number}")
    async def pair(number: int, users: list[str]) -> Any:
        """Seat these users at a table. The same request again gives the same table."""
        table = await sobremesa.pair_players(
            game="KUMBHA",
            seats=len(users),
            players=[await player_id_of(user) for user in users],
            visibility="PRIVATE",
            turnSeconds=120,
            binding=True,
            metadata={"match": str(number)},
            requestId=f"match-{number}",
        )
        match = {"tableId": table["id"], "users": users, "status": "PLAYING", "winners": None}
        return matches.setdefault(str(number), match)

    @app.get("/matches/{number}")
    async def match(number: str) -> Any:
        if number not in matches:
            raise HTTPException(404, "There is no such match.")
        return matches[number]

    @app.post("/webhooks", status_code=204)
    async def receive(request: Request) -> None:
        """Note a match's result. It comes once for each player, and may come again."""
        try:
            webhook = webhooks.check(await request.body(), request.headers)
        except WebhookError:
            raise HTTPException(401, "The signature is wrong.") from None
        data = webhook.data
        match = matches.get((data.get("metadata") or {}).get("match", ""))
        if match and webhook.type == "game.ended":
            # An abandoned game has no result.
            seats = data["result"]["winners"] if data["result"] else []
            match.update(status=data["status"], winners=[match["users"][seat] for seat in seats])

    return app


def main() -> None:
    parser = argparse.ArgumentParser(description="Run a small backend for an app.")
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="Sobremesa's address")
    parser.add_argument("--port", type=int, default=8080, help="the port to listen on")
    arguments = parser.parse_args()
    key, secret = (os.getenv(f"SOBREMESA_{name}") for name in ("OPERATOR_KEY", "WEBHOOK_SECRET"))
    if not key or not secret:
        sys.exit("Set SOBREMESA_OPERATOR_KEY and SOBREMESA_WEBHOOK_SECRET as the server has them.")
    app = backend(Operator(arguments.url, key), WebhookChecker(secret))
    uvicorn.run(app, port=arguments.port, log_level="warning")


if __name__ == "__main__":
    main()
