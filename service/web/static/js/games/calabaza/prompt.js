// The question that the viewer must answer, with a button for each legal move.

import { t } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";
import { moveByArrows } from "../../lib/focus.js";
import { button, icon } from "../../ui/widgets.js";
import { isHinted, moveButton } from "../parts.js";
import { cardFace, itemArt, pumpkinArt } from "./cards.js";

/**
 * The wild cat's cards chosen so far, as positions from 1.
 * @typedef {{ order: number[] }} Picking
 */

const MOST_UNFOLDED = 4;

/** @type {Record<string, CardKind | undefined>} */
const ITEM_OF_MOVE = {
  CalabazaCatMove: "CAT",
  CalabazaJackMove: "JACK",
  CalabazaSprayMove: "SPRAYER",
  CalabazaLookMove: "SACK",
};

/** @param {Scene<CalabazaState>} scene @param {Picking} picking */
export function prompt(scene, picking) {
  const { state, moves } = scene;
  const answers = state.peek ? peekedCards(scene, state.peek, picking) : buttons(scene);
  return h(
    "div.prompt",
    { onkeydown: moveByArrows, class: { urgent: moves.length && state.phase === "DEFENDING" } },
    h("p.ask", { "aria-live": "polite" }, moves.length > 0 && question(scene, picking)),
    moves.length > 0 && answers,
  );
}

/** @param {Scene<CalabazaState>} scene @param {Picking} picking */
function question({ state, table }, { order }) {
  if (order.length) return t("ask.put_back");
  const inSack = state.seats[table.mySeat ?? 0].filledSacks[0]?.pumpkin;
  const pumpkin = state.pending?.pumpkin ?? inSack;
  return t(`ask.${state.phase}`, { pumpkin: pumpkin ? t(`pumpkin.${pumpkin}`).toLowerCase() : "" });
}

/** The pumpkins that a move leaves in sacks, if it is that kind of move. @param {GameMove} move */
function sacked(move) {
  if (move.__typename === "CalabazaHideMove") return [move.pumpkin];
  return move.__typename === "CalabazaCoverMove" ? move.pumpkins : null;
}

/** @param {Scene<CalabazaState>} scene */
function buttons(scene) {
  const isDraw = (/** @type {GameMove} */ move) => move.__typename === "CalabazaDrawMove";
  const plain = scene.moves
    .filter((move) => !sacked(move))
    .sort((a, b) => Number(isDraw(b)) - Number(isDraw(a)));
  const worded = plain.map((move) => {
    const kind = ITEM_OF_MOVE[move.__typename];
    const classes = { primary: isDraw(move), hinted: isHinted(scene, move) };
    return moveButton(scene, move, [kind && itemArt(kind), move.label], { class: classes });
  });
  const pictured = scene.moves.flatMap((move) => {
    const pumpkins = sacked(move);
    if (!pumpkins) return [];
    const face = pumpkins.length ? pumpkins.map(pumpkinArt) : icon("close");
    return [moveButton(scene, move, face, { "aria-label": move.label, title: move.label })];
  });
  const hinted = scene.hinted && sacked(scene.hinted);
  const sacking =
    pictured.length > MOST_UNFOLDED
      ? h(
          "details",
          { open: Boolean(hinted) },
          h("summary", null, itemArt("SACK"), t("ask.arrange")),
          h("div.choices.sacking", null, pictured),
        )
      : h("div.choices.sacking", null, h("span", null, itemArt("SACK"), t("ask.sack")), pictured);
  return [h("div.choices", null, worded), pictured.length > 0 && sacking];
}

/** @param {Scene<CalabazaState>} scene @param {Card[]} cards @param {Picking} picking */
function peekedCards(scene, cards, picking) {
  const choices = cards.map((card, index) => {
    const order = [...picking.order, index + 1];
    const moves = scene.moves.filter(
      (move) =>
        move.__typename === "CalabazaPickMove" &&
        order.every((position, i) => move.order?.[i] === position),
    );
    return h(
      "button.peeked",
      {
        key: `${index} ${picking.order.length}`,
        class: {
          taken: picking.order.includes(index + 1),
          hinted: moves.some((move) => isHinted(scene, move)),
        },
        disabled: !moves.length,
        "data-next": moves.length > 0,
        onclick: () => (moves.length === 1 ? scene.play(moves[0]) : (picking.order = order)),
      },
      cardFace(card),
      // Hints and labels name the cards by their places.
      h("span.place", null, index + 1),
    );
  });
  const back =
    picking.order.length > 0 &&
    button(t("app.back"), () => picking.order.pop(), { class: "quiet" });
  return h("div.choices", null, choices, back);
}
