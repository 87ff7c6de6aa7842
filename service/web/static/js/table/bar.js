// The table's one bar: the way home, whose turn it is, the clock and the tools.

import { missedIn } from "../home/open-games.js";
import { duration, listOf, t } from "../i18n/index.js";
import { showRules } from "../learn/how-to-play.js";
import { h } from "../lib/dom.js";
import { HOME } from "../lib/routes.js";
import { explains } from "../ui/explain.js";
import { logo, tag, toolButton } from "../ui/widgets.js";
import { showEmotes, showMenu } from "./menu.js";
import { takeBackTool } from "./practice.js";
import { strengthWords } from "./seats.js";
import { sheetOpener } from "./sheets.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

const HURRY_SECONDS = 10;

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
          table.practice && tag(t("practice.tag")),
          missed && h("span.tag.missed", null, t("table.missed", missed)),
          options !== "" && h("span.tag.unusual", { title: options }, t("table.unusual")),
          strength && h("span.tag.strength", null, strength),
          table.game.name,
        ),
        h("p", { "aria-live": "polite" }, turnText(sitting)),
      ),
      table.turnDeadline &&
        clock(
          sitting.feed.secondsUntil(table.turnDeadline),
          table.reactionWindow?.seconds ?? table.turnSeconds ?? 1,
        ),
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
  if (toAct === null) return t("table.over");
  if (reactionWindow) return t(isMyTurn ? "table.react" : "table.reactions");
  if (isMyTurn) return t("table.your_turn");
  if (deciding.length < 2 && !myChoice) return t("table.their_turn", { name: seats[toAct].name });
  return t("table.waiting_for", { names: listOf(deciding.map(({ seat }) => seats[seat].name)) });
}

/** @param {number} seconds @param {number} allowed */
function clock(seconds, allowed) {
  const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const props = {
    role: "timer",
    class: { hurry: seconds <= HURRY_SECONDS },
    vars: { left: seconds / allowed },
  };
  return h(
    "div.clock",
    { ...props, "aria-label": t("table.time_left") },
    seconds < 7200 ? minutes : duration(seconds),
  );
}
