// The slider that goes back through a game that has ended.

import { request } from "../api/client.js";
import { POSITION } from "../api/operations.js";
import { t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { attempt } from "../ui/notices.js";
import { toolButton, withValue } from "../ui/widgets.js";
import { tryAgain } from "./practice.js";

export class Replay {
  /** Null at the end of the game. @type {{ afterMove: number, state: GameState } | null} */
  position = null;
  /** Where the slider is, which the position follows. @type {number | null} */
  #wanted = null;

  /** @param {import("./sitting.js").Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
  }

  /** @param {TableEvent[]} log */
  cut(log) {
    const last = this.position?.afterMove ?? Infinity;
    const end = log.findIndex(({ moveNumber }) => (moveNumber ?? 0) > last);
    return end < 0 ? log : log.slice(0, end);
  }

  /** The table as it was at the position on show, when nobody had won yet. */
  get table() {
    const { table } = this.sitting;
    if (!this.position) return table;
    const toAct = this.#moverAfter(this.position.afterMove);
    return { ...table, result: null, toAct, deciding: toAct === null ? [] : [{ seat: toAct }] };
  }

  get #showsSecrets() {
    const { status, daily } = this.sitting.table;
    return status === "FINISHED" && !daily?.isSealed;
  }

  view() {
    const { moveCount: last, mySeat } = this.sitting.table;
    const at = this.#wanted ?? last;
    const place = t("replay.place", { move: at, moves: last });
    const seek = (/** @type {number} */ move) => {
      // The ending would hide the position.
      if (this.sitting.sheet !== "log") this.sitting.sheet = null;
      this.seek(move);
    };
    const slider = {
      type: "range",
      min: 0,
      max: last,
      value: at,
      oninput: withValue((value) => seek(Number(value))),
    };
    const retry = () => tryAgain(this.sitting, at, mySeat ?? this.#moverAfter(at) ?? 0);
    return h(
      "div.panel.replay",
      null,
      toolButton("back", t("replay.back"), () => seek(at - 1), { class: "bare" }),
      h("input", { ...slider, "aria-label": t("replay.title"), "aria-valuetext": place }),
      toolButton("forward", t("replay.forward"), () => seek(at + 1), { class: "bare" }),
      h("span.note", { "aria-hidden": true }, `${at}/${last}`),
      this.#showsSecrets &&
        toolButton("undo", t("practice.try_again"), retry, { disabled: at === last }),
    );
  }

  /** Shows the position after a move, by one request at a time. @param {number} move */
  seek(move) {
    const { id, moveCount } = this.sitting.table;
    this.#wanted = move < moveCount ? Math.max(0, move) : null;
    if (this.#wanted === null) this.position = null;
    attempt(`replay ${id}`, async () => {
      while (this.#wanted !== null && this.#wanted !== this.position?.afterMove) {
        const afterMove = this.#wanted;
        const { position } = await request(POSITION, {
          id,
          afterMove,
          reveal: this.#showsSecrets,
        });
        if (this.#wanted !== null) this.position = { afterMove, state: position.position.state };
        redraw();
      }
    });
  }

  /** @param {number} move */
  #moverAfter(move) {
    const next = this.sitting.playback.log.find(
      ({ __typename, moveNumber }) => __typename === "MovePlayedEvent" && moveNumber === move + 1,
    );
    return next?.seat ?? null;
  }
}
