// The step that comes next, what it costs, and the choices that are not on the board.

import { t } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";
import { moveByArrows, takeFocus } from "../../lib/focus.js";
import { seatName } from "../../table/seats.js";
import { toolButton } from "../../ui/widgets.js";
import { moveButton, narration } from "../parts.js";
import { seatBadge } from "./marks.js";
import { useOf } from "./pyramid.js";

/** @typedef {import("./choice.js").Choice} Choice */
/** @typedef {import("./choice.js").Move} Move */

const UNTOLD = ["MovePlayedEvent", "KumbhaDrewEvent", "GameEndedEvent"];

/** @param {Scene<KumbhaState>} scene @param {Choice} choice @param {Move[]} moves */
export function prompt(scene, choice, moves) {
  const { state, table } = scene;
  if (table.status !== "PLAYING") return h("div.prompt", null, narration(lastMove(scene)));
  const aimed = moves.find(({ notation }) => notation === choice.aimed);
  const ask = scene.moves.length > 0 && (aimed ? t("step.aimed") : step(choice, moves[0]));
  const notice = !moves.length && state.help.notice;
  const detail = moves.length ? useOf(state, moves[0].pyramid) : notice || state.help.goal;
  const back = toolButton("back", t("app.back"), () => choice.stepBack(), {
    class: "bare step-back",
  });
  return h(
    "div.prompt",
    null,
    h(
      "div",
      { "aria-live": "polite" },
      h("p.ask", null, ask),
      h("p.detail", { class: { urgent: notice } }, detail),
    ),
    moves.length > 0 &&
      h(
        "div.choices",
        { onkeydown: moveByArrows },
        back,
        aimed ? confirmation(scene, aimed) : offBoard(scene, choice, moves),
      ),
  );
}

/** @param {Scene} scene @param {Move} move */
const confirmation = (scene, move) =>
  moveButton(scene, move, t(move.__typename === "KumbhaGrabMove" ? "step.take" : "step.put"), {
    class: "primary",
  });

/** @param {Scene} scene @param {Choice} choice @param {Move[]} moves */
function offBoard(scene, choice, moves) {
  if (moves.some((move) => choice.cellOf(move))) return null;
  const { mySeat, seats } = scene.table;
  // Partners come in the order of the seats above the board.
  const place = (/** @type {Move} */ move) =>
    "withSeat" in move ? (move.withSeat - (mySeat ?? 0) + seats.length) % seats.length : 0;
  return moves
    .toSorted((a, b) => place(a) - place(b))
    .map((move, index) => {
      const face =
        "withSeat" in move
          ? [
              h("span.partner", null, seatName(seats[move.withSeat])),
              seatBadge(scene.table, move.withSeat),
            ]
          : move.label;
      return moveButton(scene, move, face, {
        "aria-label": move.label,
        mounted: index === 0 && takeFocus,
      });
    });
}

/** What the last move did. Of a re-deal, only the viewer's part is news. @param {Scene} scene */
function lastMove({ recent, table }) {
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
