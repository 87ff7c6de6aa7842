import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { HOME, absolute, joinRoute } from "../lib/routes.js";
import { openDialog } from "./dialog.js";
import { notify } from "./notices.js";
import { button, field, icon } from "./widgets.js";

/** A link with a button that copies it. @param {string} label @param {string} route */
export function shareLink(label, route) {
  const link = absolute(route);
  const onfocus = (/** @type {Event} */ event) =>
    /** @type {HTMLInputElement} */ (event.target).select();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      notify(t("share.copied"));
    } catch {
      // Pages served over plain HTTP have no clipboard.
      /** @type {HTMLElement | null} */ (document.querySelector("input[readonly]"))?.focus();
      notify(t("share.copy_by_hand"));
    }
  };
  const input = h("input", { readonly: true, value: link, onfocus });
  return h("div.inline", null, field(label, input), button([icon("copy"), t("share.copy")], copy));
}

/** Hands a line and the site's address to another app, or else to the clipboard. @param {string} line */
export async function shareText(line) {
  const text = `${line}\n${absolute(HOME)}`;
  try {
    if (navigator.share) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    notify(t("share.text_copied"));
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return;
    openDialog(t("share.share"), () => h("p.shared-text", null, text));
  }
}

/** A code to read out, and its link to send. @param {string} code */
export const invitationCode = (code) => [
  h(
    "p.invite",
    null,
    h("span.field-label", null, t("home.invite_code")),
    h("span.big-code", null, code),
  ),
  shareLink(t("waiting.link"), joinRoute(code)),
];
