/** @import { Api } from "./generated/types.js" */
/** @import { SignInWay } from "./sign-in.js" */
/** @import { ClientOptions } from "./types.js" */

import { ApiError } from "./errors.js";
import { GUEST } from "./sign-in.js";

const TOKEN_KEY = "sobremesa.token";
const WAY_KEY = "sobremesa.signedInBy";
const URL_KEY = "sobremesa.signedInAt";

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
  #url;
  #apis;
  #announce;

  /**
   * @param {ClientOptions} options
   * @param {[anonymous: Api, asPlayer: Api]} apis
   * @param {(name: "token" | "player" | "refused", token: string | null) => void} announce
   */
  constructor({ url, storage, token }, apis, announce) {
    this.#storage = storage;
    this.#url = String(url);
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
      if (!this.token) await this.#takeUpStored();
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

  /** Notes that the service has accepted the token, which may have come from another address. */
  async confirm() {
    const stored = await this.#storage?.getItem(TOKEN_KEY);
    if (stored && stored === this.token) await this.#storage?.setItem(URL_KEY, this.#url);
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
    if (way?.renews) {
      const renewed = await this.#ask(way);
      if (this.token === refused) await this.#keep(renewed, true);
      return;
    }
    const { token, url } = await this.#stored();
    if (token === refused && url !== this.#url) {
      // It may be good there, and a guest has no other way back in.
      const message = `The stored token is from ${url}. Give each service a storage of its own.`;
      throw new ApiError("UNAUTHENTICATED", message);
    }
    if (this.token !== refused) return;
    if (token && token !== refused) await this.#takeUpStored();
    else await this.#keep(null, false);
  }

  async #stored() {
    const keys = [TOKEN_KEY, WAY_KEY, URL_KEY];
    const [token, wayName, url] = await Promise.all(keys.map((key) => this.#storage?.getItem(key)));
    return { token: token ?? null, wayName: wayName ?? GUEST, url: url ?? this.#url };
  }

  /** Becomes whoever another tab has signed in since, so that their token is not overwritten. */
  async #takeUpStored() {
    const held = this.token;
    const { token, wayName } = await this.#stored();
    if (!token || this.token !== held) return;
    this.#wayName = wayName;
    this.#hold(token, false);
  }

  /** @param {SignInWay} way */
  async #ask(way) {
    const token = await way.getToken(...this.#apis);
    if (typeof token === "string" && token) return token;
    throw new ApiError("UNAUTHENTICATED", `Signing in (${way.name}) gave no token.`);
  }

  /** @param {string | null} token @param {boolean} isSameViewer */
  async #keep(token, isSameViewer) {
    const items = { [WAY_KEY]: this.#wayName, [URL_KEY]: this.#url, [TOKEN_KEY]: token ?? "" };
    const writes = Object.entries(items).map(([key, value]) =>
      token ? this.#storage?.setItem(key, value) : this.#storage?.removeItem(key),
    );
    this.#hold(token, isSameViewer);
    await Promise.all(writes);
  }

  /** @param {string | null} token @param {boolean} isSameViewer */
  #hold(token, isSameViewer) {
    this.token = token;
    if (!isSameViewer) {
      this.playerNumber++;
      this.#announce("player", token);
    }
    this.#announce("token", token);
  }
}
