// Alerts about the player's tables. Each is worked out from the table as it now is.

import { client, request } from "../api/client.js";
import { hasLeftHere, isOffer, myTableNews, myTables } from "../api/my-tables.js";
import { TABLE_LEFT } from "../api/operations.js";
import { isKeptByBot, missedIn, offerText, seatInPlay } from "../home/open-games.js";
import { t } from "../i18n/index.js";
import { replacePage } from "../lib/back.js";
import { HOME, currentRoute, isAt, tableRoute } from "../lib/routes.js";
import { setAlert } from "../ui/alerts.js";

/** A longer clock is for a game that is played between other things. */
const PRESSING_SECONDS = 3600;
const PAGES_THAT_LIST_GAMES = ["", "games"];

/** Each table as last seen, and what there was to say of it. Null until the list has been read.
 * @type {Map<string, { table: TableSummary, said: string }> | null} */
let known = null;
/** The games that began while the player was elsewhere, and that they have yet to look at. */
const unvisited = new Set();

export function alertOfTables() {
  myTableNews.addEventListener("changed", review);
  client.on("token", () => (known = null));
  addEventListener("hashchange", () => unvisited.delete(currentRoute().argument));
}

function review() {
  const before = known;
  const isOnShow = !before && PAGES_THAT_LIST_GAMES.includes(currentRoute().name);
  known = new Map();
  for (const [id, table] of myTables) {
    const last = before?.get(id);
    // A tournament seats its players itself, so its table is first seen in play.
    const wasWaiting = last ? last.table.status === "WAITING" : before && table.tournamentId;
    const hasBegun = wasWaiting && table.status === "PLAYING";
    if (hasBegun && !isAt(tableRoute(id))) unvisited.add(id);
    const news = newsOf(table);
    // Whatever has been said, and perhaps dismissed, is not said again.
    const said = news?.text() ?? "";
    known.set(id, { table, said });
    if (said === last?.said || (isOnShow && !news?.isUrgent)) continue;
    setAlert(id, news && { ...news, route: tableRoute(id) });
  }
  for (const [id, { table }] of before ?? []) {
    if (myTables.has(id)) continue;
    setAlert(id, null);
    unvisited.delete(id);
    // If this fails, My games still tells the outcome.
    if (table.mySeat !== null && !isOffer(table)) tellParting(table).catch(() => {});
  }
}

/** @param {TableSummary} table @returns {Alert | null} */
function newsOf(table) {
  if (isOffer(table)) return { text: () => offerText(table), action: "alert.see" };
  const seat = seatInPlay(table);
  if (!seat) return null;
  /** @param {Words} key @returns {Alert} */
  const urgent = (key, values = {}) => ({
    text: () => t(key, { game: table.game.name, ...values }),
    action: "alert.play",
    isUrgent: true,
  });
  const missed = missedIn(table);
  const clock = table.turnSeconds ?? table.timeBank?.seconds ?? Infinity;
  if (seat.forfeited) {
    const isOutOfTime = table.timeBank?.seats[seat.index].secondsLeft === 0;
    if (!isOutOfTime && seat.standInMovesLeft !== 0) return null;
    return {
      ...urgent(isOutOfTime ? "alert.out_of_time" : "alert.forfeited"),
      action: "alert.see",
    };
  }
  if (missed && (table.isMyTurn || seat.missedTurns || seat.bot))
    return urgent("alert.missed", missed);
  if (isKeptByBot(table)) return urgent("alert.bot_has_seat");
  if (table.pause?.since) return null;
  if (table.pause && !table.pause.askedBy.includes(seat.index)) return urgent("alert.pause");
  if (unvisited.has(table.id)) return urgent("alert.started");
  if (table.isMyTurn && clock <= PRESSING_SECONDS) return urgent("alert.clock");
  return null;
}

/** Says why a table has left the player's list, unless they did it or saw it.
 * @param {TableSummary} was */
async function tellParting(was) {
  const { id, mySeat } = was;
  const route = tableRoute(id);
  const isWatched = isAt(route);
  if (hasLeftHere(id) || (isWatched && was.status !== "WAITING")) return;
  /** @type {{ table: TableLeft | null }} */
  const { table } = await request(TABLE_LEFT, { id });
  const own = table?.recentEvents.filter(({ seat }) => seat === mySeat) ?? [];
  const happened = (/** @type {string} */ type) =>
    own.some(({ __typename }) => __typename === type);
  /** @param {Words} key */
  const saying = (key, how = "") => ({ text: () => t(key, { game: was.game.name, how }) });

  // A private table tells an outsider nothing, not even why they are one.
  const isRemoved = table ? own.findLast((event) => "isRemoved" in event)?.isRemoved : true;
  if (isRemoved && was.status === "WAITING" && (table?.mySeat ?? null) === null) {
    setAlert(id, saying(table ? "alert.removed" : "alert.unseated"));
    if (isAt(route)) replacePage(HOME);
  }
  if (isWatched || !table || table.mySeat === null || myTables.has(id)) return;
  if (table.takenBack || table.movedToTableId || happened("PlayerResignedEvent")) return;
  const how = table.result?.text ?? table.recentEvents.findLast((e) => e.abandonReason)?.text;
  const isForfeit =
    happened("SeatForfeitedEvent") || table.seats[table.mySeat].standInMovesLeft === 0;
  const loss = happened("BankRanOutEvent") ? "alert.out_of_time" : isForfeit && "alert.forfeited";
  if (how) setAlert(id, { ...saying(loss || "alert.ended", how), route, action: "alert.see" });
}
