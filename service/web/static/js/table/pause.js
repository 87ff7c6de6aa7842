// Asking for a pause, answering, and resuming.

import { isShared } from "../api/companions.js";
import { PAUSE_GAME, RESUME_GAME } from "../api/operations.js";
import { listOf, t } from "../i18n/index.js";
import { closeDialog } from "../ui/dialog.js";
import { button, callout } from "../ui/widgets.js";
import { isBinding } from "./practice.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/** Whether a pause needs this seat's word. @param {Seat | null} seat */
const hasSay = (seat) => Boolean(seat?.player && !seat.bot && !seat.isOut);

/** For the menu. @param {Sitting} sitting */
export function pauseButton(sitting) {
  const { table, seat } = sitting;
  const mayPause =
    table.status === "PLAYING" && !table.rated && !isBinding(table) && !isShared(table);
  if (!mayPause || table.pause || !hasSay(seat)) return null;
  return button(t(table.seats.filter(hasSay).length > 1 ? "pause.ask" : "pause.pause"), () => {
    closeDialog();
    sitting.send(PAUSE_GAME);
  });
}

/** @param {Sitting} sitting */
export function pauseNotice(sitting) {
  const { table, seat } = sitting;
  if (!table.pause) return null;
  const playOn = (/** @type {Words} */ label, props = {}) =>
    seat && button(t(label), () => sitting.send(RESUME_GAME), props);
  const { since, askedBy } = table.pause;
  if (since) return callout(t("pause.help"), playOn("pause.resume", { class: "primary" }));
  if (!seat || !hasSay(seat)) return null;
  if (askedBy.includes(seat.index)) return callout(t("pause.waiting"), playOn("app.never_mind"));
  const names = listOf(askedBy.map((index) => table.seats[index].name));
  const agree = button(t("pause.pause"), () => sitting.send(PAUSE_GAME), { class: "primary" });
  return callout(t("pause.asked", { names }), [agree, playOn("pause.play_on")]);
}
