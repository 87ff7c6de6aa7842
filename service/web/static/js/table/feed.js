// The library's live table, read as whoever holds the device.

import { clientOf, seatLentAt } from "../api/client.js";
import { companionOf } from "../api/companions.js";
import { LIVE_TABLE } from "../api/fields.js";
import { mutate, session } from "../api/session.js";
import { language, t } from "../i18n/index.js";

/**
 * @typedef {object} Listener
 * @property {(whole: TableUpdate) => void} loaded The table with its whole log.
 * @property {(update: TableUpdate) => void} updated
 * @property {(log: TableEvent[]) => void} reworded The whole log, with the names as they are now.
 * @property {(error: Error | null) => void} lost Null if there is no such table for this viewer.
 */

export class Feed {
  /** Set where several people share the device. @type {LentSeat | null} */
  #seat;
  #language = language;

  /** @param {string} id @param {Listener} listener */
  constructor(id, listener) {
    this.#seat = seatLentAt(id);
    // To resume, and not to load afresh, shows them what the others have done meanwhile.
    const lastSeen = this.#seat?.lastSeen;
    const resume = lastSeen?.language === language ? lastSeen : undefined;
    /** @type {import("../../client/index.js").LiveTable<GameTable, TableEvent>} */
    this.live = clientOf(this.#seat?.token).table(id, { ...LIVE_TABLE, resume });
    this.live.on("loaded", (whole) => listener.loaded(this.#inTheRoom(whole)));
    this.live.on("updated", (update) => listener.updated(this.#inTheRoom(update)));
    this.live.on("reworded", listener.reworded);
    this.live.subscribe(({ error }) => {
      if (error?.code === "UNAUTHENTICATED") listener.lost(new Error(t("app.signed_out")));
      else if (error) listener.lost(error.code === "NOT_FOUND" ? null : error);
    });
  }

  close() {
    const { table, events } = this.live.getSnapshot();
    this.live.close();
    if (this.#seat && table) this.#seat.lastSeen = { table, events, language: this.#language };
  }

  /** By the server's clock. @param {string} deadline */
  secondsUntil(deadline) {
    return this.live.secondsLeft(deadline) ?? 0;
  }

  /** Changes the table, and ends once that shows. @param {string} mutation @param {object} [input] */
  async send(mutation, input) {
    const { table } = await mutate(
      mutation,
      { tableId: this.live.id, ...input },
      this.#seat?.token,
    );
    if (table) await this.live.reach(table.version);
  }

  /** Only the holder follows a shared table, but the others are there too.
   * @param {TableUpdate} update @returns {TableUpdate} */
  #inTheRoom({ table, events }) {
    if (!this.#seat) return { table, events };
    const seats = table.seats.map((seat) => {
      const isHere = seat.player?.id === session.me?.id || Boolean(companionOf(seat.player));
      return { ...seat, online: seat.online || isHere };
    });
    return { table: { ...table, seats }, events };
  }
}
