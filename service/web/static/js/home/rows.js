// What the lists on the home page and in My games share.

import { session } from "../api/session.js";
import { listOf, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { attempt } from "../ui/notices.js";
import { button, nameWithMark, playerName, tag } from "../ui/widgets.js";

/**
 * @param {string} key
 * @param {Child} heading
 * @param {Child} details
 * @param {Child} action
 */
export const row = (key, heading, details, action) =>
  h("li", { key }, h("div", null, h("strong", null, heading), details), action);

/**
 * A line of any ranking.
 * @param {number | null} rank
 * @param {Player | null} player Null once they are erased.
 * @param {Child} details
 * @param {Child} figure
 * @param {Child} [action]
 */
export const rankRow = (rank, player, details, figure, action) =>
  h(
    "li",
    { class: { me: player && player.id === session.me?.id, winner: rank === 1 } },
    rank !== null && h("span.rank", null, rank),
    h(
      "span.who",
      null,
      player ? playerName(player) : t("people.erased"),
      details && h("small", null, details),
    ),
    h("strong", null, figure),
    action,
  );

/** Who else sits at a table. @param {TableSummary} table */
export function otherPlayers({ seats, mySeat, status }) {
  // Once a game has begun, a seat with nobody in it is that of a player who has been erased.
  const others = seats.filter(
    ({ index, player, bot }) => index !== mySeat && (player || bot || status !== "WAITING"),
  );
  const names = listOf(others.map(({ name }) => name));
  if (!names) return seats.length === 1 && h("p.note", null, t("games.solo"));
  return h("p.note", null, mySeat === null ? names : t("games.against", { names }));
}

/** @param {Seat} seat */
export const isFree = ({ player, bot, reserved }) => !player && !bot && !reserved;

/** @param {Pick<Seat, "awaited">} seat */
export const isKeptForMe = ({ awaited }) => awaited !== null && awaited.id === session.me?.id;

/** @param {TableSummary} table */
export const hasSeatForMe = ({ seats }) => seats.some((seat) => isFree(seat) || isKeptForMe(seat));

/** @param {TableSummary} table */
export function freeSeatsTag({ status, seats }) {
  const count = seats.filter(isFree).length;
  const names = listOf(seats.flatMap(({ awaited }) => (awaited ? nameWithMark(awaited) : [])));
  return (
    status === "WAITING" && [
      count > 0 && tag(t("lists.free_seats", { count })),
      names && tag(t("lists.awaiting", { names })),
    ]
  );
}

/** @param {import("../api/pages.js").Pages<any>} pages */
export function moreButton(pages) {
  const name = `more ${pages.query} ${JSON.stringify(pages.variables)}`;
  const more = () => attempt(name, () => pages.loadMore());
  return pages.hasMore && button(t("lists.more"), more, { class: "show-more" });
}
