// Short messages, and the wrapper that turns a refusal into one.

import { ApiError, isReconnecting } from "../api/client.js";
import { t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";

const SHOWN_MS = 6000;

let notice = "";
let timer = 0;
/** @type {Set<string>} */
const running = new Set();

/** @param {string} text */
export function notify(text) {
  notice = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(notify, SHOWN_MS, "");
  redraw();
}

/** @param {string} name */
export const isRunning = (name) => running.has(name);

/**
 * Runs what the player asked for and tells them if it is refused. A second click on an action of
 * the same name does nothing until the first has ended.
 * @param {string} name
 * @param {() => Promise<unknown>} action
 */
export async function attempt(name, action) {
  if (running.has(name)) return;
  running.add(name);
  redraw();
  try {
    await action();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    notify(error.code === "UNAVAILABLE" ? t("app.unreachable") : error.message);
  } finally {
    running.delete(name);
    redraw();
  }
}

export const noticesView = () =>
  h(
    "div.notices",
    { role: "status" },
    isReconnecting() && h("p.notice.reconnecting", null, t("app.reconnecting")),
    notice && h("p.notice", { key: notice }, notice),
  );
