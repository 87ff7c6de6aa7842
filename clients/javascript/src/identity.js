/** @import { Api } from "./generated/types.js" */
/** @import { SignInWay } from "./sign-in.js" */
/** @import { ClientOptions } from "./types.js" */

import { ApiError } from "./errors.js";
import { GUEST } from "./sign-in.js";

const TOKEN_KEY = "sobremesa.token";
const WAY_KEY = "sobremesa.signedInBy";

/** Who a client acts as: the token, where it is kept, and how it is renewed. */
export class Identity {
  /** @type {string | null} */
  token = null;
  /** Rises when the player changes, and not when their token is renewed. */
  playerNumber = 0;
  #wayName = GUEST;
  /** @type {SignInWay | null} */
  #way = null;
  /** @type {Promise<void> | null} */
  #renewal = null;
  /** The sign-in under way. @type {Promise<unknown>} */
  #signingIn = Promise.resolve();
  #storage;
  #apis;
  #announce;

  /**
   * @param {ClientOptions} options
   * @param {[anonymous: Api, asPlayer: Api]} apis
   * @param {(name: "token" | "player" | "refused", token: string | null) => void} announce
   */
  constructor({ storage, token }, apis, announce) {
    this.#storage = storage;
    this.#apis = apis;
    this.#announce = announce;
    const stored = token ?? storage?.getItem(TOKEN_KEY) ?? null;
    if (typeof stored === "string") this.token = stored;
    /** Settles once the stored token has been read. */
    this.loaded = Promise.all([stored, storage?.getItem(WAY_KEY)]).then(([found, wayName]) => {
      if (this.playerNumber) return;
      this.token = found;
      this.#wayName = wayName ?? GUEST;
    });
  }

  /** Gets a token in this way, unless one from it is held. Calls take turns. @param {SignInWay} way */
  signIn(way) {
    const done = this.#signingIn.then(async () => {
      await this.loaded;
      if (!this.token || way.replaces || way.name !== this.#wayName) {
        const token = await this.#ask(way);
        // A guest who has just been made has seen nothing that a spectator has not.
        const isSameViewer = !this.token && way.name === GUEST && !way.replaces;
        this.#wayName = way.name;
        this.#way = way;
        await this.#keep(token, isSameViewer);
      }
      this.#way = way;
    });
    this.#signingIn = done.catch(() => {});
    return done;
  }

  /** Takes a token that came from elsewhere, or none. @param {string | null} token */
  async replace(token) {
    this.#way = null;
    if (token !== this.token) await this.#keep(token, false);
  }

  /** Runs work that ends the token on purpose, so that a subscription does not sign in again.
   * @param {() => Promise<unknown>} work */
  async withoutRenewing(work) {
    const way = this.#way;
    this.#way = null;
    try {
      await work();
    } finally {
      this.#way ??= way;
    }
  }

  /** Renews a token that the service refused, or else drops it. @param {string | null} refused */
  async recover(refused) {
    // A late refusal of an old token must not cost the new one.
    if (!refused || refused !== this.token) return;
    await (this.#renewal ??= this.#renew(refused).finally(() => (this.#renewal = null)));
  }

  /** @param {string} refused */
  async #renew(refused) {
    this.#announce("refused", refused);
    const way = this.#way;
    const renewed = way?.renews ? await this.#ask(way) : null;
    // Another tab may have signed in since.
    const stored = renewed ?? (await this.#storage?.getItem(TOKEN_KEY)) ?? null;
    if (this.token === refused) await this.#keep(stored === refused ? null : stored, !!renewed);
  }

  /** @param {SignInWay} way */
  async #ask(way) {
    const token = await way.getToken(...this.#apis);
    if (typeof token === "string" && token) return token;
    throw new ApiError("UNAUTHENTICATED", `Signing in (${way.name}) gave no token.`);
  }

  /** @param {string | null} token @param {boolean} isSameViewer */
  async #keep(token, isSameViewer) {
    this.token = token;
    if (!isSameViewer) this.playerNumber++;
    const storage = this.#storage;
    const writes = token
      ? [storage?.setItem(WAY_KEY, this.#wayName), storage?.setItem(TOKEN_KEY, token)]
      : [storage?.removeItem(WAY_KEY), storage?.removeItem(TOKEN_KEY)];
    if (!isSameViewer) this.#announce("player", token);
    this.#announce("token", token);
    await Promise.all(writes);
  }
}
