// The viewer and the catalogue. Nobody fills in a form: a guest is made when one is first needed.

import { asGuest } from "../../client/index.js";
import { client, hasCode, request } from "./client.js";
import { WELCOME } from "./operations.js";

/** @type {Catalogue & { me: Player | null }} */
export const session = {
  me: null,
  games: [],
  bots: [],
  emotes: [],
  nameChoices: { mode: "FREE", suggestions: [] },
};

/** @param {string} kind */
export const gameName = (kind) => session.games.find((game) => game.kind === kind)?.name ?? kind;

/** @type {Promise<void> | null} */
let signingIn = null;

/** @returns {Promise<typeof session>} */
export const fetchSession = () => request(WELCOME);

/** @param {string} [name] */
export async function ensurePlayer(name) {
  if (!client.token) {
    signingIn ??= client
      .signIn(asGuest(name))
      .then((player) => void (session.me = player))
      .finally(() => (signingIn = null));
  }
  await signingIn;
}

/**
 * Runs a call that tries a code. Visitors at one address share their tries, so if someone
 * else has used them up, it tries again as a guest, who has tries of their own.
 * @template T
 * @param {() => Promise<T>} call
 */
export async function tryCode(call) {
  try {
    return await call();
  } catch (error) {
    if (client.token || !hasCode(error, "RATE_LIMITED")) throw error;
    await ensurePlayer();
    return call();
  }
}

/**
 * The payload of a mutation that needs a player.
 * @param {string} mutation
 * @param {object} input
 * @param {string | null} [as] Another player's token.
 * @returns {Promise<any>}
 */
export async function mutate(mutation, input, as) {
  await ensurePlayer();
  return Object.values(await request(mutation, { input }, { as }))[0];
}
