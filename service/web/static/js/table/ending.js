import { DECLINE_REMATCH, REMATCH } from "../api/operations.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { HOME, go, tableRoute } from "../lib/routes.js";
import { button, homeLink, icon, range } from "../ui/widgets.js";

/** @param {import("./sitting.js").Sitting} sitting @param {string} whyClosed */
export function ending(sitting, whyClosed) {
  const { table } = sitting;
  const { result, mySeat } = table;
  const won = mySeat !== null && result?.winners.includes(mySeat);
  const title = !result ? "closed" : won ? "won" : mySeat === null ? "over" : "lost";
  const mounted = (/** @type {Element} */ panel) => panel.scrollIntoView({ block: "nearest" });
  return h(
    "section.panel.ending",
    { class: { won }, mounted },
    h(
      "div.bunting",
      { "aria-hidden": true },
      range(0, 11).map((i) => h("i", { vars: { i } })),
    ),
    h("h2", null, won && icon("crown"), t(`ending.${title}`)),
    h("p.verdict", null, result?.text ?? whyClosed),
    result &&
      h(
        "ol.standings",
        null,
        result.standings.map((standing) => standingRow(table, standing)),
      ),
    h("div.actions", null, result && rematch(sitting), homeLink()),
  );
}

/** @param {GameTable} table @param {Standing} standing */
function standingRow(table, { seat, rank, score, ratingChange: change }) {
  const rating =
    change &&
    t("ending.rating", {
      rating: change.after,
      change: `${change.delta < 0 ? "" : "+"}${change.delta}`,
    });
  return h(
    "li",
    { class: { me: seat === table.mySeat, winner: table.result?.winners.includes(seat) } },
    h("span.rank", null, rank),
    h("span.who", null, h("bdi", null, table.seats[seat].name), rating && h("small", null, rating)),
    h("strong", null, t("ending.score", { score })),
  );
}

/** @param {import("./sitting.js").Sitting} sitting */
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
