// The ways to get a token. Each is an argument for `Client.signIn`.

/** @import { Api } from "./generated/types.js" */

import { hasCode } from "./errors.js";

/**
 * @typedef {object} SignInWay
 * @property {string} name Stored beside the token, which only the same way takes up again.
 * @property {(anonymous: Api, asPlayer: Api) => Promise<string | null>} getToken
 * @property {boolean} [renews] Whether asking again gives the same player.
 * @property {boolean} [replaces] Whether it asks for a token even when one is stored.
 */

export const GUEST = "guest";

/** Makes a new player. A guest's token cannot be renewed.
 * @param {string} [name] @returns {SignInWay} */
export const asGuest = (name) => ({
  name: GUEST,
  getToken: async (api) => (await api.signInAsGuest({ name })).token,
});

/** Becomes the player who made this code on another device.
 * @param {string} code @returns {SignInWay} */
export const withLinkCode = (code) => ({
  name: GUEST,
  replaces: true,
  // A player has tries of their own, and visitors at one address share theirs.
  async getToken(anonymous, asPlayer) {
    const signedIn = await asPlayer.signInWithLinkCode({ code }).catch((error) => {
      if (!hasCode(error, "UNAUTHENTICATED")) throw error;
      return anonymous.signInWithLinkCode({ code });
    });
    return signedIn.token;
  },
});

/**
 * Signs in with an OpenID provider's ID token, and asks for a fresh one to renew.
 * @param {() => Promise<{ idToken: string, nonce?: string, name?: string }>} getIdToken
 * @returns {SignInWay}
 */
export const withIdToken = (getIdToken) => ({
  name: "id-token",
  renews: true,
  getToken: async (api) => (await api.signInWithIdToken(await getIdToken())).token,
});

/** Takes a token from the app's own backend, and asks it again to renew.
 * @param {() => Promise<string>} getToken @returns {SignInWay} */
export const atBackend = (getToken) => ({
  name: "backend",
  renews: true,
  getToken: () => getToken(),
});
