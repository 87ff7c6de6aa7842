import { parseArgs } from "node:util";

import { Client, asGuest } from "sobremesa-client";
import WebSocket from "ws";

import { MyTableFragmentDoc } from "./generated.js";

const { values } = parseArgs({
  options: {
    url: { type: "string", default: "http://127.0.0.1:8000/graphql" },
    game: { type: "string", default: "kumbha" },
    "bot-delay-ms": { type: "string", default: "300" },
  },
});

const client = new Client({ url: values.url, WebSocket });
client.on("reconnecting", (isDown) => isDown && console.error(`Waiting for ${values.url}`));
try {
  await client.signIn(asGuest("Ada"));
  const opened = await client.api.createTable({
    game: values.game.toUpperCase(),
    seats: 2,
    bots: ["EASY"],
    botDelayMs: Number(values["bot-delay-ms"]),
  });
  const live = client.table(opened.table!.id, { fields: MyTableFragmentDoc });
  live.on("event", ({ version, text }) => console.log(`${version}. ${text}`));
  for (;;) {
    const { table } = await live.until(({ table }) => table?.result || table?.legalMoves.length);
    if (!table || table.result) break;
    await live.play(table.legalMoves[Math.floor(Math.random() * table.legalMoves.length)]);
  }
} catch (error) {
  console.error(`The game could not be played: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
} finally {
  client.close();
}
