// Shows any game from the layout of its state, or by the view that its plug-in brings.

import { language } from "../../i18n/index.js";
import { h, redraw } from "../../lib/dom.js";
import { button, logo } from "../../ui/widgets.js";
import { ownFields } from "../fields.js";
import { Draft } from "./draft.js";
import { frame } from "./frame.js";
import { inMyLanguage } from "./words.js";

/** @param {HostedGame} game @returns {GameLook} */
export function plainLook(game) {
  const fields = game.layout?.fields ?? [];
  /** @type {PlugInView | undefined} */
  let ownView;
  let isAsked = false;

  /** @param {any} move */
  const withOwnFields = (move) => ({
    ...move,
    ...ownFields(move, move.__typename, game.moveFields?.[move.__typename] ?? []),
  });

  /** @param {string} name */
  const label = (name) => inMyLanguage(fields.find((field) => field.name === name)?.label);

  /** @param {Scene<any>} given @param {Draft} draft */
  function draw(given, draft) {
    const state = ownFields(given.state, game.kind, fields);
    const scene = { ...given, state, moves: given.moves.map(withOwnFields) };
    const framed = (parts = {}) => frame(game, scene, draft, parts);
    if (!ownView) return framed();
    const played = scene.log.flatMap((event) =>
      event.__typename === "MovePlayedEvent" && event.move
        ? { seat: event.seat, move: withOwnFields(event.move) }
        : [],
    );
    try {
      return ownView({ ...scene, played }, { h, button, language, label, frame: framed });
    } catch (error) {
      // The game stays playable without its picture.
      console.error(error);
      ownView = undefined;
      return framed();
    }
  }

  function open() {
    if (game.view && !isAsked) {
      isAsked = true;
      import(game.view).then((module) => {
        ownView = module.default;
        redraw();
      }, console.error);
    }
    /** @type {Draft | undefined} */
    let draft;
    return (/** @type {Scene<any>} */ scene) => {
      if (draft?.moveCount !== scene.table.moveCount) draft = new Draft(scene.table);
      return draw(scene, draft);
    };
  }

  return { cover: logo, open, beatMs: () => 0, botDelayMs: 900 };
}
