// One of the review's moments on the cloth: its controls in the strip, and its caption below.

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { takeFocus } from "../lib/focus.js";
import { tryAgain } from "../table/practice.js";
import { button, icon, segments, toolButton } from "../ui/widgets.js";
import { advice, heading, whatHappened } from "./moments.js";

/** @typedef {import("./review.js").Review} Review */

/** @type {Tour["side"][]} */
const SIDES = ["before", "after"];

/** @param {Review} review */
export function tourControls(review) {
  if (!review.tour) return null;
  const { moments, index, side } = review.tour;
  /** @param {"back" | "forward"} way @param {number} to */
  const arrow = (way, to) =>
    toolButton(way, t(`review.${way}_moment`), () => review.show(moments, to), {
      class: "bare",
      disabled: !moments[to],
    });
  const sides = SIDES.map((value) => ({ value, label: t(`review.${value}`) }));
  return h(
    "div.panel.tour",
    null,
    arrow("back", index - 1),
    segments("side", t("review.position"), sides, side, (to) => review.show(moments, index, to)),
    arrow("forward", index + 1),
    toolButton("chart", t("review.overview"), () => review.open(), {
      class: "bare",
      "data-next": true,
      mounted: takeFocus,
    }),
  );
}

/** @param {Review} review */
export function tourCaption({ moment, tour, sitting, seat }) {
  if (!moment) return null;
  const isBefore = tour?.side === "before";
  const shown = isBefore ? moment.first - 1 : moment.last;
  return h(
    "div.panel.tour-caption",
    { "aria-live": "polite" },
    heading(moment),
    button(
      [icon("undo"), t(isBefore ? "practice.again" : "practice.play_on")],
      () => tryAgain(sitting, shown, seat ?? 0),
      {
        title: t("practice.try_again"),
        disabled: shown >= sitting.table.moveCount,
      },
    ),
    h(
      "p",
      { key: `${moment.first} ${moment.last}`, tabindex: 0 },
      whatHappened(moment, sitting),
      " ",
      advice(moment),
    ),
  );
}
