// The viewer's finished games, the latest ended first.

import { myTableNews } from "../api/my-tables.js";
import { MY_FINISHED_GAMES } from "../api/operations.js";
import { Pages } from "../api/pages.js";
import { gameName } from "../api/session.js";
import { dateOf, listOf, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { tableRoute } from "../lib/routes.js";
import { notify } from "../ui/notices.js";
import { icon, tag } from "../ui/widgets.js";
import { row } from "./rows.js";

/** A game that is given up before this many moves a seat raises no rating. */
const MOVES_THAT_COUNT = 5;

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
  const { tableId, game, endedAt, standings, table } = finished;
  const mine = standings[finished.standing.seat];
  const delta = mine.ratingChange?.delta;
  const won = mine.verdict === "WON";
  const note = (/** @type {Child} */ text) => h("p.note", null, text);
  const details = [
    note(company(finished)),
    note(h("time", { datetime: endedAt }, dateOf(endedAt))),
    h("span.tag", { class: { won } }, won && icon("crown"), outcome(finished)),
    delta !== undefined &&
      tag(t("games.rating_change", { change: delta < 0 ? delta : `+${delta}` })),
    table?.daily && tag(t("daily.tag")),
    table?.tournamentId && tag(t("tournament.tag")),
    delta === 0 && note(whyUnchanged(mine, standings, table)),
    !table && note(t("games.closed_to_me")),
  ];
  const link = table && h("a.button", { href: tableRoute(tableId) }, t("lists.review"));
  return row(tableId, gameName(game), details, link);
}

/** Partners and opponents, with whoever did not play to the end. @param {FinishedGame} finished */
function company({ standing, standings, seatNames }) {
  const mine = standings[standing.seat];
  const others = standings.filter((each) => each !== mine);
  const namesOf = (/** @type {typeof others} */ seats) =>
    listOf(
      seats.map(({ seat, wasAway, forfeited }) => {
        const absence = wasAway ? t("ending.away") : forfeited && t("seat.gone");
        return absence ? `${seatNames[seat]} (${absence})` : seatNames[seat];
      }),
    );
  const partners = others.filter(({ team }) => team !== null && team === mine.team);
  const opponents = others.filter((each) => !partners.includes(each));
  if (!others.length) return t("games.solo");
  if (!partners.length || !opponents.length) return t("games.against", { names: namesOf(others) });
  return t("games.teams", { partners: namesOf(partners), opponents: namesOf(opponents) });
}

/** @param {FinishedGame} finished */
function outcome({ standing, standings }) {
  const { verdict, wasAway, forfeited, rank, team } = standings[standing.seat];
  const hasPartner = team !== null && standings.filter((each) => each.team === team).length > 1;
  if (verdict === "WON") return t(hasPartner ? "games.team_won" : "games.won");
  if (wasAway) return t("games.away");
  if (forfeited) return t("games.withdrew");
  if (verdict === "DRAWN") return t("games.drawn");
  if (hasPartner) return t("games.team_lost");
  // Where everyone loses, everyone may rank first.
  const seats = standings.length;
  return seats > 2 && rank > 1 ? t("games.place", { rank, seats }) : t("games.lost");
}

/**
 * Why a rated game left a rating as it was.
 * @param {{ forfeited: boolean, wasAway: boolean }} mine
 * @param {{ forfeited: boolean, wasAway: boolean }[]} standings
 * @param {FinishedGame["table"]} table
 */
export function whyUnchanged(mine, standings, table) {
  if (mine.forfeited || mine.wasAway) return t("games.unchanged_gave_up");
  const played = table?.seats.reduce((left, seat) => left - seat.standInMoves, table.moveCount);
  const isShort = (played ?? 0) < MOVES_THAT_COUNT * standings.length;
  const isCutShort = isShort && standings.some(({ forfeited }) => forfeited);
  return t(isCutShort ? "games.unchanged_early" : "games.unchanged");
}
