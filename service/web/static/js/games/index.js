import { h } from "../lib/dom.js";
import { calabaza } from "./calabaza/index.js";
import { HOSTED } from "./hosted.js";
import { kumbha } from "./kumbha/index.js";
import { plainLook } from "./plain/index.js";

/** @type {Record<string, GameLook | undefined>} */
const LOOKS = { CALABAZA: calabaza, KUMBHA: kumbha };

/** @param {string} kind */
export const lookOf = (kind) =>
  (LOOKS[kind] ??= plainLook(HOSTED.find((game) => game.kind === kind) ?? { kind }));

/** @param {string} kind */
export const cover = (kind) =>
  h("div.cover", { class: kind.toLowerCase(), "aria-hidden": true }, lookOf(kind).cover());
