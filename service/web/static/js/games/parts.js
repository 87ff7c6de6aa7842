// Pieces that every game's view uses.

import { h } from "../lib/dom.js";
import { button } from "../ui/widgets.js";

/**
 * Whether a short account of its move tells the event, by one game's idea of news.
 * @param {GameNews | undefined} news @param {TableEvent} event @param {GameTable} table
 */
export const isHeadlineIn = (news, event, table) =>
  event.moveNumber !== null && event.text !== "" && !event.repeats && !news?.isDetail(event, table);

/** @param {Scene} scene @param {GameMove} move */
export const isHinted = (scene, move) => scene.hinted?.notation === move.notation;

/** @param {Scene} scene @param {GameMove} move @param {Child} face */
export const moveButton = (scene, move, face, props = {}) =>
  button(face, () => scene.play(move), {
    key: move.notation,
    class: { hinted: isHinted(scene, move) },
    "data-next": true,
    ...props,
  });

/**
 * What has just happened. The log tells the same to screen readers.
 * @param {TableEvent[]} events
 */
export const narration = (events) =>
  h("p.narration", { "aria-hidden": true }, events.map(({ text }) => text).join(" "));
