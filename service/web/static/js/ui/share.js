import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { absolute } from "../lib/routes.js";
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
