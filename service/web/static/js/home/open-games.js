// The viewer's games that are not over, with whatever waits for them first.

import { isShared } from "../api/companions.js";
import { isOffer, myTables } from "../api/my-tables.js";
import { DECLINE_INVITATION } from "../api/operations.js";
import { mutate } from "../api/session.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { tableRoute } from "../lib/routes.js";
import { attempt } from "../ui/notices.js";
import { button, nameWithMark, tag, termTags } from "../ui/widgets.js";
import { join } from "./lobby.js";
import { freeSeatsTag, otherPlayers, row } from "./rows.js";

/** @param {TableSummary} table */
export const seatInPlay = ({ status, seats, mySeat }) =>
  status === "PLAYING" && mySeat !== null ? seats[mySeat] : null;

/** @param {TableSummary} table */
export function isKeptByBot(table) {
  const seat = seatInPlay(table);
  return seat?.botReason === "TIMED_OUT" && !seat.forfeited;
}

/** The viewer's missed moves in a rated game that they can still forfeit.
 * @param {TableSummary} table */
export function missedIn(table) {
  const seat = seatInPlay(table);
  if (!seat?.standInMoves || !seat.standInMovesLeft || seat.forfeited) return null;
  return { count: seat.standInMoves, limit: seat.standInMoves + seat.standInMovesLeft };
}

/** @param {TableSummary} table */
export const needsMe = (table) => isOffer(table) || table.isMyTurn || isKeptByBot(table);

/** @param {TableSummary} table */
const urgency = (table) => (isOffer(table) ? 0 : needsMe(table) ? 1 : 2);

export const openGames = () =>
  [...myTables.values()]
    .filter((table) => ["WAITING", "PLAYING"].includes(table.status) || isOffer(table))
    .sort((a, b) => urgency(a) - urgency(b) || b.createdAt.localeCompare(a.createdAt));

/** @param {TableSummary} table */
export function offerText({ isInvited, host, game }) {
  if (!isInvited) return t("alert.rematch", { game: game.name });
  return host ? t("join.title", { name: nameWithMark(host), game: game.name }) : game.name;
}

/** @param {TableSummary} table */
export function openGameRow(table) {
  if (table.isInvited) return invitationRow(table);
  const hasWithdrawn = seatInPlay(table)?.forfeited;
  const wasAway = seatInPlay(table)?.standInMovesLeft === 0;
  const missed = missedIn(table);
  const details = [
    otherPlayers(table),
    isKeptByBot(table) && h("p.warning", null, t("lists.bot_has_seat")),
    missed && h("p.warning", null, t("table.missed_warning", missed)),
    hasWithdrawn && h("p.note", null, t(wasAway ? "table.forfeited" : "lists.withdrew")),
    table.pause?.since && tag(t("pause.paused")),
    table.daily && tag(t("daily.tag")),
    table.tournamentId && tag(t("tournament.tag")),
    table.practice && tag(t("practice.tag")),
    isShared(table) && tag(t("device.tag")),
    freeSeatsTag(table),
    termTags(table),
  ];
  const link = { href: tableRoute(table.id), class: { primary: needsMe(table) } };
  const label = hasWithdrawn ? t("join.watch") : labelOf(table);
  return row(table.id, table.game.name, details, h("a.button", link, label));
}

/** @param {TableSummary} table */
function labelOf(table) {
  if (table.myRematch === "INVITED") return t("lists.rematch");
  if (isKeptByBot(table)) return t("lists.come_back");
  return t(table.isMyTurn ? "table.your_turn" : "lists.resume");
}

/** @param {TableSummary} table */
function invitationRow(table) {
  const where = { tableId: table.id };
  const answers = h(
    "div.answers",
    null,
    button(t("join.join"), () => attempt("open", () => join(where)), { class: "primary" }),
    button(t("join.decline"), () => attempt("decline", () => mutate(DECLINE_INVITATION, where))),
  );
  return row(table.id, offerText(table), h("p", null, termTags(table)), answers);
}
