// Trying again from a move, and taking one back. Both go on at a new table, against bots.

import { PRACTICE_FROM } from "../api/operations.js";
import { t } from "../i18n/index.js";
import { guideAt, isGuided } from "../learn/courses.js";
import { replacePage } from "../lib/back.js";
import { go, tableRoute } from "../lib/routes.js";
import { closeDialog, confirmFirst } from "../ui/dialog.js";
import { isRunning, notify } from "../ui/notices.js";
import { button, icon, toolButton } from "../ui/widgets.js";
import { isOwnMove } from "./news.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

const BOTS_FROM_THE_START = ["INVITED", "FILLED"];

/** @param {Sitting} sitting @param {number} afterMove @param {number} seat */
export const tryAgain = (sitting, afterMove, seat) =>
  sitting.depart(PRACTICE_FROM, { afterMove, seat }, ({ id }) => {
    go(tableRoute(id));
    notify(t("practice.begun", { move: afterMove + 1 }));
  });

/** For the bar, where there is room. @param {Sitting} sitting */
export const takeBackTool = (sitting) =>
  playsAlone(sitting) &&
  toolButton("undo", t("practice.take_back"), () => takeBack(sitting), {
    key: "take back",
    class: "roomy",
    disabled: !lastOwnMove(sitting),
    "aria-busy": isRunning(PRACTICE_FROM),
  });

/** For the menu. @param {Sitting} sitting */
export const takeBackButton = (sitting) =>
  playsAlone(sitting) &&
  lastOwnMove(sitting) &&
  button([icon("undo"), t("practice.take_back")], () => takeBack(sitting));

/** Whether its result counts in a contest, so that it cannot be undone or paused.
 * @param {GameTable} table */
export const isBinding = ({ daily, tournamentId }) => Boolean(daily || tournamentId);

/** @param {Sitting} sitting */
const playsAlone = ({ table, seat }) =>
  seat !== null &&
  !isBinding(table) &&
  table.status === "PLAYING" &&
  table.seats.every((each) => each === seat || BOTS_FROM_THE_START.includes(each.botReason ?? ""));

/** @param {Sitting} sitting */
const lastOwnMove = ({ table, log }) =>
  log.findLast((event) => isOwnMove(event, table))?.moveNumber;

/** @param {Sitting} sitting */
function takeBack(sitting) {
  const { table } = sitting;
  const input = { afterMove: (lastOwnMove(sitting) ?? 1) - 1 };
  const proceed = () =>
    sitting.depart(PRACTICE_FROM, input, ({ id }) => {
      if (isGuided(table)) guideAt(table.game.kind, id);
      // Back should not lead to the game that was given up.
      replacePage(tableRoute(id));
      notify(t("practice.taken_back"));
    });
  if (!table.practice)
    return confirmFirst(t("practice.take_back"), t("practice.take_back_warning"), proceed);
  closeDialog();
  proceed();
}
