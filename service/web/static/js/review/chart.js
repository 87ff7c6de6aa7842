// The chance to win through a game, with its turning points numbered and its faults dotted.

import { percent, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { decisionsOf, isFault, turningPointsOf } from "./moments.js";

const [WIDTH, HEIGHT] = [320, 116];
const PLOT = { left: 36, right: WIDTH - 10, top: 10, bottom: HEIGHT - 22 };

/** @param {import("./review.js").Review} review @param {GameReview} report */
export function chart(review, report) {
  const { table } = review.sitting;
  const [decisions, turns] = [decisionsOf(report), turningPointsOf(report)];
  const points = chancesByMove(table, report.seat, [...decisions, ...turns]);
  if (points.length < 2) return null;
  const x = (/** @type {number} */ move) =>
    PLOT.left + ((PLOT.right - PLOT.left) * move) / table.moveCount;
  const y = (/** @type {number} */ chance) => PLOT.bottom - (PLOT.bottom - PLOT.top) * chance;
  const line = points.map(([move, chance]) => `${x(move)},${y(chance)}`).join(" ");
  const [[firstMove, start], [lastMove, end]] = [points[0], points[points.length - 1]];
  const spot = (/** @type {Moment} */ { last, chances }) => ({
    transform: `translate(${x(last)} ${y(chances?.to ?? 0)})`,
  });

  const showNearest = (/** @type {MouseEvent} */ { currentTarget, clientX }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const across = ((clientX - box.left) * WIDTH) / box.width;
    const [nearest] = [turns, decisions]
      .flatMap((moments) =>
        moments.map(({ last }, index) => ({ moments, index, gap: Math.abs(x(last) - across) })),
      )
      .sort((a, b) => a.gap - b.gap);
    review.show(nearest.moments, nearest.index);
  };
  const shown = review.moment && x(review.moment.last);
  const label = t("review.chart_label", { start: percent(start), end: percent(end) });
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick: showNearest },
    h("polygon", { points: `${x(firstMove)},${y(0)} ${line} ${x(lastMove)},${y(0)}` }),
    [0, 0.5, 1].map((chance) => [
      h("line", { x1: PLOT.left, x2: PLOT.right, y1: y(chance), y2: y(chance) }),
      h("text", { x: PLOT.left - 3, y: y(chance) + 3, "text-anchor": "end" }, percent(chance)),
    ]),
    h("text", { x: PLOT.left, y: HEIGHT - 3 }, t("review.start")),
    h(
      "text",
      { x: PLOT.right, y: HEIGHT - 3, "text-anchor": "end" },
      t("review.move", { first: table.moveCount }),
    ),
    shown !== undefined && h("line.shown", { x1: shown, x2: shown, y1: y(1), y2: y(0) }),
    h("polyline", { points: line }),
    decisions
      .filter(isFault)
      .map((fault) =>
        h("circle.fault", { r: 4, "data-grade": fault.decision?.grade, ...spot(fault) }),
      ),
    turns.map((turn, index) =>
      h("g.turn-mark", spot(turn), h("circle", { r: 8 }), h("text", { y: 3.5 }, index + 1)),
    ),
  );
}

/**
 * Each known chance with the number of moves played by then, in order.
 * @param {GameTable} table @param {number} seat @param {Moment[]} moments
 */
function chancesByMove({ result, seats, moveCount }, seat, moments) {
  /** @type {Map<number, number>} */
  const known = new Map();
  for (const { first, last, chances } of moments) {
    if (!chances) continue;
    known.set(first - 1, known.get(first - 1) ?? chances.from).set(last, chances.to);
  }
  // Before the deal every seat has an equal share.
  if (known.size && !known.has(0) && seats.length > 1) known.set(0, 1 / seats.length);
  // A forfeit decides a game by other means than its play.
  if (known.size && result && !seats.some(({ forfeited }) => forfeited))
    known.set(moveCount, result.standings.find((each) => each.seat === seat)?.payoff ?? 0);
  return [...known].sort(([a], [b]) => a - b);
}
