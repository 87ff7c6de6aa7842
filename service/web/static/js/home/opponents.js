// The people of the viewer's recent games, who can be invited by name.

import { companionOf } from "../api/companions.js";
import { noteLeaving } from "../api/my-tables.js";
import { CANCEL_TABLE, INVITE_TO_NEW_TABLE, RECENT_OPPONENTS } from "../api/operations.js";
import { Pages } from "../api/pages.js";
import { mutate, session } from "../api/session.js";
import { dateOf, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { go, tableRoute } from "../lib/routes.js";
import { openDialog } from "../ui/dialog.js";
import { onceNamed } from "../ui/names.js";
import { attempt, notify } from "../ui/notices.js";
import { justBlocked, playerButton } from "../ui/people.js";
import { button, playerName } from "../ui/widgets.js";
import { createTable, planFor } from "./plan.js";
import { moreButton, row } from "./rows.js";

export function recentOpponents(first = 5) {
  /** @type {Pages<RecentOpponent>} */
  const pages = new Pages(RECENT_OPPONENTS, ({ player }) => player.id, { first });
  pages.loadMore().catch((error) => notify(error.message));
  return pages;
}

/**
 * Null if there is nobody to list. Those who share this device need no invitation.
 * @param {Pages<RecentOpponent>} pages
 * @param {(player: Player) => Child} actionFor It gives nothing for a player who is left out.
 */
export function opponentList(pages, actionFor) {
  const rows = pages.items.flatMap(({ player, lastPlayedAt }) => {
    const action = !companionOf(player) && actionFor(player);
    const when = h("p.note", null, dateOf(lastPlayedAt));
    return action ? [row(player.id, playerName(player), when, action)] : [];
  });
  return rows.length || pages.hasMore ? [h("ul.rows", null, rows), moreButton(pages)] : null;
}

/** @param {Player} player @param {() => unknown} invite */
export const inviteButton = ({ id, name }, invite) =>
  !justBlocked.has(id) &&
  button(t("people.invite"), invite, { "aria-label": t("people.invite_name", { name }) });

/** @returns {Page} */
export function opponentsPanel() {
  const pages = recentOpponents();
  /** @param {Player} player */
  const actions = (player) =>
    h(
      "div.actions",
      null,
      inviteButton(player, () => chooseGame(player)),
      playerButton(player),
    );
  function view() {
    const list = opponentList(pages, actions);
    return list && h("section.panel.opponents", null, h("h2", null, t("people.recent")), list);
  }
  return { view };
}

/** @param {Player} player */
function chooseGame(player) {
  const games = session.games.filter(({ maxSeats }) => maxSeats > 1);
  openDialog(t("people.invite_name", { name: player.name }), () =>
    onceNamed(() => [
      games.map((game) => button(game.name, () => attempt("open", () => invite(player, game)))),
      h("p.note", null, t("people.invite_help")),
    ]),
  );
}

/** @param {Player} player @param {Game} game */
async function invite(player, game) {
  const { id: tableId } = await createTable(planFor(game), 0);
  try {
    await mutate(INVITE_TO_NEW_TABLE, {
      tableId,
      playerIds: [player.id],
    });
  } catch (error) {
    noteLeaving(tableId);
    await mutate(CANCEL_TABLE, { tableId });
    throw error;
  }
  go(tableRoute(tableId));
}
