// The viewer's pyramids, and the step that comes next.

import { t } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";
import { moveByArrows, takeFocus } from "../../lib/focus.js";
import { button } from "../../ui/widgets.js";
import { isHinted, moveButton, narration } from "../parts.js";
import { movesWith } from "./choice.js";
import { alike, legendOf, pyramidArt, pyramidName } from "./pyramid.js";

/** @typedef {import("./choice.js").Choice} Choice */

const UNTOLD = ["MovePlayedEvent", "KumbhaDrewEvent", "GameEndedEvent"];

/** @param {Scene<KumbhaState>} scene @param {Choice} choice @param {Pyramid[]} pyramids */
export function hand(scene, choice, pyramids) {
  const { state } = scene;
  const draw = scene.recent.findLast((event) => event.__typename === "KumbhaDrewEvent");
  const drawn = pyramids.findLastIndex((pyramid) => alike(pyramid, draw?.drawnPyramid));
  const buttons = pyramids.map((pyramid, position) => {
    const moves = movesWith(scene, pyramid);
    const action = pyramid.size === "SMALL" && legendOf(state, pyramid.color)?.action;
    const caption = action ? t(`action.${action}`) : t(`size.${pyramid.size}`);
    return h(
      "button.piece",
      {
        key: `${pyramid.color} ${pyramid.size}`,
        class: {
          action,
          drawn: position === drawn,
          hinted: moves.some((move) => isHinted(scene, move)),
        },
        disabled: !moves.length,
        "data-next": moves.length > 0,
        "aria-pressed": moves.length > 0 && position === choice.picked,
        "aria-label": pyramidName(state, pyramid) + (action ? `: ${caption}` : ""),
        onclick: () => choice.pick(position),
      },
      pyramidArt(state, pyramid),
      h("span", null, caption),
    );
  });
  const props = { role: "group", "aria-label": t("kumbha.hand"), onkeydown: moveByArrows };
  return h("div.hand", { ...props, class: { active: scene.moves.length } }, buttons);
}

/**
 * @param {Scene<KumbhaState>} scene
 * @param {Choice} choice
 * @param {import("./choice.js").Move[]} moves
 */
export function prompt(scene, choice, moves) {
  const offBoard = moves.some((move) => choice.cellOf(move)) ? [] : moves;
  const buttons = offBoard.map((move, index) => {
    const face =
      move.__typename === "KumbhaTradeMove" ? scene.table.seats[move.withSeat].name : move.label;
    return moveButton(scene, move, face, {
      "aria-label": move.label,
      mounted: index === 0 && takeFocus,
    });
  });
  return h(
    "div.prompt",
    null,
    h("p.ask", { "aria-live": "polite" }, scene.moves.length > 0 && step(choice, moves[0])),
    moves.length
      ? h(
          "div.choices",
          null,
          buttons,
          button(t("app.back"), () => choice.stepBack(), { class: "quiet" }),
        )
      : narration(news(scene)),
  );
}

/** What the last move did. Of a re-deal, only the viewer's part is news. @param {Scene} scene */
function news({ recent, table }) {
  const goals = recent.filter(({ __typename }) => __typename === "KumbhaGoalRedealtEvent");
  if (goals.length) return [recent[0], ...goals.filter(({ seat }) => seat === table.mySeat)];
  return recent.filter(({ __typename }) => !UNTOLD.includes(__typename));
}

/** @param {Choice} choice @param {KumbhaMove | undefined} move */
function step(choice, move) {
  switch (move?.__typename) {
    case undefined:
      return t("step.pick");
    case "KumbhaPlaceMove":
      return t("step.place");
    case "KumbhaGrabMove":
      return t("step.grab");
    case "KumbhaRelocateMove":
      return t(choice.lifted ? "step.drop" : "step.lift");
    case "KumbhaTradeMove":
      return t("step.trade");
    default:
      return t("step.confirm");
  }
}
