// The guests that this device keeps for the people who share it, besides its own player.

import { recall, remember } from "../lib/storage.js";
import { client, hasCode, request, tokenNews } from "./client.js";
import { DELETE_MY_DATA, ME, SIGN_IN } from "./operations.js";

/** @typedef {{ id: string, name: string, token: string }} Companion */

/** @returns {Companion[]} The latest to play come first. */
export function companions() {
  try {
    return [...JSON.parse(recall("companions") ?? "[]")];
  } catch {
    return [];
  }
}

/** @param {Companion[]} all */
const store = (all) => remember("companions", all.length ? JSON.stringify(all) : null);

/** @param {string} a @param {string} b */
export const isSameName = (a, b) => a.localeCompare(b, undefined, { sensitivity: "accent" }) === 0;

/** @param {{ id: string } | null | undefined} player */
export const companionOf = (player) => companions().find(({ id }) => id === player?.id);

/** @param {{ seats: Pick<Seat, "player" | "awaited">[] }} table */
export const isShared = ({ seats }) =>
  seats.some(({ player, awaited }) => companionOf(player ?? awaited));

/**
 * A guest for each name: the one who had it before, or else a new one.
 * @param {(string | undefined)[]} names Undefined where the server gives the names.
 */
export async function gatherCompanions(names) {
  /** @type {Companion[]} */
  const gathered = [];
  const others = () => companions().filter(({ id }) => !gathered.some((each) => each.id === id));
  for (const name of names) {
    const known = others().find((each) => !name || isSameName(each.name, name));
    gathered.push(known && (await isValid(known)) ? known : await signIn(name));
    store([...gathered, ...others()]);
  }
  return gathered;
}

/** @param {string | undefined} name @returns {Promise<Companion>} */
async function signIn(name) {
  const { token, player } = (await request(SIGN_IN, { name })).signInAsGuest;
  return { id: player.id, name: player.name, token };
}

/** @param {Companion} companion */
const isValid = (companion) => sendAs(companion, ME);

/** False if the guest has lapsed. @param {Companion} companion @param {string} operation */
async function sendAs(companion, operation) {
  try {
    await request(operation, {}, { as: companion.token });
    return true;
  } catch (error) {
    if (hasCode(error, "UNAUTHENTICATED")) return false;
    throw error;
  }
}

export async function eraseCompanions() {
  for (const companion of companions()) await sendAs(companion, DELETE_MY_DATA);
}

tokenNews.addEventListener("refused", (event) => {
  const refused = /** @type {CustomEvent<string>} */ (event).detail;
  store(companions().filter((each) => each.token !== refused));
});
// Whoever signs out leaves no way into their family's games behind.
client.on("token", (token) => token || store([]));
