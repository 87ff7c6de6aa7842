"""Type-checked against the installed package. Each ignore marks a use that must be refused."""

from fields import MineDocument, NamesDocument

from sobremesa_client import Client, Operator, pages


async def uses(client: Client, operator: Operator) -> None:
    await client.api.create_table(game="BRISCA", seats=2, bots=["EASY"])
    await client.api.create_table(game="KUMBHA")  # type: ignore[call-arg]
    await client.api.create_table(game="KUMBHA", seats=2, bots=["SLY"])  # type: ignore[list-item]
    await client.search(game="KUMBHA", rated="yes")  # type: ignore[arg-type]
    async for page in pages(client.api.lobby):
        print(page["tables"][0]["legalMoves"])  # type: ignore[typeddict-item]

    live = client.table("id")
    live.on_event(lambda event: print(event["__typename"].lower(), event["text"].lower()))
    async for table in live.turns():
        await live.play(table["legalMoves"][0])
        table["moveCount"].lower()  # type: ignore[attr-defined]

    async for mine in client.table("id", fields=MineDocument).turns():
        print(mine["legalMoves"])  # type: ignore[typeddict-item]
        if (state := mine["state"]) and state["__typename"] == "BriscaState":
            print(state["trumps"])
            print(state["board"])  # type: ignore[typeddict-item]
    async for untyped in client.table("id", fields="toAct").turns():
        print(untyped["toAct"])
    (await client.request(NamesDocument))["games"][0]["title"].lower()

    (await operator.sign_in(externalId="ana"))["token"].lower()
    await operator.ban_player(reason="Rude")  # type: ignore[call-arg]
