// The pyramids on the cloth. The style sheet fits their columns and rows to the room that it has.

import { t } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";
import { moveByArrows, takeFocus } from "../../lib/focus.js";
import { isHinted } from "../parts.js";
import { keyOf } from "./choice.js";
import { pyramidArt, pyramidName, tint } from "./pyramid.js";

/** @typedef {import("./choice.js").Choice} Choice */

/**
 * @param {Scene<KumbhaState>} scene
 * @param {Choice} choice
 * @param {import("./choice.js").Target[]} targets
 */
export function board(scene, choice, targets) {
  const { state } = scene;
  const pieces = new Map(state.board.map((piece) => [keyOf(piece), piece]));
  const cells = state.board.length ? state.board : [{ x: 0, y: 0 }];
  // A ring of free cells is always in view, so that nothing shifts when targets light up.
  const [left, right] = span(cells.map(({ x }) => x));
  const [top, bottom] = span(cells.map(({ y }) => y));
  const vars = { left, top, columns: right - left + 1, rows: bottom - top + 1 };
  return h(
    "div.board",
    { role: "group", "aria-label": t("kumbha.board"), tabindex: 0, vars },
    h(
      "div.grid",
      { onkeydown: moveByArrows },
      state.board.map((piece) => links(state, piece, pieces)),
      state.board.map((piece) => tile(scene, piece, choice)),
      vacated(scene),
      targets.map((each, index) => target(scene, choice, each, pieces, index === 0)),
    ),
  );
}

/** @param {number[]} values */
const span = (values) => [Math.min(...values) - 1, Math.max(...values) + 1];

/**
 * Bands between neighbours of a colour.
 * @param {KumbhaState} state
 * @param {Pyramid & Cell} piece
 * @param {Map<string, Pyramid>} pieces
 */
function links(state, { x, y, color }, pieces) {
  const neighbours = { across: { x: x + 1, y }, down: { x, y: y + 1 } };
  return Object.entries(neighbours).map(
    ([way, cell]) =>
      pieces.get(keyOf(cell))?.color === color &&
      h(`div.cell.link.${way}`, { key: keyOf(cell), class: tint(state, color), vars: { x, y } }),
  );
}

/** @param {Scene<KumbhaState>} scene @param {Pyramid & Cell} piece @param {Choice} choice */
function tile({ state, recent }, piece, { lifted }) {
  const { x, y } = piece;
  const placed = recent.some(
    (event) => event.__typename === "KumbhaPlacedEvent" && keyOf(event) === keyOf(piece),
  );
  const moved = recent
    .filter((event) => event.__typename === "KumbhaRelocatedEvent")
    .find(({ toX, toY }) => toX === x && toY === y);
  const classes = {
    [tint(state, piece.color)]: true,
    [piece.size.toLowerCase()]: true,
    placed,
    moved,
    lifted: lifted && keyOf(lifted) === keyOf(piece),
  };
  const vars = { x, y, dx: moved && moved.fromX - x, dy: moved && moved.fromY - y };
  const label = t("kumbha.piece_at", { pyramid: pyramidName(state, piece), x, y });
  return h(
    "div.cell.tile",
    { key: keyOf(piece), class: classes, vars, role: "img", "aria-label": label },
    pyramidArt(state, piece),
  );
}

/** Marks where the last move took a pyramid from. @param {Scene} scene */
const vacated = ({ recent }) =>
  recent.map((event) => {
    if (event.__typename === "KumbhaGrabbedEvent")
      return h("div.cell.vacated", { vars: { x: event.x, y: event.y } });
    return (
      event.__typename === "KumbhaRelocatedEvent" &&
      h("div.cell.vacated", { vars: { x: event.fromX, y: event.fromY } })
    );
  });

/**
 * @param {Scene<KumbhaState>} scene
 * @param {Choice} choice
 * @param {import("./choice.js").Target} target
 * @param {Map<string, Pyramid>} pieces
 * @param {boolean} isFirst
 */
function target(scene, choice, { cell, moves }, pieces, isFirst) {
  const { state } = scene;
  const [move] = moves;
  const occupant = pieces.get(keyOf(cell));
  const lifts = occupant && choice.liftsFirst(move);
  const coming = (choice.lifted && pieces.get(keyOf(choice.lifted))) ?? move.pyramid;
  return h(
    "button.cell.target",
    {
      key: `${choice.picked} ${Boolean(choice.lifted)} ${keyOf(cell)}`,
      class: { occupied: occupant, hinted: moves.some((each) => isHinted(scene, each)) },
      vars: cell,
      "aria-label": lifts
        ? t("kumbha.piece_at", { pyramid: pyramidName(state, occupant), ...cell })
        : move.label,
      onclick: () => (lifts ? (choice.lifted = cell) : scene.play(move)),
      mounted: isFirst && takeFocus,
    },
    !occupant && pyramidArt(state, coming),
  );
}
