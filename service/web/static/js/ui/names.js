// The player's own name.

import { client } from "../api/client.js";
import { RENAME } from "../api/operations.js";
import { ensurePlayer, mutate, session } from "../api/session.js";
import { inEveryLanguage, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { attempt } from "./notices.js";
import { button, textForm } from "./widgets.js";

/** The player who has chosen to stay a numbered guest. */
let contentId = "";

/** Always asks the server, since another device may have changed the name. @param {string} name */
export async function takeName(name) {
  if (!client.token) {
    await ensurePlayer(name);
    if (session.me?.name === name) return;
  }
  session.me = (await mutate(RENAME, { name })).player;
}

/** Null while the player has only the name that the server gives a guest. */
export function chosenName() {
  const name = session.me?.name ?? null;
  const isGiven = inEveryLanguage("account.guest").includes(
    name?.replace(/\d+$/, "{number}") ?? "",
  );
  return isGiven ? null : name;
}

/** Asks for a name in place of a way to invite, until there is one. @param {() => Child} inviting */
export function onceNamed(inviting) {
  const { me, nameChoices } = session;
  if (!me || chosenName() || nameChoices.mode !== "FREE" || contentId === me.id) return inviting();
  const save = (/** @type {string} */ name) => attempt("rename", () => takeName(name));
  return h(
    "div.ask-name",
    null,
    h("p", null, t("account.name_first")),
    textForm(t("account.name"), t("account.save"), { autocomplete: "nickname" }, save),
    button(t("account.stay_guest", { name: me.name }), () => (contentId = me.id), {
      class: "quiet",
    }),
  );
}
