// Who won and with what, and where to go from there.

import { DECLINE_REMATCH, REMATCH } from "../api/operations.js";
import { sharedVerdict } from "../device/curtain.js";
import { lookOf } from "../games/index.js";
import { whyUnchanged } from "../home/finished-games.js";
import { t } from "../i18n/index.js";
import { isGuided, markAsKnown } from "../learn/courses.js";
import { h } from "../lib/dom.js";
import { HOME, go, tableRoute } from "../lib/routes.js";
import { onward } from "../tournament/parts.js";
import { button, homeLink, icon, range } from "../ui/widgets.js";
import { teamMark } from "./seats.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/** @param {Sitting} sitting @param {string} whyClosed */
export function ending(sitting, whyClosed) {
  const { table } = sitting;
  const { result, mySeat } = table;
  const won = mySeat !== null && result?.winners.includes(mySeat);
  const unwon = result?.isDraw ? "drawn" : mySeat === null ? "over" : "lost";
  const title = !result ? "closed" : won ? "won" : unwon;
  const mine = result?.standings.find(({ seat }) => seat === mySeat);
  const mounted = () => result && sitting.seat && markAsKnown(table.game.kind);
  return h(
    "section.panel.ending",
    { class: { won }, mounted },
    h(
      "div.bunting",
      { "aria-hidden": true },
      range(0, 15).map((i) => h("i", { vars: { i } })),
    ),
    h("h2", null, won && icon("crown"), sharedVerdict(table) ?? t(`ending.${title}`)),
    h("p.verdict", null, result ? (result.story ?? result.text) : whyClosed),
    result &&
      h(
        "ol.standings",
        null,
        result.standings.map((standing) => standingRow(table, standing)),
      ),
    mine?.ratingChange?.delta === 0 &&
      h("p.note", null, whyUnchanged(mine, result?.standings ?? [], table)),
    sitting.daily.summary(table),
    result && isGuided(table) && h("p.note", null, t("guide.done")),
    h(
      "div.actions",
      null,
      table.tournamentId ? onward(table.tournamentId, table.id) : result && rematch(sitting),
      sitting.daily.shareButton(table),
      result &&
        !table.daily?.isSealed &&
        button(t("review.title"), () => sitting.review.open(), { id: "review-opener" }),
      // "No, thanks" leads home too.
      table.myRematch !== "INVITED" && homeLink(),
    ),
  );
}

/** @param {GameTable} table @param {Standing} standing */
function standingRow(table, standing) {
  const { seat, rank, score, forfeited, wasAway, ratingChange: change } = standing;
  const { name } = table.seats[seat];
  const rating =
    change &&
    t("ending.rating", {
      rating: change.after,
      change: `${change.delta < 0 ? "" : "+"}${change.delta}`,
    });
  const absence = wasAway ? t("ending.away") : forfeited && t("seat.gone");
  const remarks = [absence, rating].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: { me: seat === table.mySeat, winner: table.result?.winners.includes(seat) } },
    h("span.rank", null, rank),
    teamMark(table, table.seats[seat]),
    h("span.who", null, h("bdi", { title: name }, name), remarks && h("small", null, remarks)),
    lookOf(table.game.kind).achieved?.(table.state, standing) ??
      h("strong", null, t("ending.score", { score })),
  );
}

/** @param {Sitting} sitting */
function rematch(sitting) {
  const { mySeat, isHost, visibility, rematchTableId, myRematch } = sitting.table;
  const link = (/** @type {string} */ label, props = {}) =>
    h("a.button", { href: tableRoute(rematchTableId ?? ""), ...props }, label);
  const primary = { class: "primary", "data-next": true };
  const ask = () => sitting.depart(REMATCH, {}, ({ id }) => go(tableRoute(id)));
  const decline = () => sitting.depart(DECLINE_REMATCH, {}, () => go(HOME));
  switch (myRematch) {
    case null:
      return (mySeat !== null || isHost) && button(t("ending.rematch"), ask, primary);
    case "INVITED":
      return [button(t("ending.join_rematch"), ask, primary), button(t("ending.decline"), decline)];
    case "SEATED":
      return link(t("ending.open_rematch"), primary);
    default:
      return visibility !== "PRIVATE" && link(t("ending.watch_rematch"));
  }
}
