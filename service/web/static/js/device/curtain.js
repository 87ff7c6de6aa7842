// What a shared device shows between one person's turn and the next's, and at the end.

import { isShared } from "../api/companions.js";
import { listOf, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { HOME } from "../lib/routes.js";
import { button, icon } from "../ui/widgets.js";

/** The holder's secrets are still on show, so only the curtain says to pass the phone.
 * @param {() => void} hide */
export const passButton = (hide) =>
  button([h("span", null, t("device.hide")), icon("forward")], hide, {
    class: "primary pass",
    "data-next": true,
  });

/**
 * @param {TableTurn} table
 * @param {{ name: string } | null} next Null while a bot is deciding.
 * @param {(() => void) | null} reveal Null while it is too soon.
 */
export function curtain({ game }, next, reveal) {
  return h(
    "section.curtain",
    null,
    h("p.curtain-game", null, game.name),
    icon(next ? "phone" : "bot"),
    h("h1", { "aria-live": "polite" }, next ? t("device.pass_to", next) : t("device.bots_play")),
    next && [
      h("p", null, t("device.look_away")),
      button(t("device.show", next), () => reveal?.(), {
        class: "primary large",
        disabled: !reveal,
        "data-next": Boolean(reveal),
      }),
    ],
    h("a.button.quiet", { href: HOME }, t("app.home")),
  );
}

/** "You win" would not say who, with everyone looking on. @param {GameTable} table */
export function sharedVerdict(table) {
  const names = (table.result?.winners ?? []).map((seat) => table.seats[seat].name);
  if (!names.length || !isShared(table)) return null;
  return t(names.length > 1 ? "device.winners" : "device.winner", { names: listOf(names) });
}
