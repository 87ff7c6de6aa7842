// The daily deals on the home page.

import { START_DAILY } from "../api/operations.js";
import { mutate, session } from "../api/session.js";
import { row } from "../home/rows.js";
import { dateOf, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { go, tableRoute } from "../lib/routes.js";
import { attempt } from "../ui/notices.js";
import { button, toolButton } from "../ui/widgets.js";
import { followDeal, shareButton, showStandings, trySummary } from "./deal.js";

/** @returns {Page} */
export function dailyPanel() {
  const deals = session.games.map(({ kind }) => followDeal(kind));
  function view() {
    const endsAt = deals.find(({ deal }) => deal)?.deal?.endsAt;
    const rows = session.games.map((game, index) => dealRow(game, deals[index].deal));
    return h(
      "section.panel.daily",
      null,
      h("h2", null, t("daily.title")),
      h("p.note", null, t("daily.help")),
      h("ul.rows", null, rows),
      endsAt && h("p.note", null, t("daily.next", { time: dateOf(endsAt) })),
    );
  }
  return { view, close: () => deals.forEach((each) => each.close()) };
}

/** @param {Game} game @param {DailyDeal | null} deal */
function dealRow({ kind, name }, deal) {
  const start = async () => go(tableRoute((await mutate(START_DAILY, { game: kind })).table.id));
  const own = deal?.myTry;
  const step = own
    ? shareButton(deal) ||
      h(
        "a.button",
        { href: tableRoute(own.tableId) },
        t(own.status === "PLAYING" ? "daily.go_on" : "alert.see"),
      )
    : button(t("daily.play"), () => attempt("open", start), {
        "aria-label": t("daily.play_game", { game: name }),
      });
  const standings = toolButton(
    "chart",
    t("daily.standings_of", { game: name }),
    () => deal && showStandings(kind, deal),
    {
      class: "bare",
      disabled: !deal,
    },
  );
  return row(kind, name, deal && trySummary(deal), h("div.actions", null, step, standings));
}
