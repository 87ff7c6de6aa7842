// The guide at a first game. It answers to the position, so the player may stray from its advice.

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { News } from "../table/news.js";
import { toolButton } from "../ui/widgets.js";
import { courseOf, guideAt, isGuided } from "./courses.js";

/** @typedef {import("../table/sitting.js").Sitting} Sitting */

/** What the guide says now, if this is a guided game and the player is to move. @param {Sitting} sitting */
export function lessonAt({ table, log, moves }) {
  if (!moves.length || !isGuided(table)) return undefined;
  return courseOf(table.game.kind)?.lesson(table.state, table, log);
}

/** @param {Sitting} sitting */
const hasAlerts = ({ log, table }) => new News(log, table).alerts.size > 0;

/**
 * The guide's words take the place of the strip's `news` on the player's turn, unless that has
 * something that they must not miss.
 * @param {Sitting} sitting @param {Child} news
 */
export function withGuide(sitting, news) {
  if (!isGuided(sitting.table)) return news;
  const lesson = hasAlerts(sitting) ? undefined : lessonAt(sitting);
  return [!lesson && news, guide(sitting, lesson)];
}

/** The guide's words in a row of their own, while the strip is taken. @param {Sitting} sitting */
export function guideUnderNews(sitting) {
  const lesson = lessonAt(sitting);
  return lesson && hasAlerts(sitting) && guide(sitting, lesson);
}

/** @param {Sitting} sitting @param {Lesson | undefined} lesson */
function guide({ table }, lesson) {
  const stop = () => guideAt(table.game.kind, null);
  return h(
    "div.guide",
    { class: { silent: !lesson } },
    h("p", { "aria-live": "polite" }, lesson?.text),
    lesson && toolButton("close", t("guide.stop"), stop, { class: "bare" }),
  );
}
