// Drives the JavaScript library for the scenarios. README.md gives the protocol.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { Client, asGuest, atBackend, withIdToken, withLinkCode } from "sobremesa-client";
import WebSocket from "ws";

let client, live, myTables;
const noted = { seen: [], versions: [], loads: 0, offered: [], waitingAt: null };
const running = new Map();

/** Asynchronous, as React Native's is. */
function fileStorage(path) {
  const read = () => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});
  const setItem = async (key, value) =>
    writeFileSync(path, JSON.stringify({ ...read(), [key]: value }));
  return { getItem: async (key) => read()[key] ?? null, setItem, removeItem: setItem };
}

const WAYS = {
  guest: () => asGuest(),
  linkCode: (values) => withLinkCode(values.shift()),
  idToken: (values) => withIdToken(async () => ({ idToken: values.shift() })),
  backend: (values) => atBackend(async () => values.shift()),
};

const COMMANDS = {
  open({ url, storage, timing, clockSkewMs }) {
    const { now } = Date;
    Date.now = () => now() + clockSkewMs;
    client = new Client({ url, timing, WebSocket, storage: fileStorage(storage) });
  },
  signIn: async ({ way, values }) => (await client.signIn(WAYS[way](values))).id,
  signOut: () => client.signOut(),
  call: ({ name, given }, signal) => client.api[name](given, { signal }),
  follow({ tableId }) {
    live = client.table(tableId);
    live.on("loaded", () =>
      Object.assign(noted, { seen: [], versions: [], loads: noted.loads + 1 }),
    );
    live.on("event", ({ text }) => noted.seen.push(text));
    live.subscribe(({ table }) => table && noted.versions.push(table.version));
  },
  play: ({ move }, signal) => live.play(move, { signal }),
  followMyTables() {
    myTables = client.myTables();
    myTables.on("offered", ({ id }) => noted.offered.push(id));
  },
  search: ({ given }, signal) =>
    client.search(given, { signal, onWaiting: ({ id }) => (noted.waitingAt = id) }),
  cancel: ({ command }) => running.get(command).abort(),
  state() {
    const { table, pending, connection, error } = live?.getSnapshot() ?? {};
    return {
      ...noted,
      token: client.token,
      table: table ?? null,
      pending: pending?.notation ?? null,
      connection: connection ?? null,
      error: error?.code ?? null,
      secondsLeft: live?.secondsLeft() ?? null,
      myTables: myTables?.getSnapshot().tables?.map(({ id }) => id) ?? null,
    };
  },
};

async function answer(command) {
  const { signal } = running.set(command.id, new AbortController()).get(command.id);
  try {
    return { value: (await COMMANDS[command.do](command, signal)) ?? null };
  } catch (error) {
    const code = error.name === "AbortError" ? "CANCELLED" : (error.code ?? error.stack);
    return { error: { code, field: error.field ?? null } };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const command = JSON.parse(line);
  answer(command).then((reply) => console.log(JSON.stringify({ id: command.id, ...reply })));
}
client.close();
