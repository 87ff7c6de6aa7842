// The viewer's hand in a plug-in's game, where a tap on a card plays it.

import { t } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";
import { spoken } from "../../ui/widgets.js";
import { isHinted } from "../parts.js";
import { inWords } from "./words.js";

/** @param {unknown} a @param {unknown} b */
const areSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Hand {
  /** @type {unknown[]} */
  #cards = [];
  /** The field of the state that holds it, if there is one. @type {LayoutField | undefined} */
  field;

  /** @param {HostedGame} game @param {Scene<any>} scene @param {import("./draft.js").Draft} draft */
  constructor(game, scene, draft) {
    this.game = game;
    this.scene = scene;
    this.draft = draft;
    const { hand, hands } = scene.state;
    const cards = hand ?? hands?.[scene.table.mySeat ?? -1];
    if (!Array.isArray(cards) || !Object.keys(game.moveFields ?? {}).some(this.#cardField)) return;
    this.#cards = cards;
    this.field = game.layout?.fields?.find(({ name }) => name === (hand ? "hand" : "hands"));
  }

  /** The moves that need a button: those of the chosen card, or else those of no card. */
  get otherMoves() {
    const { picked } = this.draft;
    if (picked !== null) return this.#movesWith(this.#cards[picked]);
    const inHand = new Set(this.#cards.flatMap((card) => this.#movesWith(card)));
    return this.scene.moves.filter((move) => !inHand.has(move));
  }

  /** @param {FrameParts["card"]} draw */
  view(draw) {
    const { field, scene, draft } = this;
    if (!field) return null;
    const cards = this.#cards.map((card, place) => {
      const name = inWords(scene, field, card);
      const moves = this.#movesWith(card);
      const hasChoice = moves.length > 1;
      const choose = () => (hasChoice ? draft.pick(place) : scene.play(moves[0]));
      const props = {
        type: "button",
        key: name,
        class: { drawn: draw, hinted: moves.some((move) => isHinted(scene, move)) },
        disabled: !moves.length,
        "aria-pressed": hasChoice ? draft.picked === place : null,
        "data-next": moves.length > 0,
        onclick: choose,
      };
      const face = h("span", { "aria-hidden": true }, draw ? draw(card) : name);
      return h("button.held", props, face, spoken(moves.length === 1 ? moves[0].label : name));
    });
    return h("div.plain-hand", { role: "group", "aria-label": t("plain.hand") }, cards);
  }

  /**
   * The field in which a type of move names its card. A number or a text could as well be a place
   * or a bid, so it counts only if it is called `card`.
   * @param {string} type
   */
  #cardField = (type) => {
    const fields = this.game.moveFields?.[type] ?? [];
    const first = fields[0]?.fields || fields[0]?.members ? fields[0] : undefined;
    return fields.find(({ name }) => name === "card") ?? first;
  };

  /** @param {unknown} card */
  #movesWith(card) {
    const moves = this.scene.table.movesInSteps ? [] : this.scene.moves;
    return moves.filter((/** @type {any} */ move) =>
      areSame(move[this.#cardField(move.__typename)?.name ?? ""], card),
    );
  }
}
