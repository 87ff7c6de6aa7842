// Plays the TypeScript example through a proxy that cuts its socket, while some replies to its
// moves are held back until the cache has moved past them. Prints what the client saw.
import { once } from "node:events";
import net from "node:net";

import { signIn } from "../../../examples/typescript/src/client.js";
import { playToTheEnd } from "../../../examples/typescript/src/game.js";
import { createTable, watchTable } from "../../../examples/typescript/src/table.js";

const [server, game] = [new URL(process.argv[2]), process.argv[3]];
const seen = { events: [], cachedVersions: [], lateReplies: 0, sockets: 0 };

let cutSocket;
const proxy = net.createServer((near) => {
  const far = net.connect(server.port, server.hostname);
  const cut = () => [near, far].forEach((end) => end.destroy());
  near.once("data", (request) => {
    if (!/upgrade: websocket/i.test(request)) return;
    seen.sockets += 1;
    cutSocket = cut;
  });
  near.on("error", cut).pipe(far).on("error", cut).pipe(near);
});
await once(proxy.listen(0, "127.0.0.1"), "listening");

const held = new Set();
const realFetch = globalThis.fetch;
globalThis.fetch = async (...request) => {
  const response = await realFetch(...request);
  const table = (await response.clone().json()).data?.playMove?.table;
  if (table && seen.sockets > 1) {
    await new Promise((release) => held.add({ version: table.version, release }));
    seen.lateReplies += 1;
  }
  return response;
};

const client = await signIn(`http://127.0.0.1:${proxy.address().port}/graphql`, "Ada");
const { id } = await createTable(client, game, 20);
watchTable(client, id).subscribe(({ version }) => {
  seen.cachedVersions.push(version);
  for (const reply of held) {
    if (reply.version < version && held.delete(reply)) reply.release();
  }
});
const table = await playToTheEnd(client, id, ({ version }) => {
  if (seen.events.push(version) === 2) cutSocket();
});
const report = { ...seen, table, cacheKeys: Object.keys(client.cache.extract()) };
process.stdout.write(`${JSON.stringify(report)}\n`, () => process.exit(0));
