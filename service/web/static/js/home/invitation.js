// Where an invite link or code leads.

import { request } from "../api/client.js";
import { INVITATION } from "../api/operations.js";
import { session, tryCode } from "../api/session.js";
import { cover } from "../games/index.js";
import { listOf, t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { tableRoute } from "../lib/routes.js";
import { takeName } from "../ui/names.js";
import { attempt } from "../ui/notices.js";
import {
  deadEnd,
  failure,
  field,
  form,
  loading,
  nameWithMark,
  tag,
  termTags,
  withValue,
} from "../ui/widgets.js";
import { join } from "./lobby.js";
import { missedMovesNote } from "./setup.js";

/** @param {string} code @returns {Page} */
export function invitationPage(code) {
  /** @type {() => Child} */
  let view = loading;
  /** What was typed, and over which name: one saved in the profile since then replaces it. */
  let edit = /** @type {{ text: string, over: Player | null } | null} */ (null);
  const typed = () => (edit?.over === session.me ? edit.text : null);
  let closed = false;

  /** @param {{ invitation: Invitation | null }} data */
  function arrive({ invitation }) {
    if (!invitation) view = () => deadEnd(t("join.unknown"), t("join.unknown_help"));
    else if (invitation.status === "ABANDONED") {
      view = () => deadEnd(t("ending.closed"), t("join.ask_again"));
    } else if (!invitation.seats.some(({ player }) => player && player.id === session.me?.id)) {
      view = () => card(invitation);
    } else if (!closed) location.replace(tableRoute(invitation.tableId));
  }

  async function accept() {
    const name = typed()?.trim();
    if (name) await takeName(name);
    await join({ inviteCode: code });
  }

  /** @param {Invitation} invitation */
  function card(invitation) {
    const { game, host, freeSeats, status, tableId } = invitation;
    const others = invitation.seats.flatMap(({ player }) =>
      player && player.id !== host?.id ? [nameWithMark(player)] : [],
    );
    const input = h("input", {
      value: typed() ?? session.me?.name ?? "",
      autocomplete: "nickname",
      oninput: withValue((text) => (edit = { text, over: session.me })),
    });
    const joining = form(
      () => attempt("open", accept),
      session.nameChoices.mode === "FREE" && field(t("account.name"), input, t("join.name_help")),
      h("button.button.primary.large", null, t("join.take_seat")),
    );
    const watching = [
      h("p", null, t("join.full")),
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
        h("p", null, tag(t("lists.free_seats", { count: freeSeats })), termTags(invitation)),
        others.length > 0 && h("p.note", null, t("join.seated", { names: listOf(others) })),
        missedMovesNote(invitation),
        status === "WAITING" ? joining : watching,
      ),
    );
  }

  tryCode(() => request(INVITATION, { code }))
    .then(arrive, (error) => (view = () => failure(error)))
    .finally(redraw);
  return { view: () => view(), close: () => (closed = true) };
}
