// What can be done about another player: blocking them, and reporting them.

import { BLOCKED_PLAYERS, BLOCK_PLAYER, REPORT_PLAYER, UNBLOCK_PLAYER } from "../api/operations.js";
import { Pages } from "../api/pages.js";
import { mutate } from "../api/session.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { closeDialog, openDialog } from "./dialog.js";
import { attempt, notify } from "./notices.js";
import { button, field, form, nameWithMark, playerName, select, toolButton } from "./widgets.js";

const REASONS = /** @type {const} */ ([
  "OFFENSIVE_NAME",
  "HARASSMENT",
  "CHEATING",
  "STALLING",
  "OTHER",
]);

/** Those blocked since the page loaded, whom the lists on it still hold. @type {Set<string>} */
export const justBlocked = new Set();

function blockedPlayers() {
  /** @type {Pages<{ player: Player }>} */
  const blocked = new Pages(BLOCKED_PLAYERS, ({ player }) => player.id);
  const loading = blocked.loadAll().catch((error) => notify(error.message));
  return { blocked, loading };
}

/** @param {Player} player @param {Pages<{ player: Player }>} blocked */
function unblockButton({ id, name }, blocked) {
  const unblock = async () => {
    await mutate(UNBLOCK_PLAYER, { playerId: id });
    blocked.drop(id);
    justBlocked.delete(id);
    notify(t("people.unblocked", { name }));
  };
  return button(t("people.unblock"), () => attempt(`block ${id}`, unblock));
}

/** @param {Player} player @param {string} [tableId] Where the trouble was. */
export const playerButton = (player, tableId) =>
  toolButton("flag", t("people.about", { name: player.name }), () => showPlayer(player, tableId), {
    class: "bare",
  });

/** @param {Player} player @param {string} [tableId] */
export function showPlayer(player, tableId) {
  const { id, name } = player;
  const { blocked, loading } = blockedPlayers();
  const reasons = REASONS.map((value) => ({ value, label: t(`report.${value}`) }));
  let reason = "";
  async function block() {
    await mutate(BLOCK_PLAYER, { playerId: id });
    justBlocked.add(id);
    await loading;
    await blocked.refresh();
    notify(t("people.blocked", { name }));
  }
  async function report() {
    await mutate(REPORT_PLAYER, { playerId: id, reason, atTableId: tableId });
    closeDialog();
    notify(t("report.sent"));
  }
  const choices = [{ value: "", label: t("report.choose") }, ...reasons];
  openDialog(nameWithMark(player), () => [
    h("p", null, t("people.block_help")),
    blocked.items.some((each) => each.player.id === id)
      ? unblockButton(player, blocked)
      : button(t("people.block"), () => attempt(`block ${id}`, block)),
    form(
      () => attempt("report", report),
      field(
        t("report.reason"),
        select(choices, reason, (value) => (reason = value), { required: true }),
        t("report.help"),
      ),
      h("button.button", null, t("report.send")),
    ),
  ]);
}

export function showBlocked() {
  const { blocked } = blockedPlayers();
  openDialog(t("people.blocked_title"), () => {
    const rows = blocked.items.map(({ player }) =>
      h("li", { key: player.id }, playerName(player), unblockButton(player, blocked)),
    );
    if (rows.length) return h("ul.rows", null, rows);
    return h("p.note", null, t(blocked.isLoaded ? "people.none_blocked" : "app.loading"));
  });
}
