// Whoever leaves the page while a quick match is looking for opponents has stopped looking.

import { newRequestId, request } from "../api/http.js";
import { ApiError } from "../api/link.js";
import { myTables } from "../api/my-tables.js";
import { LEAVE_TABLE, WHEREABOUTS } from "../api/operations.js";
import { t } from "../i18n/index.js";
import { tableIdIn } from "../lib/routes.js";
import { recall, remember } from "../lib/storage.js";
import { attempt, notify } from "../ui/notices.js";

/** Stored, so that a search is still known as one after a reload. @param {string | null} id */
export const noteSearch = (id) => remember("search", id);

/** @param {TableSummary} table */
export const isSearch = ({ id, status, mySeat }) =>
  status === "WAITING" && mySeat !== null && id === recall("search");

/** The server decides, since the game may have started or moved meanwhile. @param {string} id */
async function endSearch(id) {
  if (id === tableIdIn(location.href)) return noteSearch(id);
  try {
    const input = { tableId: id, onlyIfWaiting: true, requestId: newRequestId() };
    await request(LEAVE_TABLE, { input });
    notify(t("waiting.search_ended"));
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "WRONG_STATUS") throw error;
    const { table } = await request(WHEREABOUTS, { id });
    if (table?.movedToTableId) await endSearch(table.movedToTableId);
    else if (table?.status === "PLAYING") notify(t("waiting.search_too_late"));
  }
}

addEventListener("hashchange", ({ oldURL }) => {
  const id = tableIdIn(oldURL);
  if (!id || id !== recall("search")) return;
  noteSearch(null);
  if (myTables.get(id)?.status !== "PLAYING") attempt(`end ${id}`, () => endSearch(id));
});
