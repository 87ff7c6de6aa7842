/** @import { Api, GameTableFieldsFragment, TableEventFieldsFragment } from "./generated/types.js" */
/** @import { SignInWay } from "./sign-in.js" */
/** @import { CallOptions, ClientOptions, Document, Observer } from "./types.js" */
/** @import { Table, TableOptions } from "./types.js" */

import { withFragments, withRequestIds } from "./documents.js";
import { Emitter } from "./emitter.js";
import { ApiError, hasCode } from "./errors.js";
import { OPERATIONS } from "./generated/operations.js";
import { Http } from "./http.js";
import { Identity } from "./identity.js";
import { Link } from "./link.js";
import { LiveTable } from "./live-table.js";
import { MyTables } from "./my-tables.js";
import { search } from "./search.js";
import { Socket } from "./socket.js";
import { cancellable } from "./waiting.js";

/**
 * @typedef {object} ClientEvents
 * @property {string | null} token The token has changed.
 * @property {string | null} player The player has changed or gone: drop what was read as the last.
 * @property {string | null} refused The service no longer knows this token.
 * @property {boolean} reconnecting `isReconnecting` has changed.
 * @property {void} closed
 */

/**
 * One player's way to the service.
 * @extends {Emitter<ClientEvents>}
 */
export class Client extends Emitter {
  #link;
  #http;
  /** @type {Identity} */
  #identity;
  #socket;
  /** The calls under way. @type {Set<AbortController>} */
  #calls = new Set();
  #isClosed = false;

  /** @param {ClientOptions} options */
  constructor(options) {
    super();
    this.#link = new Link(options, (isReconnecting) => this.emit("reconnecting", isReconnecting));
    this.#http = new Http(this.#link);
    /** Every operation of the schema, with all the fields that belong to no one game. */
    this.api = this.#apiFor(() => this.#identity);
    const anonymous = this.#apiFor(() => null);
    this.#identity = new Identity(options, [anonymous, this.api], (name, token) => {
      if (name === "token") this.#socket.reconnect();
      this.emit(name, token);
    });
    this.#socket = new Socket(this.#link, this.#identity);
  }

  /** Null when nobody is signed in, and until an asynchronous storage has been read. */
  get token() {
    return this.#identity.token;
  }

  /** Whether anything is waiting for the service to answer again. */
  get isReconnecting() {
    return this.#link.isReconnecting;
  }

  /** Signs in, unless the stored token came in the same way and still works. Returns the player.
   * @param {SignInWay} way */
  async signIn(way) {
    await this.#identity.signIn(way);
    const stored = await this.api.me().catch((error) => {
      if (!hasCode(error, "UNAUTHENTICATED") || this.token) throw error;
    });
    const player = stored ?? (await this.#identity.signIn(way).then(() => this.api.me()));
    if (!player) throw new ApiError("UNAUTHENTICATED", "The player signed out meanwhile.");
    await this.#identity.confirm();
    return player;
  }

  /** Ends this device's token at the service, and forgets it. */
  async signOut() {
    await this.#leave(this.api.signOut).catch((error) => {
      if (!hasCode(error, "UNAUTHENTICATED")) throw error;
    });
  }

  /** Erases the player at the service, and forgets the token. */
  async deleteMyData() {
    // A lapsed token is renewed first, or else the erasure is refused.
    await this.api.me();
    await this.#leave(this.api.deleteMyData);
  }

  /** Takes a token from elsewhere, such as another tab, or forgets it. @param {string | null} token */
  setToken(token) {
    return this.#identity.replace(token);
  }

  /**
   * Sends the app's own query or mutation, retrying as `api` does, and returns its data.
   * @template [Result=any]
   * @template {object} [Variables=Record<string, any>]
   * @param {Document<Result, Variables>} document
   * @param {NoInfer<Variables>} [variables]
   * @param {CallOptions} [options]
   * @returns {Promise<Result>}
   */
  request(document, variables, options) {
    return this.#send(document, variables, this.#identity, options);
  }

  /**
   * Starts the app's own subscription, and returns the function that stops it. It starts again
   * after every outage, so give a function for variables that say where to resume.
   * @template [Result=any]
   * @template {object} [Variables=Record<string, any>]
   * @param {Document<Result, Variables>} document
   * @param {NoInfer<Variables | (() => Variables)>} variables
   * @param {Observer<Result>} observer
   */
  subscribe(document, variables, observer) {
    this.#requireOpen();
    const current = typeof variables === "function" ? variables : () => variables;
    return this.#socket.subscribe(withFragments(String(document)), current, observer);
  }

  /**
   * Follows a table until it is closed.
   * @template [T=Table]
   * @template [E=TableEventFieldsFragment]
   * @param {string} id
   * @param {TableOptions<T, E>} [options]
   * @returns {LiveTable<T, E>}
   */
  table(id, options = {}) {
    this.#socket.requireSupport();
    return new LiveTable(this, id, options, {
      ask: (query, variables) => this.#socket.ask(query, variables),
      send: (query, variables, how) => this.#send(query, variables, this.#identity, how),
    });
  }

  /**
   * Follows the player's open tables, invitations and offers of a rematch.
   * @template [T=GameTableFieldsFragment]
   * @param {{ fields?: Document<T> }} [options]
   * @returns {MyTables<T>}
   */
  myTables({ fields = "...GameTableFields" } = {}) {
    return new MyTables(this, fields);
  }

  /**
   * Looks for a quick match, and returns the id of the table once its game has started.
   * The signal gives the search up, unless the game has begun by then.
   * @param {Parameters<Api["quickMatch"]>[0]} input
   * @param {{ signal?: AbortSignal, onWaiting?: (table: Table) => void }} [options]
   */
  search(input, options = {}) {
    this.#socket.requireSupport();
    return search(this, input, options);
  }

  /** Checks the socket at once. Call it when the app wakes or the network changes. */
  wake() {
    this.#socket.probe();
  }

  /** Opens the socket anew, so that it takes up another language. */
  reconnect() {
    this.#socket.reconnect();
  }

  /** Ends every call, subscription and live table. The token stays stored. */
  close() {
    this.#isClosed = true;
    this.emit("closed");
    this.#socket.close();
    for (const call of this.#calls) call.abort();
  }

  #requireOpen() {
    if (this.#isClosed) throw new Error("The client is closed.");
  }

  /** @param {() => Promise<unknown>} farewell */
  async #leave(farewell) {
    const player = this.#identity.playerNumber;
    await this.#identity.withoutRenewing(farewell);
    if (this.#identity.playerNumber === player) await this.#identity.replace(null);
  }

  /**
   * @param {Document} document
   * @param {object | undefined} given
   * @param {Identity | null} identity
   * @param {CallOptions & { beforeRetry?: () => Promise<void> }} [how]
   */
  async #send(document, given, identity, how = {}) {
    this.#requireOpen();
    const query = withFragments(String(document));
    const variables = withRequestIds(query, given ?? {});
    const call = new AbortController();
    this.#calls.add(call);
    try {
      return await cancellable([how.signal, call.signal], (signal) =>
        this.#http.send({ query, variables }, identity, { ...how, signal }),
      );
    } finally {
      this.#calls.delete(call);
    }
  }

  /** @param {() => Identity | null} identity @returns {Api} */
  #apiFor(identity) {
    /** @type {any} */
    const api = {};
    for (const [name, text] of Object.entries(OPERATIONS)) {
      const takesInput = /^\w+ \w+\(\$input: [^,)]+\)/.test(text);
      const variablesOf = (/** @type {any} */ given) => (takesInput ? { input: given } : given);
      /** @param {object} given @param {CallOptions} [options] */
      const call = async (given, options) =>
        (await this.#send(text, variablesOf(given), identity(), options))[name];
      /** @param {object} given @param {Observer<any>} observer */
      const stream = (given, observer) =>
        this.subscribe(text, variablesOf(given), {
          next: (data) => observer.next(data[name]),
          failed: (error) => observer.failed(error),
          interrupted: () => observer.interrupted?.(),
        });
      api[name] = text.startsWith("subscription") ? stream : call;
    }
    return api;
  }
}
