// The form by which someone who was sent a code gives their name and comes in.

import { session } from "../api/session.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { takeName } from "../ui/names.js";
import { attempt } from "../ui/notices.js";
import { field, form, withValue } from "../ui/widgets.js";

/** @param {Words} action @param {() => Promise<unknown>} enter @returns {() => Child} */
export function entryForm(action, enter) {
  /** What was typed, and over which name: one saved in the profile since then replaces it. */
  let edit = /** @type {{ text: string, over: Player | null } | null} */ (null);
  const typed = () => (edit?.over === session.me ? edit.text : null);

  async function accept() {
    const name = typed()?.trim();
    if (name) await takeName(name);
    await enter();
  }

  return () => {
    const { me, nameChoices } = session;
    const input = h("input", {
      value: typed() ?? me?.name ?? "",
      autocomplete: "nickname",
      oninput: withValue((text) => (edit = { text, over: session.me })),
    });
    const help = me ? t("join.name_kept", { name: me.name }) : t("join.name_help");
    return form(
      () => attempt("open", accept),
      nameChoices.mode === "FREE" && field(t("account.name"), input, help),
      h("button.button.primary.large", null, t(action)),
    );
  };
}
