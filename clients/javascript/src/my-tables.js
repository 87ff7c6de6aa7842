/** @import { Client } from "./client.js" */
/** @import { GameTableFieldsFragment } from "./generated/types.js" */
/** @import { Document, ListedCore, MyTablesSnapshot } from "./types.js" */

import { selectionOf } from "./documents.js";
import { ApiError, hasCode } from "./errors.js";
import { Live } from "./live.js";
import { sleep } from "./waiting.js";

const REREAD_MS = 10_000;
const CORE = "id status mySeat isHost isInvited myRematch";

/** @param {ListedCore} table */
const isOffer = ({ isInvited, myRematch }) => isInvited || myRematch === "INVITED";

/** @param {ListedCore} table */
const isListed = (table) =>
  isOffer(table) ||
  (["WAITING", "PLAYING"].includes(table.status) && (table.mySeat !== null || table.isHost));

/**
 * @template T
 * @typedef {object} MyTablesEvents
 * @property {T & ListedCore} offered An invitation or a rematch. Each offer comes once.
 * @property {string} left The id of a table that has ended, or that the player is no longer at.
 */

/**
 * The player's open tables, invitations and offers of a rematch, kept current.
 * @template [T=GameTableFieldsFragment]
 * @extends {Live<MyTablesSnapshot<T>, MyTablesEvents<T>>}
 */
export class MyTables extends Live {
  /** @type {Map<string, T & ListedCore>} */
  #tables = new Map();
  /** The tables that the stream has sent since it last started, which no read may overrule. */
  #streamed = new Set();
  #reading = new AbortController();
  #unsubscribe = () => {};
  #stopListening;
  #client;
  #updates;
  #page;

  /** Use `Client.myTables`. @param {Client} client @param {Document<T>} fields */
  constructor(client, fields) {
    super({ tables: null, connection: "connecting", error: null });
    const { selection, definitions } = selectionOf(fields);
    this.#client = client;
    this.#updates = `subscription MyTableUpdates {
      myTableUpdates { table { ${CORE} ${selection} } }
    } ${definitions}`;
    this.#page = `query MyTables($statuses: [TableStatus!], $after: String) {
      myTables(filter: { statuses: $statuses }, after: $after) {
        nextCursor tables { ${CORE} ${selection} }
      }
    } ${definitions}`;
    this.#follow();
    this.#stopListening = [
      client.on("closed", () => this.close()),
      client.on("player", (token) => this.#changePlayer(token)),
    ];
  }

  close() {
    this.#end(null);
  }

  #follow() {
    const start = () => {
      this.#streamed.clear();
      this.#reconcile();
      return {};
    };
    this.#unsubscribe = this.#client.subscribe(this.#updates, start, {
      next: ({ myTableUpdates: { table } }) => {
        this.#streamed.add(table.id);
        this.#put(table.id, table);
        this.change({ tables: [...this.#tables.values()] });
      },
      interrupted: () => {
        this.#reading.abort();
        this.change({ connection: "reconnecting" });
      },
      failed: (error) => (error.code === "VERSION_AHEAD" ? this.#follow() : this.#end(error)),
    });
  }

  /** Reads the list, since a stream that starts says nothing of what ended or was offered before. */
  async #reconcile() {
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    try {
      const [open, finished] = await Promise.all([
        this.#read(["WAITING", "PLAYING"], Infinity, signal),
        this.#read(["FINISHED"], 1, signal),
      ]);
      if (signal.aborted) return;
      const found = new Map([...open, ...finished].map((table) => [table.id, table]));
      for (const id of new Set([...this.#tables.keys(), ...found.keys()])) {
        if (!this.#streamed.has(id)) this.#put(id, found.get(id));
      }
      this.change({ tables: [...this.#tables.values()], connection: "live" });
    } catch (error) {
      if (signal.aborted) return;
      if (hasCode(error, "TOO_COMPLEX", "BAD_REQUEST"))
        return this.#end(/** @type {any} */ (error));
      // The stream itself deals with a refused token, and any other fault may pass.
      await sleep(REREAD_MS, signal).then(
        () => this.#reconcile(),
        () => {},
      );
    }
  }

  /** @param {string[]} statuses @param {number} pages @param {AbortSignal} signal */
  async #read(statuses, pages, signal) {
    /** @type {(T & ListedCore)[]} */
    const tables = [];
    let after = null;
    do {
      /** @type {any} */
      const { myTables } = await this.#client.request(this.#page, { statuses, after }, { signal });
      tables.push(...myTables.tables);
      after = myTables.nextCursor;
    } while (after && --pages);
    return tables;
  }

  /** @param {string} id @param {(T & ListedCore) | undefined} table */
  #put(id, table) {
    const before = this.#tables.get(id);
    if (table && isListed(table)) this.#tables.set(id, table);
    else this.#tables.delete(id);
    const wasOpen = before && before.status !== "FINISHED";
    if (wasOpen && (!this.#tables.has(id) || table?.status === "FINISHED")) this.emit("left", id);
    if (table && isOffer(table) && !(before && isOffer(before))) this.emit("offered", table);
  }

  /** @param {string | null} token */
  #changePlayer(token) {
    this.#reading.abort();
    this.#tables.clear();
    this.change({ tables: null, connection: "connecting" });
    if (!token) this.#end(new ApiError("UNAUTHENTICATED", "The player is no longer signed in."));
  }

  /** @param {ApiError | null} error */
  #end(error) {
    this.#unsubscribe();
    this.#reading.abort();
    for (const stop of this.#stopListening) stop();
    this.change({ connection: "closed", error });
  }
}
