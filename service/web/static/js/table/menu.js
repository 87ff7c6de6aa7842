// What "More" opens: everything that has no room in the bar.

import { isShared } from "../api/companions.js";
import { request } from "../api/client.js";
import { noteLeaving } from "../api/my-tables.js";
import { LEAVE_TABLE, RECORD, RESIGN, SEND_EMOTE } from "../api/operations.js";
import { session } from "../api/session.js";
import { t } from "../i18n/index.js";
import { showRules } from "../learn/how-to-play.js";
import { h } from "../lib/dom.js";
import { HOME, go, tableRoute } from "../lib/routes.js";
import { tournamentLink } from "../tournament/parts.js";
import { closeDialog, confirmFirst, openDialog } from "../ui/dialog.js";
import { preferences } from "../ui/header.js";
import { attempt } from "../ui/notices.js";
import { shareLink } from "../ui/share.js";
import { isGuardingTaps, setGuardingTaps } from "../ui/tap-guard.js";
import { button, checkbox, icon, tag, termTags } from "../ui/widgets.js";
import { abortButton, playerButtons } from "./conduct.js";
import { paceChooser } from "./pace.js";
import { pauseButton } from "./pause.js";
import { takeBackButton } from "./practice.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/** @param {Sitting} sitting */
export const showMenu = (sitting) => openDialog(t("menu.title"), () => menu(sitting));

/** @param {Sitting} sitting */
function menu(sitting) {
  const { table, seat } = sitting;
  /** @param {"resign" | "leave"} name @param {() => void} act */
  const quit = (name, act) =>
    button(t(`menu.${name}`), () =>
      confirmFirst(
        t(`menu.${name}`),
        t(table.daily ? "daily.quit_warning" : `menu.${name}_warning`),
        act,
      ),
    );
  const help = [
    table.tournamentId && tournamentLink(table.tournamentId),
    pauseButton(sitting),
    takeBackButton(sitting),
    button([icon("book"), t("table.rules")], () => showRules(table.game.kind)),
    seat && button([icon("speech"), t("table.say")], () => showEmotes(sitting)),
    button([icon("download"), t("menu.record")], () =>
      attempt("record", () => downloadRecord(table)),
    ),
  ];
  // A seat that is out keeps its place, so there is nothing to warn of.
  const leaving = seat?.isOut
    ? button(t("menu.leave"), () => leave(sitting))
    : quit("leave", () => leave(sitting));
  const waysOut = seat &&
    table.status === "PLAYING" && [
      abortButton(sitting),
      !seat.isOut && quit("resign", () => sitting.send(RESIGN)),
      !isShared(table) && leaving,
    ];
  return [
    h("p", null, tag(t(`visibility.${table.visibility}`)), termTags(table)),
    h("div.actions", null, help),
    table.visibility !== "PRIVATE" && shareLink(t("menu.watch_link"), tableRoute(table.id)),
    h("div.preferences", null, preferences()),
    paceChooser(table),
    checkbox(t("menu.tap_guard"), isGuardingTaps(), setGuardingTaps, t("menu.tap_guard_help")),
    playerButtons(sitting),
    waysOut && h("div.actions", null, waysOut),
  ];
}

/** @param {Sitting} sitting */
export function showEmotes(sitting) {
  const buttons = session.emotes.map(({ emote, text, symbol }) =>
    button([h("span", { "aria-hidden": true }, symbol), text], () => {
      closeDialog();
      sitting.send(SEND_EMOTE, { emote });
    }),
  );
  openDialog(t("table.say"), () => h("div.emotes", null, buttons));
}

/** @param {Sitting} sitting */
export function leave(sitting, mutation = LEAVE_TABLE) {
  noteLeaving(sitting.table.id);
  sitting.depart(mutation, {}, () => go(HOME));
}

/** @param {GameTable} table */
async function downloadRecord({ id, game }) {
  const { gameRecord } = await request(RECORD, { id });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([gameRecord.json], { type: "application/json" }));
  link.download = `${game.kind.toLowerCase()}-${id}.json`;
  link.click();
  // Some browsers read the blob only once the download has been accepted.
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}
