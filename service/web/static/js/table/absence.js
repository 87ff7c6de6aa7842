// What the table tells a player whose clock has run out, or who is out of the game.

import { isShared } from "../api/companions.js";
import { RECLAIM_SEAT } from "../api/operations.js";
import { missedIn } from "../home/open-games.js";
import { t } from "../i18n/index.js";
import { button, callout } from "../ui/widgets.js";
import { leave } from "./menu.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/** How many missed moves each viewer has acknowledged. @type {WeakMap<Sitting, number>} */
const acknowledged = new WeakMap();

/** @param {Sitting} sitting */
export function awayNotice(sitting) {
  const { status, mySeat, seats } = sitting.table;
  if (status !== "PLAYING" || mySeat === null) return null;
  if (sitting.seat?.isOut && !isShared(sitting.table))
    return callout(
      t("table.out"),
      button(t("menu.leave"), () => leave(sitting)),
    );
  const { botReason, standInMoves, standInMovesLeft: left } = seats[mySeat];
  if (botReason === "TIMED_OUT" && left !== 0) {
    const reclaim = () => sitting.send(RECLAIM_SEAT);
    return callout(
      t(left === null ? "table.timed_out" : "table.timed_out_rated", { count: left ?? 0 }),
      button(t("table.reclaim"), reclaim, { class: "primary", "data-next": true }),
    );
  }
  if (acknowledged.get(sitting) === standInMoves) return null;
  const agree = button(t("table.understood"), () => acknowledged.set(sitting, standInMoves));
  if (left === 0) return callout(t("table.forfeited"), agree);
  const missed = missedIn(sitting.table);
  return missed && callout(t("table.missed_warning", missed), agree);
}
