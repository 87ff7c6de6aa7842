/** @import { ApiError } from "./errors.js" */
/** @import { Connection } from "./types.js" */

import { Emitter } from "./emitter.js";

/** @template Snapshot, Events @typedef {Events & { change: Snapshot }} WithChange */

/**
 * Something that is kept current, in the shape that React's `useSyncExternalStore` takes.
 * @template {{ connection: Connection, error: ApiError | null }} Snapshot
 * @template {Record<string, any>} Events
 * @extends {Emitter<WithChange<Snapshot, Events>>}
 */
export class Live extends Emitter {
  #snapshot;

  /** @param {Snapshot} first */
  constructor(first) {
    super();
    this.#snapshot = first;
  }

  /** Returns the same object until something changes. */
  getSnapshot = () => this.#snapshot;

  /** Calls a listener after each change, until the returned function is called. */
  subscribe = (/** @type {(snapshot: Snapshot) => void} */ listener) => this.on("change", listener);

  get isClosed() {
    return this.#snapshot.connection === "closed";
  }

  /**
   * Waits for a snapshot that meets a condition. Rejects if this closes first.
   * @param {(snapshot: Snapshot) => unknown} condition
   * @returns {Promise<Snapshot>}
   */
  async until(condition) {
    while (!condition(this.#snapshot)) {
      if (this.isClosed) throw this.#snapshot.error ?? new Error("It was closed.");
      await new Promise((resolve) => {
        const stop = this.subscribe(() => resolve(stop()));
      });
    }
    return this.#snapshot;
  }

  /** @protected @param {Partial<Snapshot>} changes */
  change(changes) {
    if (this.isClosed) return;
    this.#snapshot = { ...this.#snapshot, ...changes };
    this.emit("change", /** @type {any} */ (this.#snapshot));
  }
}
