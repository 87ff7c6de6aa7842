// Live lists of tables: the viewer's own, and the lobby.

import { newRequestId, request } from "../api/http.js";
import {
  JOIN_TABLE,
  LOBBY_UPDATES,
  MY_FINISHED_TABLES,
  MY_TABLE_UPDATES,
} from "../api/operations.js";
import { mutate, session } from "../api/session.js";
import { subscribe } from "../api/socket.js";
import { listOf, t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { go, tableRoute } from "../lib/routes.js";
import { attempt, notify } from "../ui/notices.js";
import { button, tag, termTags } from "../ui/widgets.js";

const LOBBY_STEP = 20;

/** @param {Error} error */
const failed = (error) => notify(error.message);

/** @param {{ tableId: string } | { inviteCode: string }} where */
export async function join(where) {
  const { table } = await mutate(JOIN_TABLE, { ...where, requestId: newRequestId() });
  go(tableRoute(table.id));
}

/** @returns {Page} */
export function myTables() {
  if (!session.me) return { view: () => null };
  /** @type {Map<string, TableSummary>} */
  const tables = new Map();
  const keep = (/** @type {TableSummary} */ table) => {
    const held = tables.get(table.id);
    if (table.mySeat === null && !table.isHost) tables.delete(table.id);
    else if (table.version >= (held?.version ?? 0)) tables.set(table.id, table);
    redraw();
  };
  const close = subscribe({
    query: MY_TABLE_UPDATES,
    start() {
      // The stream tells only of open tables, and some may have ended during an outage.
      tables.clear();
      request(MY_FINISHED_TABLES).then(({ myTables }) => myTables.tables.forEach(keep), failed);
      return {};
    },
    next({ myTableUpdates: { table } }) {
      if (table.myRematch === "INVITED") notify(t("lists.rematch"));
      keep(table);
    },
    failed,
  });
  const urgency = (/** @type {TableSummary} */ table) =>
    table.myRematch === "INVITED" ? 0 : table.isMyTurn ? 1 : table.status === "FINISHED" ? 3 : 2;
  /** @param {TableSummary} table */
  function labelOf({ isMyTurn, status, myRematch }) {
    if (status !== "FINISHED") return t(isMyTurn ? "table.your_turn" : "lists.resume");
    return t(myRematch === "INVITED" ? "lists.rematch" : "lists.review");
  }
  function view() {
    const listed = [...tables.values()].filter(({ status }) => status !== "ABANDONED");
    const rows = listed
      .sort((a, b) => urgency(a) - urgency(b) || b.createdAt.localeCompare(a.createdAt))
      .map((table) => {
        const label = labelOf(table);
        return row(
          table,
          h(
            "a.button",
            { href: tableRoute(table.id), class: { primary: urgency(table) < 2 } },
            label,
          ),
        );
      });
    return (
      rows.length > 0 &&
      h("section.panel.mine", null, h("h2", null, t("lists.mine")), h("ul.rows", null, rows))
    );
  }
  return { view, close };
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
    return subscribe({
      query: LOBBY_UPDATES,
      start: () => ({ status, first }),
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
    });
  }
  return shelf;
}

/** @returns {Page} */
export function lobby() {
  const shelves = ["WAITING", "PLAYING"].map(lobbyShelf);
  /** @param {TableSummary} table */
  function entrance({ id, status, mySeat }) {
    if (status === "WAITING" && mySeat === null) {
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
      ...tables.map((table) => row(table, entrance(table))),
      ...(hasMore ? [h("li", null, button(t("lists.more"), showMore, { class: "more" }))] : []),
    ]);
    const body = rows.length ? h("ul.rows", null, rows) : h("p.note", null, t("lists.lobby_empty"));
    return h("section.panel.lobby", null, h("h2", null, t("lists.lobby")), body);
  }
  return { view, close: () => shelves.forEach((shelf) => shelf.close()) };
}

/** @param {TableSummary} table @param {Child} action */
function row(table, action) {
  const taken = table.seats.filter((seat) => seat.player || seat.bot);
  const free = table.seats.length - taken.length;
  return h(
    "li",
    { key: table.id },
    h(
      "div",
      null,
      h("strong", null, table.game.name),
      h("p.note", null, listOf(taken.map(({ name }) => name))),
      table.status === "WAITING" && tag(t("lists.free_seats", { count: free })),
      termTags(table),
    ),
    action,
  );
}
