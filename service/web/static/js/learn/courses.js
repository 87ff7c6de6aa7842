// The games that have a pictured summary and a guided first game, and the way into that game.

import { CREATE_TABLE } from "../api/operations.js";
import { mutate, session } from "../api/session.js";
import { lookOf } from "../games/index.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { go, tableRoute } from "../lib/routes.js";
import { recall, remember } from "../lib/storage.js";
import { attempt, isRunning } from "../ui/notices.js";
import { button, toolButton } from "../ui/widgets.js";
import { calabazaCourse } from "./calabaza.js";
import { kumbhaCourse } from "./kumbha.js";

/** @param {string} kind @returns {Course<any> | undefined} */
export const courseOf = (kind) => ({ CALABAZA: calabazaCourse, KUMBHA: kumbhaCourse })[kind];

/** Whether this browser opened the table as a guided game. @param {GameTable} table */
export const isGuided = ({ id, game }) => recall(`guided.${game.kind}`) === id;

/** @param {string} kind @param {string | null} tableId Null puts the guide away. */
export const guideAt = (kind, tableId) => remember(`guided.${kind}`, tableId);

/** Stops offering a game's guide on the home page. @param {string} kind */
export const markAsKnown = (kind) => remember(`knows.${kind}`, "yes");

/** @param {Game} game @param {string} label */
export const guidedGameButton = ({ kind }, label) =>
  button(label, () => attempt("guided", () => openGuidedGame(kind)), {
    class: "primary",
    "aria-busy": isRunning("guided"),
  });

/** @param {string} kind */
async function openGuidedGame(kind) {
  const seed = courseOf(kind)?.seed;
  const { table } = await mutate(CREATE_TABLE, {
    game: kind,
    seats: 2,
    bots: ["EASY"],
    strength: 1,
    seed,
    botSeed: seed,
    botDelayMs: lookOf(kind).botDelayMs,
    visibility: "PRIVATE",
  });
  guideAt(kind, table.id);
  go(tableRoute(table.id));
}

/** The home page's offer of each game that has not been played to its end in this browser. */
export function offerToNewcomer() {
  const games = session.games.filter(({ kind }) => courseOf(kind) && !recall(`knows.${kind}`));
  const decline = () => games.forEach(({ kind }) => markAsKnown(kind));
  return (
    games.length > 0 &&
    h(
      "aside.panel.newcomer",
      { "aria-label": t("learn.guided") },
      h("p", null, h("strong", null, t("learn.new_here")), " ", t("learn.offer")),
      toolButton("close", t("learn.decline"), decline, { class: "bare" }),
      h(
        "div.actions",
        null,
        games.map((game) => guidedGameButton(game, t("learn.start", { game: game.name }))),
      ),
    )
  );
}
