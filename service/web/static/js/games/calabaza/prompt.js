// The question that the viewer must answer, with a button for each legal move.

import { t } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";
import { moveByArrows } from "../../lib/focus.js";
import { isHinted, moveButton } from "../parts.js";
import { filledSackArt, itemArt, pumpkinArt, typeName } from "./cards.js";
import { choiceButton, pumpkinRow } from "./choice.js";
import { arrangeButton, arrangement } from "./cover.js";
import { ITEM_OF_MOVE } from "./marks.js";
import { mySacks, offerOf } from "./offers.js";
import { peekedCards } from "./pick.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @param {CalabazaScene} scene @param {Draft} draft */
export function prompt(scene, draft) {
  const isAsking = scene.moves.length > 0;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") Object.assign(draft, { order: [], covering: null });
    moveByArrows(event);
  };
  return h(
    "div.prompt",
    { onkeydown, class: { urgent: isAsking && scene.state.phase === "DEFENDING" } },
    h("p.ask", { "aria-live": "polite" }, isAsking && question(scene, draft)),
    isAsking && answers(scene, draft),
  );
}

/** @param {CalabazaScene} scene @param {Draft} draft */
function question({ state, table }, { order, covering }) {
  if (order.length) return t("ask.put_back");
  if (covering) return t("ask.arrange");
  const pumpkin = state.pending?.pumpkin ?? mySacks(state, table)[0]?.pumpkin;
  return t(`ask.${state.phase}`, { pumpkin: pumpkin ? typeName(pumpkin) : "" });
}

/** @param {CalabazaScene} scene @param {Draft} draft */
function answers(scene, draft) {
  if (scene.state.peek) return peekedCards(scene, scene.state.peek, draft);
  if (draft.covering) return arrangement(scene, draft.covering, draft);
  const worded = scene.moves
    .filter(({ __typename }) => !["CalabazaHideMove", "CalabazaCoverMove"].includes(__typename))
    .sort((a, b) => placeOf(a) - placeOf(b))
    .map((move) => wordedButton(scene, move));
  return [h("div.choices", null, worded, arrangeButton(scene, draft)), hiding(scene)];
}

/** @param {GameMove} move */
const isDraw = (move) => move.__typename === "CalabazaDrawMove";

/** The first button takes the focus, so what cannot be made good comes last. @param {GameMove} move */
const placeOf = (move) =>
  Number(move.__typename === "CalabazaDiscardSackMove") - Number(isDraw(move));

/** @param {CalabazaScene} scene @param {GameMove} move */
function wordedButton(scene, move) {
  const offer = { ...offerOf(move, scene.state, scene.table), art: artOf(scene, move) };
  return choiceButton(offer, () => scene.play(move), {
    class: { primary: isDraw(move), hinted: isHinted(scene, move) },
  });
}

/** The card that a move uses or gives up. @param {CalabazaScene} scene @param {GameMove} move */
function artOf({ state, table }, { __typename }) {
  if (__typename === "CalabazaLookMove") return filledSackArt(mySacks(state, table)[0].pumpkin);
  if (__typename === "CalabazaSurrenderMove" && state.pending?.pumpkin)
    return pumpkinArt(state.pending.pumpkin);
  const kind = ITEM_OF_MOVE[__typename];
  return kind && itemArt(kind);
}

/** @param {CalabazaScene} scene */
function hiding(scene) {
  const { phase } = scene.state;
  const buttons = scene.moves
    .filter((move) => move.__typename === "CalabazaHideMove")
    .map((move) =>
      moveButton(scene, move, pumpkinArt(move.pumpkin), {
        "aria-label": move.label,
        title: move.label,
      }),
    );
  const offer = {
    label: t(phase === "LOOKING" ? "offer.move_sack" : "offer.hide"),
    cost: t(phase === "TURN" ? "cost.hide_first" : "cost.hide_last"),
  };
  return buttons.length > 0 && pumpkinRow(offer, buttons);
}
