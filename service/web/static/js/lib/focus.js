// Choices come and go during a game. These keep a keyboard player's place.

import { centre } from "./motion.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let byKeyboard = false;
addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

/** Gives focus that has been lost to the first element marked data-next. */
export function recoverFocus() {
  const lost = document.activeElement?.matches("body, :disabled");
  if (byKeyboard && lost)
    /** @type {HTMLElement | null} */ (document.querySelector("[data-next]"))?.focus();
}

/** A `mounted` hook for the first choice of a new step. @param {HTMLElement} element */
export function takeFocus(element) {
  if (byKeyboard) element.focus();
}

/** An onkeydown handler: arrows go to the nearest button that way. @param {KeyboardEvent} event */
export function moveByArrows(event) {
  const way = ARROWS[event.key];
  if (!way) return;
  event.preventDefault();
  const here = centre(/** @type {Element} */ (event.target));
  const buttons = /** @type {Element} */ (event.currentTarget).querySelectorAll("button");
  const ahead = [...buttons].flatMap((button) => {
    const { x, y } = centre(button);
    const along = (x - here.x) * way[0] + (y - here.y) * way[1];
    const aside = Math.abs((x - here.x) * way[1] + (y - here.y) * way[0]);
    return along > 1 && !button.disabled ? [{ button, distance: along + 2 * aside }] : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.button.focus();
}
