// Whoever leaves the page while a quick match is looking for opponents has stopped looking.

import { leaveSearch } from "../../client/index.js";
import { client } from "../api/client.js";
import { myTables, noteLeaving } from "../api/my-tables.js";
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
  noteLeaving(id);
  const { hasLeft, hasStarted, movedTo } = await leaveSearch(client, id);
  if (!hasLeft) noteLeaving("");
  if (hasLeft) notify(t("waiting.search_ended"));
  else if (movedTo) await endSearch(movedTo);
  else if (hasStarted) notify(t("waiting.search_too_late"));
}

addEventListener("hashchange", ({ oldURL }) => {
  const id = tableIdIn(oldURL);
  if (!id || id !== recall("search")) return;
  noteSearch(null);
  if (myTables.get(id)?.status !== "PLAYING") attempt(`end ${id}`, () => endSearch(id));
});
