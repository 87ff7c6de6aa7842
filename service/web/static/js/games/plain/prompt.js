// What a plug-in's table asks of the viewer: a move, a reaction, or the next step of a move.

import { t } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";
import { button, toolButton } from "../../ui/widgets.js";
import { moveButton } from "../parts.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @param {Scene<any>} scene @param {Draft} draft @param {GameMove[]} moves Those that need a button. */
export function prompt(scene, draft, moves) {
  const isInSteps = scene.table.movesInSteps && scene.moves.length > 0;
  const buttons = moves.map((move) => moveButton(scene, move, move.label));
  return h(
    "div.prompt",
    null,
    h("p.ask", { "aria-live": "polite" }, question(scene, draft, moves)),
    countdown(scene),
    isInSteps ? steps(scene, draft) : buttons.length > 0 && h("div.choices", null, buttons),
  );
}

/** @param {Scene<any>} scene @param {Draft} draft @param {GameMove[]} withButtons */
function question({ table, moves }, draft, withButtons) {
  if (table.myChoice) return t("plain.sealed", { move: table.myChoice.label });
  if (!moves.length) return null;
  if (table.reactionWindow)
    return t("plain.react", { move: table.reactionWindow.defaultMove.label });
  if (table.movesInSteps)
    return draft.steps.flatMap(({ labels }) => labels).join(" · ") || t("plain.build");
  if (draft.picked !== null) return t("plain.how");
  return withButtons.length < moves.length && t("plain.tap_a_card");
}

/** The bar's clock tells screen readers the same. @param {Scene<any>} scene */
function countdown({ table: { reactionWindow, moveCount }, secondsUntil }) {
  if (!reactionWindow) return null;
  const left = Math.min(secondsUntil(reactionWindow.closesAt), Math.ceil(reactionWindow.seconds));
  const vars = { left: Math.min(1, left / reactionWindow.seconds) };
  return h("div.countdown", { key: moveCount, "aria-hidden": true, vars }, h("i"), left);
}

/** @param {Scene<any>} scene @param {Draft} draft */
function steps(scene, draft) {
  const branches = draft.steps.at(-1)?.branches;
  if (!branches) {
    return draft.hasFailed
      ? button(t("app.retry"), () => draft.step())
      : h("p.note", { key: draft.moveCount, mounted: () => draft.step() }, t("app.loading"));
  }
  const whole = branches.find(({ part }) => part === null)?.example;
  const onward = branches
    .filter(({ part }) => part !== null)
    .map((branch) =>
      button(branch.label, () => draft.step(branch), {
        key: branch.prefix,
        class: { hinted: `${scene.hinted?.notation}:`.startsWith(`${branch.prefix}:`) },
        "data-next": true,
      }),
    );
  return [
    h("div.choices.steps", null, onward),
    h(
      "div.choices",
      null,
      toolButton("back", t("app.back"), () => draft.stepBack(), {
        class: "bare",
        disabled: draft.steps.length < 2,
      }),
      whole &&
        moveButton(scene, whole, t("plain.play", { move: whole.label }), { class: "primary" }),
    ),
  ];
}
