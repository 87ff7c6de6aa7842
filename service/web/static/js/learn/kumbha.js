// Kumbha for a newcomer: its four pictures, and what the guide says at each turn.

import { colorName, pyramidArt, tint } from "../games/kumbha/pyramid.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { icon } from "../ui/widgets.js";

const RAINBOW = { legend: [] };
/** @type {KumbhaColor[]} */
const COLORS = ["RED", "YELLOW", "GREEN", "BLUE", "BLACK"];
// The group's size at which the guide turns from building to spending a small.
const TIME_FOR_A_SMALL = 4;

/** @type {Course<KumbhaState>} */
export const kumbhaCourse = {
  // The player starts, and has drawn all of their colour by the sixth turn. Until then the bot
  // holds no small, so whatever it plays it cannot spoil the lesson.
  seed: "first-1354081",
  steps: () => [
    step("goal", grid(["BLUE", "blue", "BLUE"], ["blue", "BLUE", "blue"])),
    step("place", grid(["+red", "RED", "+GREEN"], [])),
    step("smalls", h("div.smalls", null, COLORS.map(small))),
    step("bag", grid(["bag", "blue", "BLUE"], ["red", "RED", "blue"])),
  ],
  lesson,
};

/** @param {"goal" | "place" | "smalls" | "bag"} name @param {Child} picture */
const step = (name, picture) => ({
  picture,
  title: t(`how.kumbha.${name}`),
  text: t(`how.kumbha.${name}_text`),
});

/** @param {KumbhaColor} color */
const small = (color) => pyramidArt(RAINBOW, { color, size: "SMALL" });

/**
 * A colour in capitals is a large pyramid, and in small letters a medium. A + marks a new one.
 * @param {string[][]} rows
 */
const grid = (...rows) => h("div.sketch-grid", null, rows.flat().map(cell));

/** @param {string} name */
function cell(name) {
  if (name === "bag") return h("span", null, icon("bag"), 0);
  const color = /** @type {KumbhaColor} */ (name.replace("+", "").toUpperCase());
  const size = name.endsWith(color) ? "LARGE" : "MEDIUM";
  const classes = { [tint(RAINBOW, color)]: true, round: size === "MEDIUM", new: name[0] === "+" };
  return h("i", { class: classes }, pyramidArt(RAINBOW, { color, size }));
}

/** @type {Course<KumbhaState>["lesson"]} */
function lesson(state, table, log) {
  const { goal } = state.seats[table.mySeat ?? 0];
  if (!goal) return { topic: "none", text: "" };
  const joined = state.largestGroups.find(({ color }) => color === goal)?.pyramidCount ?? 0;
  const values = { color: colorName(state, goal), count: state.groupSizeToWin, joined };
  const mine = log.filter(({ seat }) => seat === table.mySeat);
  const turns = mine.filter(({ __typename }) => __typename === "MovePlayedEvent").length;
  const hasGrabbed = mine.some(({ __typename }) => __typename === "KumbhaGrabbedEvent");
  const { move: build, size } = buildingMove(state, table.legalMoves, goal, joined);
  const isShift = build?.__typename === "KumbhaRelocateMove";
  const grab = grabbingMove(state, table.legalMoves, goal);
  /** @param {KumbhaTopic} topic */
  const say = (topic, move = build) => ({ topic, text: t(`guide.kumbha.${topic}`, values), move });

  if (size >= state.groupSizeToWin) return say(isShift ? "shift_to_win" : "last");
  if (grab && !hasGrabbed && (joined >= TIME_FOR_A_SMALL || !build)) return say("grab", grab);
  if (!state.bagCount) return say("bag");
  if (!build) return say("none");
  if (isShift) return say("shift");
  return say(/** @type {const} */ (["goal", "place", "rival"])[turns] ?? "build");
}

/**
 * The legal move that makes the goal's largest group largest, if any makes it grow, and that size.
 * A small is spent only where it does better than laying a pyramid.
 * @param {KumbhaState} state @param {GameMove[]} moves @param {KumbhaColor} goal @param {number} joined
 * @returns {{ move?: GameMove, size: number }}
 */
function buildingMove({ board }, moves, goal, joined) {
  const own = board.filter(({ color }) => color === goal);
  const places = moves.flatMap((move) =>
    move.__typename === "KumbhaPlaceMove" && move.pyramid.color === goal
      ? { move, size: largestGroup([...own, move]) }
      : [],
  );
  const shifts = moves.flatMap((move) => {
    if (move.__typename !== "KumbhaRelocateMove") return [];
    const rest = own.filter(({ x, y }) => x !== move.fromX || y !== move.fromY);
    if (rest.length === own.length) return [];
    return { move, size: largestGroup([...rest, { x: move.toX, y: move.toY }]) };
  });
  const growing = [...places, ...shifts].filter(({ size }) => size > joined);
  return growing.sort((a, b) => b.size - a.size)[0] ?? { size: joined };
}

/** @param {Cell} a @param {Cell} b */
const touch = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) === 1;

/** How many of these cells are joined, at most. @param {Cell[]} cells */
function largestGroup(cells) {
  const sizes = cells.map((start) => {
    const group = new Set([start]);
    for (const member of group) for (const cell of cells) if (touch(member, cell)) group.add(cell);
    return group.size;
  });
  return Math.max(...sizes);
}

/**
 * The legal Grab that takes the best joined pyramid of another colour.
 * @param {KumbhaState} state @param {GameMove[]} moves @param {KumbhaColor} goal
 */
function grabbingMove({ board }, moves, goal) {
  const kin = (/** @type {Pyramid & Cell} */ piece) => neighboursOf(board, piece, piece.color);
  const [prey] = board.filter(({ color }) => color !== goal).sort((a, b) => kin(b) - kin(a));
  return moves.find(
    (move) => move.__typename === "KumbhaGrabMove" && move.x === prey?.x && move.y === prey.y,
  );
}

/** @param {KumbhaState["board"]} board @param {Cell} cell @param {KumbhaColor} color */
const neighboursOf = (board, cell, color) =>
  board.filter((p) => p.color === color && touch(p, cell)).length;
