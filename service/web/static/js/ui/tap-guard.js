// Keeps a new choice from taking a tap or a key that was meant for an old one, anywhere on the page.
// A control is new when it appears, comes out from under a dialog, or changes its state or its words,
// and on the cloth after each move.

import { recall, remember } from "../lib/storage.js";

/** Nobody sees a control and aims at it faster than this. */
const REACTION_MS = 300;
/** Two taps this close in time and place are one gesture. */
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 40;
const CONTROLS = "button, a[href], label, summary, dialog, [role=button]";
const STATES = ["aria-disabled", "aria-pressed", "aria-expanded"];

/** What each control offers, and since when. @type {WeakMap<Element, { offer: string, since: number }>} */
const offers = new WeakMap();
/** The last tap that was let through. */
let last = { at: -Infinity, x: 0, y: 0, offered: /** @type {object | undefined} */ (undefined) };
/** When the finger went down, which can be long before its click. @type {number | null} */
let pressedAt = null;
/** The last Enter or Space that was let through, if no other key has come since.
 * @type {{ at: number, offered: object | undefined } | null} */
let lastKey = null;
let settling = 0;

export const isGuardingTaps = () => recall("tapGuard") !== "off";

/** @param {boolean} on */
export const setGuardingTaps = (on) => remember("tapGuard", on ? null : "off");

export function guardTaps() {
  new MutationObserver(noteOffers).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["disabled", "aria-label", "data-moves", ...STATES],
  });
  addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp), true);
  addEventListener("pointercancel", () => (pressedAt = null), true);
  addEventListener("mousedown", screen, true);
  addEventListener("click", screen, true);
  addEventListener("keydown", screenKey, true);
}

function noteOffers() {
  const moves = document.querySelector("[data-moves]")?.getAttribute("data-moves");
  const dialog = document.querySelector("dialog");
  for (const control of document.querySelectorAll(CONTROLS)) {
    const offer = [
      control.matches("dialog") || (control.getAttribute("aria-label") ?? control.textContent),
      control.matches(":disabled"),
      STATES.map((name) => control.getAttribute(name)),
      control.closest(".cloth") && moves,
      dialog?.contains(control),
    ].join();
    if (offers.get(control)?.offer === offer) continue;
    offers.set(control, { offer, since: performance.now() });
    markSettling();
  }
}

/** Drops a press that came too soon to be meant for what it landed on. @param {MouseEvent} event */
function screen(event) {
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard || !isGuardingTaps()) return;
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  const offered = control ? offers.get(control) : undefined;
  const tap = { at: pressedAt ?? event.timeStamp, x: event.clientX, y: event.clientY, offered };
  const isUnseen = offered && tap.at - offered.since < REACTION_MS;
  const isEcho =
    offered !== last.offered &&
    tap.at - last.at < DOUBLE_TAP_MS &&
    Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PX;
  if (event.type === "click") pressedAt = null;
  if (isUnseen || isEcho) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    last = tap;
    markSettling();
  }
}

/**
 * Focus moves to each new choice, so a key that is held or struck twice would answer it unseen.
 * Any other key in between shows that the second was meant.
 * @param {KeyboardEvent} event
 */
function screenKey(event) {
  const target = /** @type {Element} */ (event.target);
  const control = target.closest("button, a[href], [role=button]");
  if (event.key !== "Enter" && event.key !== " ") lastKey = null;
  if (!control || (event.key !== "Enter" && event.key !== " ")) return;
  const [at, offered] = [event.timeStamp, offers.get(control)];
  const isUnseen = offered && at - offered.since < REACTION_MS;
  const isHasty = isGuardingTaps() && lastKey && (isUnseen || at - lastKey.at < DOUBLE_TAP_MS);
  if (offered !== lastKey?.offered && (event.repeat || isHasty)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastKey = { at, offered };
    markSettling();
  }
}

/** The root has data-settling for as long as a tap might be dropped. */
function markSettling() {
  const root = document.documentElement;
  root.toggleAttribute("data-settling", true);
  clearTimeout(settling);
  settling = setTimeout(() => root.removeAttribute("data-settling"), DOUBLE_TAP_MS);
}
