/** @import { Identity } from "./identity.js" */
/** @import { Link } from "./link.js" */
/** @import { Observer } from "./types.js" */

import { ApiError, faultOf } from "./errors.js";
import { backoffMs } from "./waiting.js";

const PASSING_FAULTS = ["UNAVAILABLE", "INTERNAL", "RATE_LIMITED", "TOO_MANY_SUBSCRIPTIONS"];
const CONNECTING = 0;
const OPEN = 1;

/**
 * @typedef {object} Subscription
 * @property {string} query
 * @property {() => object} variables Asked for each time that it starts or resumes.
 * @property {Observer<any>} observer
 * @property {number} failures
 * @property {string} [id] Its name on the present socket, while it runs there.
 * @property {ReturnType<typeof setTimeout>} [retry]
 */

/** A graphql-transport-ws socket that is open while it has subscriptions, and comes back by itself. */
export class Socket {
  /** @type {Set<Subscription>} */
  #subscriptions = new Set();
  /** What takes each mutation's data, or null if it failed.
   * @type {Map<string, (data: any) => void>} */
  #asked = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {string | null} */
  #token = null;
  #isAcknowledged = false;
  #failures = 0;
  #lastId = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #link;
  #identity;

  /** @param {Link} link @param {Identity} identity */
  constructor(link, identity) {
    this.#link = link;
    this.#identity = identity;
  }

  /** Starts a subscription, and returns the function that stops it.
   * @param {string} query @param {() => object} variables @param {Observer<any>} observer */
  subscribe(query, variables, observer) {
    this.requireSupport();
    const subscription = { query, variables, observer, failures: 0 };
    this.#subscriptions.add(subscription);
    if (this.#socket) this.#start(subscription);
    else this.#identity.loaded.then(() => this.#socket || this.reconnect());
    return () => this.#remove(subscription);
  }

  requireSupport() {
    if (this.#link.WebSocket ?? globalThis.WebSocket) return;
    throw new TypeError("There is no WebSocket here. Give the client one, such as that of `ws`.");
  }

  /**
   * Tries a mutation that is safe to repeat, which spares a request.
   * @param {string} query @param {object} variables
   * @returns {Promise<any>} Its data, or null if it must be sent over HTTP.
   */
  async ask(query, variables) {
    if (!this.#isAcknowledged) return null;
    const id = String(++this.#lastId);
    // A socket can be dead and look open, so a move does not wait for it long.
    const timer = setTimeout(() => this.#asked.get(id)?.(null), this.#link.timing.move);
    const data = await new Promise((resolve) => {
      this.#asked.set(id, resolve);
      this.#send({ type: "subscribe", id, payload: { query, variables } });
    });
    clearTimeout(timer);
    this.#asked.delete(id);
    return data;
  }

  /** Opens a new socket, which introduces itself with the present token and language. */
  reconnect() {
    this.#disconnect();
    if (!this.#subscriptions.size) return this.#link.reportTrouble(this, false);
    const { url, WebSocket = globalThis.WebSocket, timing } = this.#link;
    this.#token = this.#identity.token;
    const socket = new WebSocket(url.replace(/^http/, "ws"), "graphql-transport-ws");
    socket.onopen = () =>
      this.#send({ type: "connection_init", payload: this.#link.headersFor(this.#token) });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = socket.onerror = () => this.#lose();
    this.#socket = socket;
    this.#schedule(this.#lose, timing.answer);
  }

  /** Makes the socket prove that it is alive, since one that died in silence looks open. */
  probe() {
    if (!this.#socket) return this.reconnect();
    if (!this.#isAcknowledged) return;
    this.#send({ type: "ping" });
    this.#schedule(this.#lose, this.#link.timing.answer);
  }

  close() {
    for (const subscription of this.#subscriptions) this.#remove(subscription);
  }

  /** @param {Subscription} subscription */
  #remove(subscription) {
    if (!this.#subscriptions.delete(subscription)) return;
    this.#halt(subscription);
    this.#link.reportTrouble(subscription, false);
    // With no subscription left this only closes, so that a program can end.
    if (!this.#subscriptions.size) this.reconnect();
  }

  /** @param {Subscription} subscription */
  #start(subscription) {
    if (!this.#isAcknowledged || subscription.id) return;
    subscription.id = String(++this.#lastId);
    const payload = { query: subscription.query, variables: subscription.variables() };
    this.#send({ type: "subscribe", id: subscription.id, payload });
  }

  /** @param {Subscription} subscription */
  #halt(subscription) {
    clearTimeout(subscription.retry);
    if (subscription.id) this.#send({ type: "complete", id: subscription.id });
    subscription.id = undefined;
  }

  #disconnect() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    this.#isAcknowledged = false;
    for (const subscription of this.#subscriptions) this.#halt(subscription);
    for (const answer of this.#asked.values()) answer(null);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.onerror = () => {};
    if (socket.readyState !== CONNECTING) return socket.close();
    // A browser reports an error when a socket that is still opening is closed.
    const timer = setTimeout(() => socket.close(), this.#link.timing.answer);
    socket.onopen = () => socket.close();
    socket.onclose = () => clearTimeout(timer);
  }

  #lose() {
    this.#disconnect();
    this.#schedule(this.reconnect, backoffMs(this.#link.timing, this.#failures++));
    this.#link.reportTrouble(this, true);
    for (const { observer } of this.#subscriptions) observer.interrupted?.();
  }

  /** @param {() => void} method @param {number} ms */
  #schedule(method, ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => method.call(this), ms);
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState === OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {{ type: string, id?: string, payload: any }} message */
  #receive({ type, id, payload }) {
    this.#schedule(this.probe, this.#link.timing.quiet);
    if (type === "ping") this.#send({ type: "pong" });
    if (type === "connection_ack") {
      this.#isAcknowledged = true;
      this.#failures = 0;
      for (const subscription of this.#subscriptions) this.#start(subscription);
      this.#link.reportTrouble(this, false);
    }
    if (!id) return;
    const data = type === "next" && !payload.errors ? payload.data : null;
    this.#asked.get(id)?.(data);
    const subscription = [...this.#subscriptions].find((each) => each.id === id);
    if (!subscription) return;
    if (data) {
      subscription.failures = 0;
      this.#link.reportTrouble(subscription, false);
      subscription.observer.next(data);
    } else if (type === "complete") {
      this.#fail(subscription, new ApiError("UNAVAILABLE", "The stream ended."));
    } else this.#fail(subscription, faultOf(payload.errors ?? payload));
  }

  /** @param {Subscription} subscription @param {ApiError} error */
  #fail(subscription, error) {
    this.#halt(subscription);
    const refused = error.code === "UNAUTHENTICATED" ? this.#token : null;
    if (!refused && !PASSING_FAULTS.includes(error.code)) return this.#end(subscription, error);
    const { timing } = this.#link;
    const pause = backoffMs(timing, subscription.failures++, error.retryAfterSeconds);
    subscription.retry = setTimeout(() => this.#retry(subscription, refused), pause);
    this.#link.reportTrouble(subscription, true);
    subscription.observer.interrupted?.();
  }

  /** @param {Subscription} subscription @param {string | null} refused */
  async #retry(subscription, refused) {
    try {
      // A new token opens a new socket, which starts every subscription.
      await this.#identity.recover(refused);
    } catch (error) {
      // The app's own backend or provider may be down, and is asked again at the next refusal.
      if (error instanceof ApiError) return this.#end(subscription, error);
    }
    if (this.#subscriptions.has(subscription)) this.#start(subscription);
  }

  /** @param {Subscription} subscription @param {ApiError} error */
  #end(subscription, error) {
    if (!this.#subscriptions.has(subscription)) return;
    this.#remove(subscription);
    subscription.observer.failed(error);
  }
}
