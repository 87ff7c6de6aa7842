// A list that the API gives a page at a time.

import { redraw } from "../lib/dom.js";
import { request } from "./client.js";

/** @template Item */
export class Pages {
  /** By key, since an item may slip onto the next page between two reads.
   * @type {Map<string, Item>} */
  #items = new Map();
  /** Undefined until the first page has come. @type {string | null | undefined} */
  #next;

  /**
   * @param {string} query It takes `$after`, and selects `items` and `nextCursor`.
   * @param {(item: Item) => string} keyOf
   * @param {object} [variables]
   */
  constructor(query, keyOf, variables = {}) {
    this.query = query;
    this.keyOf = keyOf;
    this.variables = variables;
  }

  get items() {
    return [...this.#items.values()];
  }

  get isLoaded() {
    return this.#next !== undefined;
  }

  get hasMore() {
    return Boolean(this.#next);
  }

  /** Reads on until something is added, since a page may be empty without being the last. */
  async loadMore() {
    const before = this.#items.size;
    do this.#next = await this.#read(this.#next);
    while (this.#next && this.#items.size === before);
    redraw();
  }

  async loadAll() {
    while (this.#next !== null) await this.loadMore();
  }

  /** Reads the first page again, and keeps the later ones. */
  async refresh() {
    if (!this.isLoaded) return this.loadMore();
    await this.#read(null);
    redraw();
  }

  /** @param {string} key */
  drop(key) {
    this.#items.delete(key);
  }

  /** @param {string | null | undefined} after @returns {Promise<string | null>} */
  async #read(after) {
    const [page] = Object.values(await request(this.query, { ...this.variables, after }));
    for (const item of page.items) this.#items.set(this.keyOf(item), item);
    return page.nextCursor;
  }
}
