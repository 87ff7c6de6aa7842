// Where an invite link or code leads.

import { request } from "../api/client.js";
import { INVITATION, KEPT_SEATS, TOURNAMENT_BY_CODE } from "../api/operations.js";
import { session, tryCode } from "../api/session.js";
import { cover } from "../games/index.js";
import { listOf, t } from "../i18n/index.js";
import { replacePage } from "../lib/back.js";
import { h, redraw } from "../lib/dom.js";
import { tableRoute, tournamentRoute } from "../lib/routes.js";
import { tournamentInvitation } from "../tournament/invitation.js";
import { deadEnd, failure, loading, nameWithMark, tag, termTags } from "../ui/widgets.js";
import { entryForm } from "./entry-form.js";
import { join } from "./lobby.js";
import { isKeptForMe } from "./rows.js";
import { missedMovesNote } from "./setup.js";

/** @param {string} code @returns {Page} */
export function invitationPage(code) {
  /** @type {() => Child} */
  let view = loading;
  const joining = entryForm("join.take_seat", () => join({ inviteCode: code }));
  let closed = false;

  /** @param {{ invitation: Invitation | null }} data */
  async function arrive({ invitation }) {
    if (!invitation) await tryCode(() => request(TOURNAMENT_BY_CODE, { code })).then(enter);
    else if (invitation.status === "ABANDONED") {
      view = () => deadEnd(t("ending.closed"), t("join.ask_again"));
    } else if (!invitation.seats.some(({ player }) => player && player.id === session.me?.id)) {
      const { table } = session.me ? await request(KEPT_SEATS, { id: invitation.tableId }) : {};
      view = () => card(invitation, Boolean(table?.seats.some(isKeptForMe)));
    } else if (!closed) replacePage(tableRoute(invitation.tableId));
  }

  /** @param {{ tournament: Tournament | null }} data */
  function enter({ tournament }) {
    if (!tournament) view = () => deadEnd(t("join.unknown"), t("join.unknown_help"));
    else if (!tournament.myStatus && !tournament.isHost)
      view = tournamentInvitation(tournament, code);
    else if (!closed) replacePage(tournamentRoute(tournament.id));
  }

  /** @param {Invitation} invitation @param {boolean} isAwaited */
  function card(invitation, isAwaited) {
    const { game, host, freeSeats, status, tableId } = invitation;
    const others = invitation.seats.flatMap(({ player }) =>
      player && player.id !== host?.id ? [nameWithMark(player)] : [],
    );
    const watching = [
      h("p", null, t(status === "WAITING" ? "join.all_kept" : "join.full")),
      invitation.visibility !== "PRIVATE" &&
        h("a.button", { href: tableRoute(tableId) }, t("join.watch")),
    ];
    return h(
      "section.box.narrow",
      null,
      cover(game.kind),
      h(
        "div.box-body",
        null,
        h(
          "h1",
          null,
          host ? t("join.title", { name: nameWithMark(host), game: game.name }) : game.name,
        ),
        h("p.summary", null, game.summary),
        h(
          "p",
          null,
          isAwaited
            ? tag(t("join.kept_for_me"))
            : freeSeats > 0 && tag(t("lists.free_seats", { count: freeSeats })),
          termTags(invitation),
        ),
        others.length > 0 && h("p.note", null, t("join.seated", { names: listOf(others) })),
        missedMovesNote(invitation),
        status === "WAITING" && (freeSeats > 0 || isAwaited) ? joining() : watching,
      ),
    );
  }

  tryCode(() => request(INVITATION, { code }))
    .then(arrive)
    .catch((error) => (view = () => failure(error)))
    .finally(redraw);
  return { view: () => view(), close: () => (closed = true) };
}
