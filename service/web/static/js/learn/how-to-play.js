// A game in four pictures, ahead of its full rules.

import { session } from "../api/session.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { markdown } from "../lib/markdown.js";
import { currentRoute } from "../lib/routes.js";
import { openDialog } from "../ui/dialog.js";
import { button } from "../ui/widgets.js";
import { courseOf, guidedGameButton } from "./courses.js";

/** @param {string} kind */
export function showRules(kind) {
  const game = session.games.find((each) => each.kind === kind);
  if (game) openDialog(game.name, howToPlay(game));
}

/** The body of a game's dialog of rules. @param {Game} game */
function howToPlay(game) {
  const course = courseOf(game.kind);
  let pictured = true;
  const turnPage = (/** @type {string} */ label) =>
    button(label, () => (pictured = !pictured), { "data-next": true });
  const rules = () => h("div.prose", { tabindex: 0 }, markdown(game.rules));
  return () => {
    if (!course) return rules();
    if (!pictured) return [turnPage(t("learn.how")), rules()];
    return h(
      "div.how-to-play",
      null,
      h("ol", { "aria-label": t("learn.how") }, course.steps().map(stepView)),
      h(
        "div.actions",
        null,
        turnPage(t("learn.full_rules")),
        currentRoute().name !== "table" && guidedGameButton(game, t("learn.guided")),
      ),
    );
  };
}

/** @param {PicturedStep} step */
const stepView = ({ picture, title, text }) =>
  h(
    "li",
    null,
    h("div.sketch", { "aria-hidden": true }, picture),
    h("p", null, h("strong", null, title), " ", text),
  );
