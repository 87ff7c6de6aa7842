// The slider that goes back through a game that has ended.

import { request } from "../api/http.js";
import { POSITION } from "../api/operations.js";
import { t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { attempt } from "../ui/notices.js";
import { toolButton, withValue } from "../ui/widgets.js";

export class Replay {
  /** Null at the end of the game. @type {{ afterMove: number, state: GameState } | null} */
  position = null;
  /** Where the slider is, which the position follows. @type {number | null} */
  #wanted = null;

  /** @param {TableEvent[]} log */
  cut(log) {
    const last = this.position?.afterMove ?? Infinity;
    const end = log.findIndex(({ moveNumber }) => (moveNumber ?? 0) > last);
    return end < 0 ? log : log.slice(0, end);
  }

  /** @param {GameTable} table */
  view(table) {
    const last = table.moveCount;
    const at = this.#wanted ?? last;
    const seek = (/** @type {number} */ move) => {
      // On a phone the slider stays in sight while the ending pushes the game out of it.
      if (this.#wanted === null)
        document.querySelector(".play")?.scrollIntoView({ block: "nearest" });
      this.#seek(table, Math.max(0, move));
    };
    const place = t("replay.place", { move: at, moves: last });
    const slider = {
      type: "range",
      min: 0,
      max: last,
      value: at,
      oninput: withValue((value) => seek(Number(value))),
    };
    return h(
      "div.panel.replay",
      null,
      toolButton("back", t("replay.back"), () => seek(at - 1), { class: "bare" }),
      h("input", { ...slider, "aria-label": t("replay.title"), "aria-valuetext": place }),
      toolButton("forward", t("replay.forward"), () => seek(at + 1), { class: "bare" }),
      h("span.note", null, place),
    );
  }

  /**
   * One request at a time, however fast the slider moves.
   * @param {GameTable} table
   * @param {number} move
   */
  #seek({ id, moveCount, status }, move) {
    this.#wanted = move < moveCount ? move : null;
    if (this.#wanted === null) this.position = null;
    attempt(`replay ${id}`, async () => {
      while (this.#wanted !== null && this.#wanted !== this.position?.afterMove) {
        const afterMove = this.#wanted;
        const { position } = await request(POSITION, {
          id,
          afterMove,
          reveal: status === "FINISHED",
        });
        if (this.#wanted !== null) this.position = { afterMove, state: position.position.state };
        redraw();
      }
    });
  }
}
