// The coach's suggestions. Choosing one shows it on the cloth, and only "Play it" plays it.

import { request } from "../api/client.js";
import { HINT } from "../api/operations.js";
import { lookOf } from "../games/index.js";
import { percent, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { takeFocus } from "../lib/focus.js";
import { attempt, isRunning } from "../ui/notices.js";
import { button, tag, toolButton } from "../ui/widgets.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

// Where the API calls the best move unsure.
const MOST_SURE_UNCERTAINTY = 0.15;

export class Hints {
  /** The last answer, and the table's last event of play when it was asked for. */
  #answer = { position: "", caution: "", suggestions: /** @type {MoveSuggestion[]} */ ([]) };
  /** Which suggestion is on show, if any. @type {number | null} */
  #shown = null;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
  }

  /** The suggestion that the cloth points at. */
  get chosen() {
    const isCurrent = this.sitting.moves.length && this.#answer.position === this.#position;
    return (isCurrent && this.#answer.suggestions[this.#shown ?? -1]) || null;
  }

  get #position() {
    const lastMove = this.sitting.playback.log.findLast(({ moveNumber }) => moveNumber !== null);
    return `${this.sitting.table.moveCount} ${lastMove?.version}`;
  }

  tool() {
    return toolButton("bulb", t("table.hint"), () => this.#ask(), {
      id: "hint-opener",
      disabled: !this.sitting.moves.length,
      "aria-busy": isRunning("hint"),
    });
  }

  view() {
    const { chosen } = this;
    if (!chosen) return null;
    const { table } = this.sitting;
    const labelOf = (/** @type {GameMove} */ move) =>
      lookOf(table.game.kind).labelOf?.(move, table) ?? move.label;
    const options = this.#answer.suggestions.map(({ move, winChance }, index) =>
      button(
        [h("span.hint-label", null, labelOf(move)), tag(percent(winChance))],
        () => (this.#shown = index),
        { "aria-pressed": index === this.#shown, mounted: index === 0 && takeFocus },
      ),
    );
    const close = () => {
      this.#shown = null;
      document.getElementById("hint-opener")?.focus();
    };
    return h(
      "section.panel.hints",
      {
        "aria-labelledby": "hints-title",
        onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && close(),
      },
      h("h2", { id: "hints-title" }, t("table.hint")),
      h("p.note", null, t("table.hint_help")),
      h("div.hint-list", null, options),
      h(
        "p.hint-reason",
        { "aria-live": "polite" },
        h("strong", null, labelOf(chosen.move)),
        " ",
        chosen.reason,
        " ",
        sureness(chosen, this.#answer.caution),
      ),
      button(t("table.hint_play"), () => this.sitting.play(chosen.move), { class: "primary" }),
      toolButton("close", t("app.close"), close, { class: "bare" }),
    );
  }

  #ask() {
    const { id, moveCount } = this.sitting.table;
    const position = this.#position;
    attempt("hint", async () => {
      if (this.#answer.position !== position) {
        const { hint } = await request(HINT, { id, moveNumber: moveCount + 1 }, { attempts: 2 });
        const { caution, suggestions } = hint.hint;
        this.#answer = { position, caution: caution ?? "", suggestions };
      }
      this.#shown = 0;
      this.sitting.sheet = null;
    });
  }
}

/** How far its chance can be trusted. @param {MoveSuggestion} suggestion @param {string} caution */
function sureness({ winChance, uncertainty }, caution) {
  const [low, high] = [Math.max(0, winChance - uncertainty), Math.min(1, winChance + uncertainty)];
  const range = { low: percent(low), high: percent(high) };
  const isRough = caution || uncertainty > MOST_SURE_UNCERTAINTY;
  const level = !uncertainty ? "exact" : isRough ? "rough" : "fair";
  return h("span.sureness", { class: level, title: caution || null }, t(`hint.${level}`, range));
}
