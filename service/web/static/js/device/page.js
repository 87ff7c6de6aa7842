// A table at which several people share this device. Only whoever holds it has a page, which is
// read with their token alone, so the server keeps the others' secrets out of it.

import { companionOf, companions, isShared } from "../api/companions.js";
import { client, lendSeat } from "../api/client.js";
import { TURN_UPDATES } from "../api/operations.js";
import { session } from "../api/session.js";
import { t } from "../i18n/index.js";
import { redraw } from "../lib/dom.js";
import { sleep } from "../lib/motion.js";
import { isDeciding } from "../table/seats.js";
import { closeDialog } from "../ui/dialog.js";
import { attempt, notify } from "../ui/notices.js";
import { loading } from "../ui/widgets.js";
import { curtain, passButton } from "./curtain.js";
import { seatCompanions } from "./seating.js";

// A second tap on "Pass", or a held key, must not open the next person's hand.
const SETTLE_MS = 600;

/** The shared table that is on show. @type {SharedTable | null} */
let current = null;

/** @param {string} id @param {(id: string) => Page} tablePage @returns {Page} */
export const deviceTablePage = (id, tablePage) =>
  companions().length ? new SharedTable(id, tablePage) : tablePage(id);

/** The button that ends the holder's look at the table, once someone else must decide.
 * @param {import("../table/sitting.js").Sitting} sitting */
export function handover({ table, playback }) {
  const shared = current;
  const next = shared?.nextHolder;
  const isDue = next && next.index !== table.mySeat && !table.isMyTurn && isDeciding(table, next);
  return isDue && playback.caughtUp && passButton(() => shared.hide());
}

class SharedTable {
  /** What everyone may know. @type {TableTurn | null} */
  #table = null;
  /** Null behind the curtain. @type {Page | null} */
  #page = null;
  /** @type {Map<number, LentSeat>} */
  #seats = new Map();
  #lastHolder = -1;
  #isHeld = false;
  #isSettling = false;
  #open;
  #stop;

  /** @param {string} id @param {(id: string) => Page} tablePage */
  constructor(id, tablePage) {
    this.id = id;
    this.#open = () => tablePage(id);
    this.#stop = client.subscribe(
      TURN_UPDATES,
      { id },
      {
        next: ({ tableUpdates }) => this.#follow(tableUpdates.table),
        failed: () => this.#showAsUsual(),
      },
    );
    current = this;
  }

  /** The next seat round the table that must decide, of those whose players are at this device. */
  get nextHolder() {
    const table = this.#table;
    const due = table?.seats.filter((s) => isDeciding(table, s) && !s.bot && this.#tokenOf(s));
    return due?.find(({ index }) => index > this.#lastHolder) ?? due?.[0] ?? null;
  }

  view() {
    if (this.#page) return this.#page.view();
    if (this.#table?.status !== "PLAYING") return loading();
    const next = this.nextHolder;
    return curtain(this.#table, next, next && !this.#isSettling ? () => this.#reveal(next) : null);
  }

  title() {
    const next = this.nextHolder;
    return this.#page?.title?.() ?? (next ? t("device.pass_to", { name: next.name }) : "");
  }

  close() {
    this.#stop();
    this.#shut();
    current = null;
  }

  async hide() {
    this.#shut();
    this.#isSettling = true;
    closeDialog();
    notify("");
    await sleep(SETTLE_MS);
    this.#isSettling = false;
    redraw();
  }

  /** @param {TableTurn} table */
  #follow(table) {
    if (!isShared(table) && !this.#isHeld) return this.#showAsUsual();
    this.#table = table;
    const awaited = table.seats.flatMap((seat) => companionOf(seat.awaited) ?? []);
    if (table.status === "WAITING" && awaited.length) {
      // A rematch keeps everyone's seat, and they are all here.
      attempt(`seat ${this.id}`, () =>
        seatCompanions(table.inviteCode, awaited).catch((error) => {
          this.#page ??= current === this ? this.#open() : null;
          throw error;
        }),
      );
    } else if (table.status !== "PLAYING") this.#page ??= this.#open();
    else if (!this.#isHeld) this.#shut();
    redraw();
  }

  #showAsUsual() {
    this.#stop();
    this.#table = null;
    this.#page ??= this.#open();
    redraw();
  }

  /** @param {TableTurn["seats"][number]} seat */
  #reveal(seat) {
    const lent = this.#seats.get(seat.index) ?? { tableId: this.id, token: this.#tokenOf(seat) };
    this.#seats.set(seat.index, lent);
    lendSeat(lent);
    this.#lastHolder = seat.index;
    this.#isHeld = true;
    this.#page = this.#open();
  }

  #shut() {
    this.#page?.close?.();
    this.#page = null;
    this.#isHeld = false;
    lendSeat(null);
  }

  /** @param {Pick<Seat, "player">} seat */
  #tokenOf({ player }) {
    return player?.id === session.me?.id ? client.token : (companionOf(player)?.token ?? null);
  }
}
