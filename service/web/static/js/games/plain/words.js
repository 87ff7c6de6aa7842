// A plug-in's state in words, by the layout that the server sends.

import { language } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";

const NOTHING = "—";
const NAMES_A_SEAT = /seat$|_seats$/;

/** @param {Record<string, string> | undefined} words */
export const inMyLanguage = (words) => words?.[language] ?? words?.en ?? "";

/** @param {Scene<any>} scene @param {number} seat */
const seatName = (scene, seat) => scene.table.seats[seat]?.name ?? String(seat);

/**
 * Puts one value into words. An object fills the blanks of its phrase, or else lists its fields.
 * @param {Scene<any>} scene @param {LayoutField} field @param {any} value @returns {string}
 */
export function inWords(scene, field, value) {
  if (value === null) return NOTHING;
  if (Array.isArray(value))
    return value.map((item) => inWords(scene, field, item)).join(", ") || NOTHING;
  if (typeof value === "boolean") return value ? "✓" : "✗";
  if (field.members) return inMyLanguage(field.members[value]);
  if (!field.fields) return NAMES_A_SEAT.test(field.blank) ? seatName(scene, value) : String(value);
  const parts = new Map(field.fields.map((f) => [f.blank, inWords(scene, f, value[f.name])]));
  const phrase = inMyLanguage(field.phrase);
  if (phrase) return phrase.replace(/\{(\w+)\}/g, (_, blank) => parts.get(blank) ?? "");
  return field.fields.map((f) => `${inMyLanguage(f.label)}: ${parts.get(f.blank)}`).join(" · ");
}

/**
 * One field of the state, as a term and its values.
 * @param {Scene<any>} scene @param {LayoutField} field
 * @param {number | null} [leftOut] A seat whose item is shown elsewhere.
 */
export function row(scene, field, leftOut = null) {
  const value = scene.state[field.name];
  const items = Array.isArray(value) ? value : [value];
  const isBySeat =
    (field.bySeat || field.name === "hands") && items.length === scene.table.seats.length;
  const chips = items.map(
    (item, seat) =>
      seat !== leftOut &&
      h(
        "span.chip",
        null,
        isBySeat && h("b", null, `${seatName(scene, seat)}: `),
        inWords(scene, field, item),
      ),
  );
  return h(
    "div",
    null,
    h("dt", null, inMyLanguage(field.label)),
    h("dd", null, chips.length ? chips : NOTHING),
  );
}
