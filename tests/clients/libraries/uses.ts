// It is compiled against the installed package, and never run.
import { ApiError, Client, asGuest, type Table } from "sobremesa-client";

const client = new Client({ url: "", storage: localStorage, WebSocket, fetch });
const name: string = (await client.signIn(asGuest())).name;
const { table } = await client.api.createTable({ game: "ANY_PLUG_IN", seats: 2, bots: ["EASY"] });
const seats: number | undefined = table?.seats.length;
(await client.api.games())[0].options[0].label satisfies string;
client.api.lobbyUpdates({ first: 5 }, { next: ({ tables }) => tables[0].id, failed() {} });

const live = client.table("id");
live.getSnapshot().table satisfies Table | null;
live.on("event", ({ text }) => text satisfies string);
await live.play(live.getSnapshot().table!.legalMoves[0]);
client.myTables().getSnapshot().tables?.[0].isMyTurn satisfies boolean | undefined;
new ApiError("STALE_MOVE", name + seats).field satisfies string | null;

// @ts-expect-error
client.api.createTable({ game: "KUMBHA" });
// @ts-expect-error
client.api.createTable({ game: "KUMBHA", seats: 2, bots: ["SILLY"] });
// @ts-expect-error
table?.nothing;
// @ts-expect-error
live.getSnapshot().table?.nothing;
// @ts-expect-error
live.on("nothing", () => {});
