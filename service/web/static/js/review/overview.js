// The review's sheet: the chart, luck against skill, the turning points and every decision.

import { percent, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { takeFocus } from "../lib/focus.js";
import { button, logo, select, toolButton } from "../ui/widgets.js";
import { chart } from "./chart.js";
import {
  advice,
  costOf,
  decisionsOf,
  heading,
  isFault,
  turningPointsOf,
  whatHappened,
} from "./moments.js";

/** @typedef {import("./review.js").Review} Review */

/** @param {Review} review */
export function overview(review) {
  const { report, refusal, sitting } = review;
  const seats = sitting.table.seats.map(({ index, name }) => ({ value: index, label: name }));
  const waiting = refusal
    ? [h("p", { role: "alert" }, refusal), button(t("app.retry"), () => review.open())]
    : h("p.pondering", { role: "status" }, logo(), t("review.waiting"));
  return h(
    "section.panel.review",
    { "aria-labelledby": "review-title" },
    h(
      "div.review-head",
      null,
      toolButton("back", t("review.back"), () => review.backToEnding(), {
        class: "bare",
        "data-next": true,
        mounted: takeFocus,
      }),
      h("h2", { id: "review-title" }, t("review.title")),
      seats.length > 1 &&
        select(seats, review.seat ?? 0, (seat) => review.load(Number(seat)), {
          "aria-label": t("review.whose"),
        }),
    ),
    report ? findings(review, report) : waiting,
  );
}

/** @param {Review} review @param {GameReview} report */
function findings(review, report) {
  const [turns, decisions] = [turningPointsOf(report), decisionsOf(report)];
  const faults = decisions.filter(isFault);
  const leaks = decisions.filter((moment) => !isFault(moment) && costOf(moment.decision));
  const ungraded = report.decisions.filter(({ grade }) => !grade).length;
  const drawn = chart(review, report);
  return [
    drawn && h("div", null, h("h3", null, t("review.chances")), drawn),
    luckAndSkill(report),
    turns.length > 0 && [h("h3", null, t("review.turning_points")), list(review, turns, "turns")],
    faults.length > 0 && [h("h3", null, t("review.faults")), list(review, faults, "faults")],
    leaks.length > 0 &&
      h(
        "details",
        { key: "leaks", open: !faults.length },
        h("summary", null, t("review.leaks", { count: leaks.length })),
        list(review, leaks, "leaks"),
      ),
    ungraded > 0 && h("p", null, t("review.ungraded", { count: ungraded, all: decisions.length })),
    decisions.length
      ? h(
          "details",
          { open: !turns.length && !faults.length && !leaks.length },
          h("summary", null, t("review.decisions", { count: decisions.length })),
          list(review, decisions, "decisions"),
        )
      : h("p", null, t("review.no_decisions")),
    drawn && h("p.note", null, t(report.exact ? "review.exact" : "review.estimated")),
  ];
}

/**
 * A chance can be lost and won back many times, so these are shown as parts of their sum.
 * @param {GameReview} report
 */
function luckAndSkill({ luck: rawLuck, totalLoss, accuracy, decisions }) {
  if (rawLuck === null) return null;
  const cost = decisions.reduce((sum, decision) => sum + costOf(decision), 0);
  // The luck that made up for a doubtful loss is as doubtful.
  const luck = rawLuck - (totalLoss - cost);
  const whole = Math.abs(luck) + cost || 1;
  /** @param {string} label @param {number} amount */
  const bar = (label, amount) => [
    h("dt", null, label),
    h(
      "dd",
      { class: { against: amount < 0 }, vars: { size: Math.abs(amount) / whole } },
      h("i"),
      h("strong", null, percent(Math.abs(amount) / whole)),
    ),
  ];
  const fortune = luck < 0 ? "bad_luck" : "good_luck";
  const cause = cost > Math.abs(luck) ? "choices" : fortune;
  return h(
    "div.luck",
    null,
    h("h3", null, t("review.luck_and_skill")),
    h("p.note", null, t("review.parts")),
    h("dl", null, bar(t(`review.${fortune}`), luck), bar(t("review.choices"), -cost)),
    h(
      "p",
      null,
      accuracy !== null &&
        h("strong", null, t("review.accuracy", { share: percent(accuracy / 100) })),
      " ",
      t(`review.mostly_${cause}`),
    ),
  );
}

/** @param {Review} review @param {Moment[]} moments @param {string} name */
function list(review, moments, name) {
  const rows = moments.map((moment, index) =>
    h(
      "li",
      null,
      h(
        "button.moment",
        { type: "button", onclick: () => review.show(moments, index) },
        heading(moment),
        h("span.happened", null, whatHappened(moment, review.sitting)),
        costOf(moment.decision) > 0 && h("span", null, advice(moment)),
      ),
    ),
  );
  return h("ol.moments", { key: name, class: name }, rows);
}
