// The viewer's open tables, invitations and offers of a rematch, kept live on every page.

import { redraw } from "../lib/dom.js";
import { client } from "./client.js";
import { SUMMARY } from "./fields.js";

/** @type {Map<string, TableSummary>} */
export const myTables = new Map();

/** Fires "ended" when a game may have ended, and "offered" for an invitation or a rematch. */
export const myTableNews = new EventTarget();

/** @type {import("../../client/index.js").MyTables<TableSummary> | null} */
let live = null;

/** @param {TableSummary} table */
export const isOffer = ({ isInvited, myRematch }) => isInvited || myRematch === "INVITED";

/** Starts afresh, for whoever the player now is. @param {(error: Error) => void} failed */
export function followMyTables(failed) {
  live?.close();
  myTables.clear();
  if (!client.token) return;
  live = client.myTables({ fields: SUMMARY });
  live.subscribe(({ tables, error }) => {
    myTables.clear();
    for (const table of tables ?? []) myTables.set(table.id, table);
    if (error && error.code !== "UNAUTHENTICATED") failed(error);
    redraw();
  });
  live.on("left", () => myTableNews.dispatchEvent(new Event("ended")));
  live.on("offered", (detail) => myTableNews.dispatchEvent(new CustomEvent("offered", { detail })));
}
