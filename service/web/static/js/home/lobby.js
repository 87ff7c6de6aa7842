// The lobby: public tables, kept live.

import { client } from "../api/client.js";
import { JOIN_TABLE, LOBBY_UPDATES } from "../api/operations.js";
import { mutate } from "../api/session.js";
import { t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { go, tableRoute } from "../lib/routes.js";
import { attempt, notify } from "../ui/notices.js";
import { button, termTags } from "../ui/widgets.js";
import { freeSeatsTag, hasSeatForMe, otherPlayers, row } from "./rows.js";

const LOBBY_STEP = 20;

/** @param {Error} error */
const failed = (error) => notify(error.message);

/** @param {{ tableId: string } | { inviteCode: string }} where */
export async function join(where) {
  const { table } = await mutate(JOIN_TABLE, where);
  go(tableRoute(table.id));
}

/** Only a first page is live, so showing more makes that page longer. @param {string} status */
function lobbyShelf(status) {
  let size = LOBBY_STEP;
  const shelf = {
    /** @type {TableSummary[]} */
    tables: [],
    hasMore: false,
    close: follow(size),
    showMore() {
      shelf.close();
      shelf.close = follow(size + LOBBY_STEP);
    },
  };
  /** @param {number} first @param {boolean} mayGrow @returns {() => void} */
  function follow(first, mayGrow = true) {
    return client.subscribe(
      LOBBY_UPDATES,
      { status, first },
      {
        next({ lobbyUpdates: { tables, nextCursor } }) {
          size = first;
          Object.assign(shelf, { tables, hasMore: mayGrow && nextCursor !== null });
          redraw();
        },
        failed(error) {
          // The operator sets the longest page, and only a refusal tells it.
          if (first > size) shelf.close = follow(size, false);
          else failed(error);
        },
      },
    );
  }
  return shelf;
}

/** @returns {Page} */
export function lobby() {
  const shelves = ["WAITING", "PLAYING"].map(lobbyShelf);
  /** @param {TableSummary} table */
  function entrance(table) {
    const { id, status, mySeat } = table;
    if (status === "WAITING" && mySeat === null && hasSeatForMe(table)) {
      return button(t("join.join"), () => attempt("open", () => join({ tableId: id })));
    }
    return h(
      "a.button",
      { href: tableRoute(id) },
      t(mySeat === null ? "join.watch" : "lists.resume"),
    );
  }
  function view() {
    // The button ends its shelf's rows, so new ones appear where the reader is looking.
    const rows = shelves.flatMap(({ tables, hasMore, showMore }) => [
      ...tables.map((table) => tableRow(table, entrance(table))),
      ...(hasMore
        ? [h("li", null, button(t("lists.more"), showMore, { class: "show-more" }))]
        : []),
    ]);
    const body = rows.length ? h("ul.rows", null, rows) : h("p.note", null, t("lists.lobby_empty"));
    return h("section.panel.lobby", null, h("h2", null, t("lists.lobby")), body);
  }
  return { view, close: () => shelves.forEach((shelf) => shelf.close()) };
}

/** @param {TableSummary} table @param {Child} action */
const tableRow = (table, action) =>
  row(
    table.id,
    table.game.name,
    [otherPlayers(table), freeSeatsTag(table), termTags(table)],
    action,
  );
