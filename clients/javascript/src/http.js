/** @import { Identity } from "./identity.js" */
/** @import { Link } from "./link.js" */

import { ApiError, faultOf, unlessRefused } from "./errors.js";
import { backoffMs, onAbort, sleep, throwIfAborted } from "./waiting.js";

/** Sends queries and mutations. Each is safe to repeat, so an outage only delays it. */
export class Http {
  #link;
  #hasBeenAnswered = false;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  /**
   * Returns an operation's data. Throws an ApiError for a fault or for a refusal in a payload.
   * @param {{ query: string, variables: object }} operation
   * @param {Identity | null} identity
   * @param {{ signal: AbortSignal, attempts?: number, beforeRetry?: () => Promise<void> }} how
   */
  async send(operation, identity, { signal, attempts = Infinity, beforeRetry }) {
    const body = JSON.stringify(operation);
    const { timing } = this.#link;
    await identity?.loaded;
    const player = identity?.playerNumber;
    let token = identity?.token ?? null;
    let mayRenew = true;
    try {
      for (let attempt = 1; ; attempt++) {
        const reply = await this.#post(body, token, signal);
        if (!(reply instanceof ApiError)) return unlessRefused(reply);
        if (reply.code === "UNAUTHENTICATED" && identity && token && mayRenew) {
          mayRenew = false;
          await identity.recover(token);
          // What one player asked for is never done in the name of the next.
          if (identity.playerNumber !== player) throw reply;
          token = identity.token;
          continue;
        }
        const pause = backoffMs(timing, attempt, reply.retryAfterSeconds);
        const isOutage = reply.code === "UNAVAILABLE";
        const isBriefLimit = reply.code === "RATE_LIMITED" && pause <= timing.rateLimit;
        if (!(isOutage || isBriefLimit) || attempt >= attempts) throw reply;
        this.#link.reportTrouble(operation, isOutage);
        await sleep(pause, signal);
        await beforeRetry?.();
      }
    } finally {
      this.#link.reportTrouble(operation, false);
    }
  }

  /** @param {string} body @param {string | null} token @param {AbortSignal} signal */
  async #post(body, token, signal) {
    throwIfAborted(signal);
    const { url, timing, fetch } = this.#link;
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), timing.request);
    const stop = onAbort([signal], () => limit.abort());
    try {
      const headers = { "Content-Type": "application/json", ...this.#link.headersFor(token) };
      const response = await fetch(url, { method: "POST", headers, body, signal: limit.signal });
      const { data, errors } = (await response.json().catch(() => null)) ?? {};
      if (data || errors?.[0]?.extensions) {
        this.#hasBeenAnswered = true;
        return errors ? faultOf(errors) : data;
      }
      // A proxy may answer 404 while the service restarts, but at first it means a wrong address.
      const isWrongAddress = !this.#hasBeenAnswered && [404, 405].includes(response.status);
      const message = `${url} answered ${response.status}, and not with GraphQL.`;
      return new ApiError(isWrongAddress ? "BAD_REQUEST" : "UNAVAILABLE", message);
    } catch (cause) {
      return new ApiError("UNAVAILABLE", `${url} is not answering.`, { cause });
    } finally {
      clearTimeout(timer);
      stop();
    }
  }
}
