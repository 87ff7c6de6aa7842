/** @import { ClientOptions } from "./types.js" */

import { DEFAULT_TIMING } from "./waiting.js";

/** What both transports share: where the service is, and whether it is answering. */
export class Link {
  /** The socket, subscriptions and requests that are waiting to try again. */
  #troubled = new Set();
  #language;
  #onChange;

  /** @param {ClientOptions} options @param {(isReconnecting: boolean) => void} onChange */
  constructor({ url, language, timing, fetch, WebSocket }, onChange) {
    if (!/^https?:\/\/./.test(url)) {
      throw new TypeError(`The url must be like https://example.com/graphql, and is ${url}.`);
    }
    this.url = String(url);
    this.timing = { ...DEFAULT_TIMING, ...timing };
    /** @type {typeof globalThis.fetch} */
    this.fetch = (...request) => (fetch ?? globalThis.fetch)(...request);
    this.WebSocket = /** @type {typeof globalThis.WebSocket | undefined} */ (WebSocket);
    this.#language = language;
    this.#onChange = onChange;
  }

  get isReconnecting() {
    return this.#troubled.size > 0;
  }

  /** @param {unknown} who @param {boolean} inTrouble */
  reportTrouble(who, inTrouble) {
    const before = this.isReconnecting;
    if (inTrouble) this.#troubled.add(who);
    else this.#troubled.delete(who);
    if (this.isReconnecting !== before) this.#onChange(!before);
  }

  /** @param {string | null} token @returns {Record<string, string>} */
  headersFor(token) {
    const language = typeof this.#language === "function" ? this.#language() : this.#language;
    return {
      ...(language && { "Accept-Language": language }),
      ...(token && { Authorization: `Bearer ${token}` }),
    };
  }
}
