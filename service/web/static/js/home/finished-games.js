// The viewer's finished games, the latest ended first.

import { myTableNews } from "../api/my-tables.js";
import { MY_FINISHED_GAMES } from "../api/operations.js";
import { Pages } from "../api/pages.js";
import { session } from "../api/session.js";
import { dateOf, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { tableRoute } from "../lib/routes.js";
import { notify } from "../ui/notices.js";
import { icon, tag } from "../ui/widgets.js";
import { otherPlayers, row } from "./rows.js";

/**
 * Calls `read` now, and again whenever one of the viewer's games ends.
 * @param {() => Promise<unknown>} read
 * @returns {() => void} Stops it.
 */
export function readAfterEachGame(read) {
  /** @type {Promise<unknown>} */
  let reading = Promise.resolve();
  // One after another, so that an older answer never replaces a newer one.
  const again = () => (reading = reading.then(read).catch((error) => notify(error.message)));
  myTableNews.addEventListener("ended", again);
  again();
  return () => myTableNews.removeEventListener("ended", again);
}

/** @param {number} first How many to a page. @param {string | null} [game] */
export function finishedGames(first, game = null) {
  /** @type {Pages<FinishedGame>} */
  const pages = new Pages(MY_FINISHED_GAMES, ({ tableId }) => tableId, { first, game });
  return {
    pages,
    latestFirst: () => pages.items.sort((a, b) => Date.parse(b.endedAt) - Date.parse(a.endedAt)),
    close: readAfterEachGame(() => pages.refresh()),
  };
}

/** @param {FinishedGame} finished */
export function finishedGameRow(finished) {
  const { tableId, game, endedAt, standing, table } = finished;
  const name = session.games.find(({ kind }) => kind === game)?.name ?? game;
  const delta = standing.ratingChange?.delta;
  const details = [
    table && otherPlayers(table),
    h("p.note", null, h("time", { datetime: endedAt }, dateOf(endedAt))),
    h(
      "span.tag",
      { class: { won: finished.won } },
      finished.won && icon("crown"),
      outcome(finished),
    ),
    delta !== undefined &&
      tag(t("games.rating_change", { change: delta < 0 ? delta : `+${delta}` })),
  ];
  const link = table && h("a.button", { href: tableRoute(tableId) }, t("lists.review"));
  return row(tableId, name, details, link);
}

/** @param {FinishedGame} finished */
function outcome({ won, forfeited, standing: { rank, verdict, wasAway }, table }) {
  if (won) return t("games.won");
  if (verdict === "DRAWN") return t("games.drawn");
  if (wasAway) return t("games.away");
  if (forfeited) return t("games.withdrew");
  const seats = table?.seats.length ?? 0;
  return seats > 2 ? t("games.place", { rank, seats }) : t("games.lost");
}
