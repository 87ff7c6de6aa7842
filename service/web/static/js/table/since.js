// "Since my last turn": a strip that stays until the viewer moves, and the list that it opens.

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { icon, toolButton } from "../ui/widgets.js";
import { logLines } from "./log.js";
import { News, isHeadline, lastingText } from "./news.js";
import { paceChooser } from "./pace.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

// More than the widest strip can show.
const MOST_HEADLINES = 8;

/** @param {Sitting} sitting */
export function sinceMyTurn(sitting) {
  const { table, playback } = sitting;
  const news = new News(sitting.log, table);
  const { pointed } = playback;
  const alerts = [...news.alerts.keys()].join(" ");
  const words = pointed
    ? lastingText(pointed, table)
    : [h("strong", null, alerts || `${titleOf(news)}:`), " ", digest(news, table)];
  return h(
    "div.since",
    { class: { alert: alerts && !pointed, pointing: pointed } },
    h(
      "button.since-open",
      { type: "button", "aria-haspopup": "dialog", onclick: () => showStory(sitting) },
      h("span.since-words", null, words),
      icon("forward"),
    ),
    h("span.spoken", { "aria-live": "polite" }, alerts),
    pointed
      ? toolButton("close", t("news.stop_pointing"), () => playback.point(null), { class: "bare" })
      : playback.isWorthSkipping &&
          toolButton("skip", t("news.skip"), () => playback.skip(), { class: "bare" }),
  );
}

/** @param {News} news */
const titleOf = ({ isPersonal }) => t(isPersonal ? "news.since" : "news.latest");

/**
 * The newest move comes first, so that the strip is also the caption of the move on show.
 * @param {News} news @param {GameTable} table
 */
function digest({ since, story }, table) {
  const [missed, all] = [since, story].map((events) => events.filter((e) => isHeadline(e, table)));
  const told = (missed.length ? missed : all)
    .slice(-MOST_HEADLINES)
    .sort((a, b) => Number(b.moveNumber) - Number(a.moveNumber));
  return told.map((event) => lastingText(event, table)).join(" ") || t("news.nothing");
}

/** @param {Sitting} sitting */
function showStory(sitting) {
  const read = () => new News(sitting.log, sitting.table);
  /** The dialog hides the board, so it makes way. @param {TableEvent} event */
  const show = (event) => {
    sitting.playback.point(event);
    closeDialog();
  };
  openDialog(titleOf(read()), () => {
    const { alerts, story } = read();
    const stressed = [...alerts].map(([words, event]) =>
      h("button.since-alert", { type: "button", onclick: () => show(event) }, words),
    );
    const lines = logLines(sitting, story, (event) => ({ onclick: () => show(event) }));
    return [
      stressed,
      lines.length > 0 && h("div.story", null, lines),
      h("p.note", null, t(lines.length ? "news.tap_a_line" : "news.nothing")),
      h("div", null, paceChooser(sitting.table), h("small", null, t("news.pace_help"))),
    ];
  });
}
