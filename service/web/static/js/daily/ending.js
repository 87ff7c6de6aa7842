// What a try at the daily deal adds to its ending.

import { dateOf, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { followDeal, shareButton, trySummary } from "./deal.js";

/** Follows the score once a table is a try that has ended. */
export class DailyEnding {
  /** @type {ReturnType<typeof followDeal> | null} */
  #followed = null;

  /** @param {GameTable} table */
  summary(table) {
    const deal = this.#deal(table);
    const time = table.daily?.isSealed && dateOf(table.daily.revealsAt);
    return [
      deal && h("div.daily-result", { "aria-live": "polite" }, trySummary(deal)),
      time && h("p.note", null, t("daily.sealed", { time })),
    ];
  }

  /** @param {GameTable} table */
  shareButton(table) {
    const deal = this.#deal(table);
    return deal && shareButton(deal);
  }

  close() {
    this.#followed?.close();
  }

  /** @param {GameTable} table */
  #deal({ id, daily, game, mySeat }) {
    if (daily && mySeat !== null) this.#followed ??= followDeal(game.kind, daily.day);
    const deal = this.#followed?.deal;
    return deal?.myTry?.tableId === id ? deal : null;
  }
}
