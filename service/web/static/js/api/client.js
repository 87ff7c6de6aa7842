// The page's clients of the service: its own player's, and one for each person who shares the device.

import { Client, hasCode } from "../../client/index.js";
import { language } from "../i18n/index.js";
import { redraw } from "../lib/dom.js";
import { PREFIX, onChangeInAnotherTab, recall, remember } from "../lib/storage.js";

export { ApiError, hasCode } from "../../client/index.js";

/** Fires "refused" with any token that the server does not know. */
export const tokenNews = new EventTarget();

/** By token. @type {Map<string | null, Client>} */
const companionClients = new Map();

/** @param {Partial<import("../../client/index.js").ClientOptions>} options */
function connect(options) {
  const url = new URL("graphql", location.href).href;
  // A person is told of a rate limit, and is not kept waiting.
  const made = new Client({ url, language: () => language, timing: { rateLimit: 0 }, ...options });
  made.on("reconnecting", redraw);
  made.on("refused", (refused) => {
    companionClients.delete(refused);
    tokenNews.dispatchEvent(new CustomEvent("refused", { detail: refused }));
  });
  return made;
}

export const client = connect({
  storage: {
    getItem: (key) => recall(key.slice(PREFIX.length)),
    setItem: (key, value) => remember(key.slice(PREFIX.length), value),
    removeItem: (key) => remember(key.slice(PREFIX.length), null),
  },
});

/** The client of whoever has this token, by default the device's own player.
 * @param {string | null} [token] */
export function clientOf(token) {
  if (!token || token === client.token) return client;
  const found = companionClients.get(token) ?? connect({ token });
  companionClients.set(token, found);
  return found;
}

const allClients = () => [client, ...companionClients.values()];

export const isReconnecting = () => allClients().some((each) => each.isReconnecting);

/** @type {LentSeat | null} */
let lent = null;

/** Has one table read as whoever now holds a shared device. @param {LentSeat | null} seat */
export function lendSeat(seat) {
  lent = seat;
}

/** @param {unknown} tableId */
export const seatLentAt = (tableId) => (lent?.tableId === tableId ? lent : null);

/**
 * The operation's data. Throws an ApiError for a fault or for a refusal in a payload.
 * @param {string} query
 * @param {Record<string, any>} [variables]
 * @param {{ attempts?: number, as?: string | null }} [how] `as` is another player's token.
 * @returns {Promise<any>}
 */
export async function request(query, variables = {}, { attempts, as } = {}) {
  const isQuery = query.startsWith("query");
  const token = as ?? (isQuery ? seatLentAt(variables.id ?? variables.tableId)?.token : null);
  const send = () => clientOf(token).request(query, variables, { attempts });
  return send().catch((error) => {
    // Anyone may read, so a query goes on without the token that was refused.
    if (isQuery && !token && hasCode(error, "UNAUTHENTICATED")) return send();
    throw error;
  });
}

const wake = () => allClients().forEach((each) => each.wake());

onChangeInAnotherTab("token", () => client.setToken(recall("token")));
addEventListener("online", wake);
addEventListener("offline", wake);
document.addEventListener("visibilitychange", () => document.hidden || wake());
