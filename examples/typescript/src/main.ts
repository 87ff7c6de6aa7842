import { parseArgs } from "node:util";

import { signIn } from "./client.js";
import { playToTheEnd } from "./game.js";
import type { GameKind } from "./operations.js";
import { createTable } from "./table.js";

try {
  const { values } = parseArgs({
    options: {
      url: { type: "string", default: "http://127.0.0.1:8000/graphql" },
      game: { type: "string", default: "kumbha" },
      "bot-delay-ms": { type: "string", default: "300" },
    },
  });
  const client = await signIn(values.url, "Ada");
  const game = values.game.toUpperCase() as GameKind;
  const { id } = await createTable(client, game, Number(values["bot-delay-ms"]));
  await playToTheEnd(client, id, (event) => console.log(`${event.version}. ${event.text}`));
} catch (error) {
  console.error(`The game could not be played: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
