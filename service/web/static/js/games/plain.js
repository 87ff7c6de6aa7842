// Shows any game from the layout of its state, or by the view that its plug-in brings.

import { language } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { button, logo } from "../ui/widgets.js";
import { ownFields } from "./fields.js";

const NOTHING = "—";

/** @param {Record<string, string> | undefined} words */
const inMyLanguage = (words) => words?.[language] ?? words?.en ?? "";

/** @param {Scene<any>} scene @param {number} seat */
const seatName = (scene, seat) => scene.table.seats[seat]?.name ?? String(seat);

/**
 * Puts one value into words. An object fills the blanks of its phrase, or else lists its fields.
 * @param {Scene<any>} scene @param {LayoutField} field @param {any} value @returns {string}
 */
function inWords(scene, field, value) {
  if (value === null) return NOTHING;
  if (Array.isArray(value)) return value.map((item) => inWords(scene, field, item)).join(", ");
  if (typeof value === "boolean") return value ? "✓" : "✗";
  if (field.members) return inMyLanguage(field.members[value]);
  if (!field.fields) return field.blank.endsWith("seat") ? seatName(scene, value) : String(value);
  const parts = new Map(field.fields.map((f) => [f.blank, inWords(scene, f, value[f.name])]));
  const phrase = inMyLanguage(field.phrase);
  if (phrase) return phrase.replace(/\{(\w+)\}/g, (_, blank) => parts.get(blank) ?? "");
  return field.fields.map((f) => `${inMyLanguage(f.label)}: ${parts.get(f.blank)}`).join(" · ");
}

/** @param {Scene<any>} scene @param {LayoutField} field */
function row(scene, field) {
  const value = scene.state[field.name];
  const items = Array.isArray(value) ? value : [value];
  const isBySeat = field.bySeat && items.length === scene.table.seats.length;
  const chips = items.map((item, seat) =>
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

/** @param {Scene<any>} scene */
const choices = (scene) =>
  h(
    "div.choices",
    null,
    scene.moves.map((move) =>
      button(move.label, () => scene.play(move), {
        "data-next": true,
        class: move.notation === scene.hinted?.notation ? "hinted" : "",
      }),
    ),
  );

/** @param {HostedGame | undefined} game @returns {GameLook} */
export function plainLook(game) {
  const fields = game?.layout?.fields ?? [];
  /** @type {PlugInView | undefined} */
  let ownView;
  let isAsked = false;

  /** @param {any} move */
  const withOwnFields = (move) => ({
    ...move,
    ...ownFields(move, move.__typename, game?.moveFields?.[move.__typename] ?? []),
  });

  /** @param {Scene<any>} given */
  function draw(given) {
    const state = ownFields(given.state, game?.kind ?? "", fields);
    const scene = { ...given, state, moves: given.moves.map(withOwnFields) };
    try {
      if (ownView) return ownView(scene, { h, button, language });
    } catch (error) {
      // The game stays playable without its picture.
      console.error(error);
      ownView = undefined;
    }
    return h(
      "div.plain-table",
      null,
      h(
        "div.plain-seats",
        null,
        scene.table.seats.map(({ index }) => scene.nameplate(index)),
      ),
      h(
        "dl",
        { tabindex: 0 },
        fields.map((field) => row(scene, field)),
      ),
      h("div.prompt", null, choices(scene)),
    );
  }

  function open() {
    if (game?.view && !isAsked) {
      isAsked = true;
      import(game.view).then((module) => {
        ownView = module.default;
        redraw();
      }, console.error);
    }
    return draw;
  }

  return { cover: logo, open, beatMs: () => 0, botDelayMs: 900 };
}
