// News that the player must not miss. It shows on every page, until it is answered or outdated.

import { t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { isAt } from "../lib/routes.js";
import { isRunning } from "./notices.js";
import { toolButton } from "./widgets.js";

/** By subject, the oldest first. @type {Map<string, Alert>} */
const alerts = new Map();

/** Replaces whatever was said about a subject. @param {string} subject @param {Alert | null} alert */
export function setAlert(subject, alert) {
  alerts.delete(subject);
  if (alert && !(alert.route && isAt(alert.route))) alerts.set(subject, alert);
  redraw();
}

export const clearAlerts = () => alerts.clear();

addEventListener("hashchange", () => {
  for (const [subject, { route }] of alerts) if (route && isAt(route)) alerts.delete(subject);
});

/** One at a time: what costs the player something if it waits, and then the latest. */
export function alertsView() {
  const queue = [...alerts]
    .reverse()
    .sort(([, a], [, b]) => Number(Boolean(b.isUrgent)) - Number(Boolean(a.isUrgent)));
  // A table that the player is opening is no news to them.
  const shown = isRunning("open") ? [] : queue.slice(0, 1);
  return h(
    "div.alerts",
    { "aria-live": "assertive" },
    shown.map(([subject, { text, route, action, isUrgent }]) =>
      h(
        "div.banner",
        { key: subject, class: { urgent: isUrgent } },
        h(
          "p",
          null,
          text(),
          queue.length > 1 && [" ", h("small", null, t("alert.more", { count: queue.length - 1 }))],
        ),
        route && h("a.button", { href: route }, t(action ?? "lists.resume")),
        toolButton("close", t("alert.dismiss"), () => setAlert(subject, null), { class: "bare" }),
      ),
    ),
  );
}
