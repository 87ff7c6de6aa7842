/** @import { Client } from "./client.js" */
/** @import { TableEventFieldsFragment } from "./generated/types.js" */
/** @import { CallOptions, EventCore, Move, Table, TableCore } from "./types.js" */
/** @import { TableOptions, TableSnapshot, TableUpdate } from "./types.js" */

import { ApiError, hasCode, unlessRefused } from "./errors.js";
import { Live } from "./live.js";
import { PLAY_MOVE, tableDocuments } from "./table-documents.js";
import { cancellable } from "./waiting.js";

/** How long a change may lag its mutation's reply before it is asked for. */
const PUSH_PATIENCE_MS = 700;

/**
 * @typedef {object} Transports
 * @property {(query: string, variables: object) => Promise<any>} ask Tries the open socket.
 * @property {(query: string, variables: object,
 *   how: CallOptions & { beforeRetry: () => Promise<void> }) => Promise<any>} send
 */

/**
 * @template T, E
 * @typedef {object} TableEvents
 * @property {TableUpdate<T, E>} loaded The table with its whole log. It comes again, and replaces
 *   all that went before, if the player changes or the service's storage has lost events.
 * @property {TableUpdate<T, E>} updated The table, with the events that are new.
 * @property {E & EventCore} event Each event of the log, once and in order after each `loaded`.
 * @property {(E & EventCore)[]} reworded The whole log, after a name has been changed or erased.
 */

/** The variables that ask for what follows an event. @param {EventCore} [event] */
const following = (event) => ({ after: event?.version ?? 0, at: event?.at });

/**
 * Whether a table still waits for the viewer's move of this number. Seats that choose at once share
 * a number, which does not rise until the last of them has chosen.
 * @param {TableCore | null} table @param {number} moveNumber
 */
const awaits = (table, moveNumber) => table?.isMyTurn && table.moveCount + 1 === moveNumber;

/**
 * One table, kept current. Whatever the source, it never goes backwards and no event comes twice.
 * @template [T=Table]
 * @template [E=TableEventFieldsFragment]
 * @extends {Live<TableSnapshot<T, E>, TableEvents<T, E>>}
 */
export class LiveTable extends Live {
  #client;
  #transports;
  #documents;
  #stopListening;
  #unsubscribe = () => {};
  /** Aborts all that rests on the history that is held, when that is given up. */
  #history = new AbortController();
  #isLoading = false;
  #clockOffset = 0;
  /** @type {{ notation: string, moveNumber: number, done: Promise<void> } | null} */
  #playing = null;

  /**
   * Use `Client.table`.
   * @param {Client} client
   * @param {string} id
   * @param {TableOptions<T, E>} options
   * @param {Transports} transports
   */
  constructor(client, id, options, transports) {
    super({ table: null, events: [], pending: null, connection: "connecting", error: null });
    this.id = id;
    this.#client = client;
    this.#transports = transports;
    this.#documents = tableDocuments(options);
    this.#stopListening = [
      client.on("closed", () => this.close()),
      client.on("player", (token) => this.#changePlayer(token)),
    ];
    this.#load(options.resume);
  }

  close() {
    this.#end(null);
  }

  /**
   * Returns the whole seconds until a time on the service's clock, by default the turn's deadline.
   * @param {string | null} [deadline]
   */
  secondsLeft(deadline = this.getSnapshot().table?.turnDeadline) {
    if (!deadline) return null;
    return Math.max(0, Math.ceil((Date.parse(deadline) - Date.now() - this.#clockOffset) / 1000));
  }

  /**
   * Plays a move from the position on show, through any outage, and resolves once the table shows
   * it. Until then it is `pending`, and playing it again does nothing more.
   * @param {Move | string} move A legal move, or its notation.
   * @param {{ signal?: AbortSignal }} [options]
   * @returns {Promise<void>}
   */
  async play(move, { signal } = {}) {
    const pending = typeof move === "string" ? { notation: move } : move;
    const { notation } = pending;
    const { table } = this.getSnapshot();
    if (!table || this.#isLoading || this.isClosed) {
      throw new ApiError("WRONG_STATUS", "The table is not loaded.");
    }
    if (this.#playing?.notation === notation) return this.#playing.done;
    if (this.#playing) throw new ApiError("STALE_MOVE", "Another move is still pending.");
    const moveNumber = table.moveCount + 1;
    const input = { tableId: this.id, move: notation, moveNumber };
    const done = cancellable([signal, this.#history.signal], (both) => this.#deliver(input, both));
    const playing = (this.#playing = { notation, moveNumber, done });
    this.change({ pending });
    try {
      await done;
    } finally {
      if (this.#playing === playing) {
        this.#playing = null;
        this.change({ pending: null });
      }
    }
  }

  /**
   * Resolves once the table shows a version that a mutation's reply named.
   * @param {number} version
   */
  reach(version) {
    return this.#show(() => this.#hasReached(version));
  }

  /** @param {number} version */
  #hasReached(version) {
    return following(this.#lastEvent).after >= version;
  }

  /** Waits briefly for the subscription to bring a change, and then asks for it.
   * @param {() => boolean} isShown */
  async #show(isShown) {
    if (isShown() || this.isClosed) return;
    const patience = this.getSnapshot().connection === "live" ? PUSH_PATIENCE_MS : 0;
    await new Promise((resolve) => {
      const finish = () => resolve([clearTimeout(timer), stop()]);
      const timer = setTimeout(finish, patience);
      const stop = this.subscribe(() => (isShown() || this.isClosed) && finish());
    });
    if (!isShown()) await this.#catchUp();
  }

  get #lastEvent() {
    return this.getSnapshot().events.at(-1);
  }

  /** @param {{ moveNumber: number }} input @param {AbortSignal} signal */
  async #deliver(input, signal) {
    let reply = await this.#transports.ask(PLAY_MOVE, { input });
    if (!reply) {
      // A restore may have given the move's number to a position that the player never saw.
      const beforeRetry = () => this.#catchUp();
      await beforeRetry();
      reply = await this.#transports.send(PLAY_MOVE, { input }, { signal, beforeRetry });
    }
    const { table } = unlessRefused(reply).playMove;
    await this.#show(
      () =>
        this.#hasReached(table?.version ?? 0) &&
        !awaits(this.getSnapshot().table, input.moveNumber),
    );
  }

  /** Reads what the subscription has not brought, and so checks that the history still stands. */
  async #catchUp() {
    if (this.#isLoading || this.isClosed) return;
    const { signal } = this.#history;
    try {
      const update = await this.#read(this.#lastEvent, signal);
      if (!signal.aborted) this.#receive(update);
    } catch (error) {
      if (signal.aborted) return;
      if (!hasCode(error, "VERSION_AHEAD", "NOT_FOUND")) throw error;
      this.#fail(error);
    }
  }

  /** @param {TableUpdate<T, E>} [held] */
  async #load(held) {
    const { signal } = this.#history;
    this.#isLoading = true;
    try {
      const whole = await (held ?? this.#read(undefined, signal));
      if (signal.aborted) return;
      this.#isLoading = false;
      if (!held) this.#setClock(whole.table);
      this.#unsubscribe = this.#client.subscribe(
        this.#documents.updates,
        () => ({ id: this.id, ...following(this.#lastEvent) }),
        {
          next: ({ tableUpdates }) => this.#receive(tableUpdates, "live"),
          interrupted: () => this.change({ connection: "reconnecting" }),
          failed: (error) => this.#fail(error),
        },
      );
      this.change({ table: whole.table, events: whole.events });
      this.#announce("loaded", whole, held ? [] : whole.events);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /**
   * Reads the table, and all of its log after an event.
   * @param {EventCore | undefined} after @param {AbortSignal} signal
   * @returns {Promise<TableUpdate<T, E>>}
   */
  async #read(after, signal) {
    const events = [];
    for (;;) {
      const variables = { id: this.id, ...following(events.at(-1) ?? after) };
      /** @type {any} */
      const data = await this.#client.request(this.#documents.read, variables, { signal });
      if (!data.table) throw new ApiError("NOT_FOUND", "There is no such table.");
      const { events: page, ...table } = data.table;
      events.push(...page);
      if (!page.length || page.at(-1).version >= table.version) return { table, events };
    }
  }

  /** @param {TableUpdate<T, E>} update @param {"live"} [connection] */
  #receive(update, connection) {
    const held = this.getSnapshot();
    if (!held.table) return;
    const isNewer = update.table.version >= held.table.version;
    const table = isNewer ? { ...held.table, ...update.table } : held.table;
    if (isNewer) this.#setClock(table);
    const { after } = following(this.#lastEvent);
    const events = update.events.filter(({ version }) => version > after);
    // The next move may be due before the reply to the last has come.
    if (this.#playing && !awaits(table, this.#playing.moveNumber)) this.#playing = null;
    this.change({
      table,
      events: events.length ? [...held.events, ...events] : held.events,
      pending: this.#playing && held.pending,
      connection: connection ?? held.connection,
    });
    this.#announce("updated", { table, events }, events);
    if (events.some(({ __typename, text }) => __typename === "PlayerChangedEvent" && text)) {
      this.#reword();
    }
  }

  /** @param {"loaded" | "updated"} name @param {TableUpdate<T, E>} update
   * @param {(E & EventCore)[]} events */
  #announce(name, update, events) {
    this.emit(name, { table: update.table, events: [...update.events] });
    for (const event of events) this.emit("event", event);
  }

  /** Reads the log again, since the texts that are held still have a player's old name. */
  async #reword() {
    const { signal } = this.#history;
    const whole = await this.#read(undefined, signal).catch(() => null);
    if (!whole || signal.aborted) return;
    const events = this.getSnapshot().events.map((event, index) =>
      whole.events[index]?.at === event.at ? whole.events[index] : event,
    );
    this.change({ events });
    this.emit("reworded", events);
  }

  /** @param {TableCore} table */
  #setClock({ serverTime }) {
    this.#clockOffset = Date.parse(serverTime) - Date.now();
  }

  /** Drops what the last player saw. @param {string | null} token */
  #changePlayer(token) {
    const error = new ApiError("UNAUTHENTICATED", "The player is no longer signed in.");
    this.#forget(error);
    this.change({ table: null, events: [], pending: null, connection: "connecting" });
    if (token) this.#load();
    else this.#end(error);
  }

  /** @param {unknown} cause */
  #fail(cause) {
    const error =
      cause instanceof ApiError ? cause : new ApiError("UNAUTHENTICATED", String(cause), { cause });
    if (error.code !== "VERSION_AHEAD") return this.#end(error);
    this.#forget(error);
    this.change({ pending: null, connection: "reconnecting" });
    if (!this.isClosed) this.#load();
  }

  /** Stops all that rests on the history that is held. @param {ApiError} [reason] */
  #forget(reason) {
    this.#unsubscribe();
    this.#history.abort(reason);
    this.#history = new AbortController();
    this.#isLoading = true;
    this.#playing = null;
  }

  /** @param {ApiError | null} error */
  #end(error) {
    this.#forget(error ?? undefined);
    for (const stop of this.#stopListening) stop();
    this.change({ pending: null, connection: "closed", error });
  }
}
