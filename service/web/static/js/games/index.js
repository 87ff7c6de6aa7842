import { h } from "../lib/dom.js";
import { button, logo } from "../ui/widgets.js";
import { calabaza } from "./calabaza/index.js";
import { kumbha } from "./kumbha/index.js";

/** @type {Record<string, GameLook | undefined>} */
const LOOKS = { CALABAZA: calabaza, KUMBHA: kumbha };

/** A game with no look of its own is played from its log and its moves' labels. @type {GameLook} */
const plain = {
  cover: logo,
  open: () => (scene) =>
    h(
      "div.choices",
      null,
      scene.moves.map((move) => button(move.label, () => scene.play(move))),
    ),
  beatMs: () => 0,
  botDelayMs: 600,
};

/** @param {string} kind */
export const lookOf = (kind) => LOOKS[kind] ?? plain;

/** @param {string} kind */
export const cover = (kind) =>
  h("div.cover", { class: kind.toLowerCase(), "aria-hidden": true }, lookOf(kind).cover());
