// The table menu's answers to bad conduct: aborting, blocking and reporting.

import { companionOf } from "../api/companions.js";
import { ABORT_GAME } from "../api/operations.js";
import { session } from "../api/session.js";
import { t } from "../i18n/index.js";
import { confirmFirst } from "../ui/dialog.js";
import { showPlayer } from "../ui/people.js";
import { button, icon } from "../ui/widgets.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/** Whether this is someone other than the people at this device.
 * @param {Player | null} player @returns {player is Player} */
export const isStranger = (player) =>
  Boolean(player && session.me && player.id !== session.me.id && !companionOf(player));

/** @param {Sitting} sitting */
export const abortButton = (sitting) =>
  sitting.table.canAbort &&
  button(t("people.abort"), () =>
    confirmFirst(t("people.abort"), t("people.abort_warning"), () => sitting.send(ABORT_GAME)),
  );

/** @param {Sitting} sitting */
export const playerButtons = ({ table }) =>
  table.seats.map(
    ({ player }) =>
      isStranger(player) &&
      button([icon("flag"), t("people.about", { name: player.name })], () =>
        showPlayer(player, table.id),
      ),
  );
