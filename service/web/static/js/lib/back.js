// Back closes what lies over the page before it leaves the page. For that, the history gets a
// spare entry with the page's own address.

import { redraw } from "./dom.js";

/** The newest last. @type {{ isOpen: () => boolean, close: () => void }[]} */
let overlays = [];
/** Where to go once the spare entry has been left. @type {string | null} */
let replacement = null;

const isOnSpare = () => Boolean(history.state?.isSpare);
let spareAddress = isOnSpare() ? location.href : null;

function addSpare() {
  if (!isOnSpare()) history.pushState({ ...history.state, isSpare: true }, "");
  spareAddress = location.href;
}

/** Has Back call `close`, for as long as `isOpen`. @param {() => boolean} isOpen @param {() => void} close */
export function closeOnBack(isOpen, close) {
  overlays = [...overlays.filter((each) => each.isOpen()), { isOpen, close }];
  addSpare();
}

/** Goes to a route, and leaves no way back to this page. @param {string} route */
export function replacePage(route) {
  if (!isOnSpare()) return location.replace(route);
  if (!replacement) history.back();
  replacement = route;
}

addEventListener("popstate", () => {
  const hasLeftSpare = spareAddress === location.href && !isOnSpare();
  const [route, open] = [replacement, overlays.filter((each) => each.isOpen())];
  spareAddress = isOnSpare() ? location.href : null;
  replacement = null;
  overlays = hasLeftSpare ? open.slice(0, -1) : [];
  if (route) return location.replace(route);
  if (!hasLeftSpare) return;
  // With all of them closed by hand, Back was meant for the page.
  if (!open.length) return history.back();
  open[open.length - 1].close();
  if (overlays.length) addSpare();
  redraw();
});
