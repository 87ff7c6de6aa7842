// A review's decisions and turning points in one shape, and the words for them.

import { percent, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { isHeadline } from "../table/news.js";

/** @typedef {import("../table/sitting.js").Sitting} Sitting */

const FAULTS = ["INACCURACY", "MISTAKE", "BLUNDER"];

/** What a decision cost, less any loss that may be the coach's own error.
 * @param {ReviewedDecision | undefined} decision */
export function costOf(decision) {
  const loss = decision?.loss ?? 0;
  return loss > (decision?.noise ?? 0) ? loss : 0;
}

/** @param {GameReview} report @returns {Moment[]} */
export const decisionsOf = ({ decisions }) =>
  decisions.map((decision) => {
    const { moveNumber, winChance } = decision;
    const chances =
      winChance === null ? null : { from: winChance, to: winChance - costOf(decision) };
    return { first: moveNumber, last: moveNumber, chances, decision };
  });

/** @param {GameReview} report @returns {Moment[]} */
export const turningPointsOf = ({ turningPoints, decisions }) =>
  turningPoints.map((point) => ({
    first: point.firstMoveNumber,
    last: point.lastMoveNumber,
    chances: { from: point.winChanceBefore, to: point.winChanceAfter },
    decision: decisions.find(
      ({ moveNumber }) => point.byOwnChoice && moveNumber === point.firstMoveNumber,
    ),
  }));

/** @param {Moment} moment */
export const isFault = ({ decision }) => FAULTS.includes(decision?.grade ?? "");

/** Its grade or its luck, where it was, and what it did to the chance. @param {Moment} moment */
export function heading({ first, last, chances, decision }) {
  const luck = chances && chances.to > chances.from ? "LUCKY" : "UNLUCKY";
  const grade = decision ? (decision.grade ?? "UNGRADED") : luck;
  return h(
    "span.moment-heading",
    null,
    h("strong.grade", { "data-grade": grade }, t(`grade.${grade}`)),
    " ",
    h("span", null, t(first === last ? "review.move" : "review.moves", { first, last })),
    " ",
    h("span.chances", null, chances && change(chances, decision)),
  );
}

/**
 * A decision's cost is rounded down to a tenth of a point, so that it never seems to have reached
 * the next grade.
 * @param {{ from: number, to: number }} chances @param {ReviewedDecision} [decision]
 */
function change({ from, to }, decision) {
  const cost = Math.floor(1000 * costOf(decision)) / 1000;
  if (!decision) return `${percent(from)} → ${percent(to)}`;
  if (!cost) return percent(from);
  const before = Math.round(1000 * from) / 1000;
  return `${percent(before, 1)} → ${percent(Math.max(0, before - cost), 1)}`;
}

/** What was played, or else all that followed it. @param {Moment} moment @param {Sitting} sitting */
export function whatHappened({ first, last, decision }, { playback, table }) {
  if (decision)
    return t(decision.byBot ? "review.bot_played" : "review.played", {
      move: decision.played.label,
    });
  return playback.log
    .filter(({ moveNumber }) => moveNumber && first <= moveNumber && moveNumber <= last)
    .filter((event) => isHeadline(event, table))
    .map(({ text }) => text)
    .join(" ");
}

/** The better move if there was one, and the reason for the best. @param {Moment} moment */
export function advice({ decision }) {
  if (!decision?.best) return null;
  const { played, best, reason } = decision;
  const isOther = best.notation !== played.notation;
  return [isOther && h("strong", null, t("review.best", { move: best.label })), " ", reason];
}
