import { t } from "../i18n/index.js";
import { closeOnBack } from "../lib/back.js";
import { h, redraw } from "../lib/dom.js";
import { alertsView } from "./alerts.js";
import { noticesView } from "./notices.js";
import { button, toolButton } from "./widgets.js";

/** @type {{ title: string, body: () => Child } | null} */
let current = null;

/** @param {string} title @param {() => Child} body */
export function openDialog(title, body) {
  const opened = (current = { title, body });
  closeOnBack(() => current === opened, closeDialog);
  redraw();
}

export function closeDialog() {
  // Closing it, and not just removing it, gives focus back to whatever opened it.
  document.querySelector("dialog")?.close();
  current = null;
  redraw();
}

/** @param {string} action @param {string} consequence @param {() => unknown} proceed */
export function confirmFirst(action, consequence, proceed) {
  const agree = () => {
    closeDialog();
    proceed();
  };
  openDialog(action, () => [
    h("p", null, consequence),
    h(
      "div.actions",
      null,
      button(t("app.never_mind"), closeDialog),
      button(action, agree, { class: "primary" }),
    ),
  ]);
}

/**
 * A tap outside closes it, but no sooner than its click, which would land on what lies beneath.
 * These listeners are not props, since a redraw during a click would undo a radio button's change.
 * @param {HTMLDialogElement} dialog
 */
function show(dialog) {
  let isPressedOutside = false;
  dialog.addEventListener("mousedown", ({ target }) => (isPressedOutside = target === dialog));
  dialog.addEventListener("click", ({ target }) => {
    if (isPressedOutside && target === dialog) closeDialog();
  });
  dialog.showModal();
}

export function dialogView() {
  const shown = current;
  if (!shown) return null;
  return h(
    "dialog",
    {
      key: shown.title,
      "aria-labelledby": "dialog-title",
      mounted: show,
      onclose: (/** @type {Event} */ { target }) => {
        if (target === document.querySelector("dialog:not([open])")) current = null;
      },
    },
    h(
      "div.dialog-head",
      null,
      h("h2", { id: "dialog-title" }, shown.title),
      toolButton("close", t("app.close"), closeDialog),
    ),
    h("div.dialog-body", null, shown.body()),
    // All else is inert behind a modal dialog.
    alertsView(),
    noticesView(),
  );
}
