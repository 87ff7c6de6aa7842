// The table's one bar: the way home, whose turn it is, the clock and the tools.

import { missedIn } from "../home/open-games.js";
import { listOf, t } from "../i18n/index.js";
import { showRules } from "../learn/how-to-play.js";
import { h } from "../lib/dom.js";
import { HOME } from "../lib/routes.js";
import { explains } from "../ui/explain.js";
import { logo, tag, toolButton } from "../ui/widgets.js";
import { clocks } from "./clocks.js";
import { showEmotes, showMenu } from "./menu.js";
import { takeBackTool } from "./practice.js";
import { strengthWords } from "./seats.js";
import { sheetOpener } from "./sheets.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/** @param {Sitting} sitting */
export function turnBar(sitting) {
  const { table, seat } = sitting;
  const isOver = table.status !== "PLAYING";
  const missed = missedIn(table);
  const options = table.unusualOptions.join(" · ");
  const strength = strengthWords(table);
  const remarks = [
    missed && t("table.missed_warning", missed),
    options && t("table.unusual_list", { options }),
    strength && `${strength}.`,
  ].filter(Boolean);
  // A phone has these in the menu alone.
  const roomy = { class: "roomy" };
  return h(
    "div.bar",
    null,
    h(
      "div.whereabouts",
      null,
      h(
        "a.way-home",
        { href: HOME, "aria-label": t("table.home"), title: t("table.home") },
        logo(),
      ),
      h(
        "div.turn",
        {
          class: { mine: table.isMyTurn },
          ...(remarks.length > 0 && explains(remarks.join(" "))),
        },
        h(
          "h1",
          null,
          table.mySeat === null && tag(t("table.watching")),
          table.daily && tag(t("daily.tag")),
          table.practice && tag(t("practice.tag")),
          missed && h("span.tag.missed", null, t("table.missed", missed)),
          options !== "" && h("span.tag.unusual", { title: options }, t("table.unusual")),
          strength && h("span.tag.strength", null, strength),
          table.game.name,
        ),
        h("p", { "aria-live": "polite" }, turnText(sitting)),
      ),
      clocks(sitting),
    ),
    h(
      "div.tools",
      null,
      takeBackTool(sitting),
      seat && table.hints && !isOver && sitting.hints.tool(),
      isOver && sheetOpener(sitting, "ending", "crown", t("table.result")),
      sheetOpener(sitting, "log", "scroll", t("table.log")),
      seat && toolButton("speech", t("table.say"), () => showEmotes(sitting), roomy),
      toolButton("book", t("table.rules"), () => showRules(table.game.kind), roomy),
      toolButton("dots", t("table.more"), () => showMenu(sitting), { key: "more" }),
    ),
  );
}

/** @param {Sitting} sitting */
function turnText({ table, pendingMove }) {
  const { toAct, isMyTurn, seats, deciding, reactionWindow, myChoice } = table;
  if (pendingMove) return t("table.sending");
  if (table.pause?.since) return t("pause.paused");
  if (toAct === null) return t("table.over");
  if (reactionWindow) return t(isMyTurn ? "table.react" : "table.reactions");
  if (isMyTurn) return t("table.your_turn");
  if (deciding.length < 2 && !myChoice) return t("table.their_turn", { name: seats[toAct].name });
  return t("table.waiting_for", { names: listOf(deciding.map(({ seat }) => seats[seat].name)) });
}
