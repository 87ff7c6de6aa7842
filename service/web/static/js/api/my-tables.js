// The viewer's open tables, invitations and offers of a rematch, kept live on every page.

import { redraw } from "../lib/dom.js";
import { client } from "./client.js";
import { SUMMARY } from "./fields.js";

/** @type {Map<string, TableSummary>} */
export const myTables = new Map();

/** Fires "ended" when a game may have ended, and "changed" once the list is up to date. */
export const myTableNews = new EventTarget();

/** @type {import("../../client/index.js").MyTables<TableSummary> | null} */
let live = null;

/** @param {TableSummary} table */
export const isOffer = ({ isInvited, myRematch }) => isInvited || myRematch === "INVITED";

/** The table that the player last chose to leave on this page, until its going has been noticed. */
let leaving = "";

/** @param {string} id */
export const noteLeaving = (id) => (leaving = id);

/** True only once, since they may sit down there again. @param {string} id */
export function hasLeftHere(id) {
  if (id !== leaving) return false;
  leaving = "";
  return true;
}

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
    if (tables) myTableNews.dispatchEvent(new Event("changed"));
    redraw();
  });
  live.on("left", () => myTableNews.dispatchEvent(new Event("ended")));
}
