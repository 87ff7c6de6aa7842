// Panels that lie beside the cloth on a wide screen. On a phone, one at a time slides over it.

import { t } from "../i18n/index.js";
import { closeOnBack } from "../lib/back.js";
import { h } from "../lib/dom.js";
import { toolButton } from "../ui/widgets.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/**
 * A closed sheet stays in the page, so that a screen reader still follows the log.
 * @param {Sitting} sitting @param {SheetName} name @param {Child} content
 */
export function sheet(sitting, name, content) {
  const close = () => {
    sitting.sheet = null;
    document.getElementById(`${name}-opener`)?.focus();
  };
  return h(
    `div.sheet.${name}-sheet`,
    {
      class: { open: sitting.sheet === name },
      mounted: (/** @type {HTMLElement} */ panel) =>
        new ResizeObserver(() => noteCover(panel)).observe(panel),
      updated: noteCover,
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && close(),
    },
    toolButton("close", t("app.close"), close, { class: "bare sheet-close" }),
    content,
  );
}

/** Tells the cloth how much of it an open sheet hides. @param {HTMLElement} panel */
function noteCover(panel) {
  const table = /** @type {HTMLElement | null} */ (panel.closest(".table"));
  if (!table || !panel.matches(".open")) return;
  const cloth = /** @type {HTMLElement} */ (table.querySelector(".cloth"));
  const isFromBelow = panel.offsetWidth >= table.clientWidth;
  const below = isFromBelow ? cloth.offsetTop + cloth.offsetHeight - panel.offsetTop : 0;
  const beside = isFromBelow ? 0 : cloth.offsetLeft + cloth.offsetWidth - panel.offsetLeft;
  table.style.setProperty("--covered-below", `${Math.max(0, below)}px`);
  table.style.setProperty("--covered-beside", `${Math.max(0, beside)}px`);
}

/** @param {Sitting} sitting @param {SheetName} name @param {string} icon @param {string} label */
export function sheetOpener(sitting, name, icon, label) {
  const isOpen = sitting.sheet === name;
  const close = () => (sitting.sheet = null);
  const open = () => {
    sitting.sheet = name;
    closeOnBack(() => sitting.sheet === name, close);
  };
  return toolButton(icon, label, isOpen ? close : open, {
    key: name,
    id: `${name}-opener`,
    class: "sheet-opener",
    "aria-expanded": isOpen,
  });
}
