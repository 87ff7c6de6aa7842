// The viewer's totals and rating at each game.

import { request } from "../api/client.js";
import { MY_STATISTICS } from "../api/operations.js";
import { session } from "../api/session.js";
import { t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { botName } from "./bots.js";
import { readAfterEachGame } from "./finished-games.js";

/** @param {string} playerId @returns {Page} */
export function statistics(playerId) {
  /** @type {{ myStatistics: GameStatistics[], playerRecord: { ratings: OwnRating[] } | null }} */
  let known = { myStatistics: [], playerRecord: null };
  const close = readAfterEachGame(async () => {
    known = await request(MY_STATISTICS, { playerId });
    redraw();
  });
  function view() {
    const cards = session.games.flatMap(({ kind, name }) => {
      const totals = known.myStatistics.find(({ game }) => game === kind);
      const rating = known.playerRecord?.ratings.find(({ game }) => game === kind);
      return totals?.played || rating ? [card(name, totals, rating)] : [];
    });
    const title = h("h2", null, t("stats.title"));
    return cards.length > 0 && h("section.panel.statistics", null, title, cards);
  }
  return { view, close };
}

/** @param {string} name @param {GameStatistics} [totals] @param {OwnRating} [rating] */
const card = (name, totals, rating) => [
  h("h3", null, name),
  h(
    "dl.figures",
    null,
    totals && [
      figure(t("stats.played"), totals.played),
      figure(t("stats.won"), totals.won),
      totals.drawn > 0 && figure(t("stats.drawn"), totals.drawn),
      figure(t("stats.streak"), totals.currentStreak),
      figure(t("stats.best_streak"), totals.bestStreak),
    ],
  ),
  rating &&
    h(
      "p.rating",
      null,
      h("strong", null, t("stats.rating", { rating: rating.rating })),
      h(
        "small",
        null,
        t(rating.provisional ? "stats.provisional" : "leaders.record", {
          wins: rating.wins,
          games: rating.games,
        }),
      ),
    ),
  totals && byOpponent(totals),
];

/** @param {string} label @param {Child} value */
const figure = (label, value) => h("div", null, h("dt", null, label), h("dd", null, value));

/** @param {GameStatistics} totals */
function byOpponent({ solo, cooperative, againstPeople, againstBots }) {
  const tallies = [
    { label: t("stats.people"), ...againstPeople },
    ...againstBots.map((tally) => ({ label: t("stats.bot", { name: botName(tally) }), ...tally })),
    { label: t("stats.cooperative"), ...cooperative },
    { label: t("games.solo"), ...solo },
  ];
  const lines = tallies
    .filter(({ played }) => played)
    .map(({ label, won, played }) =>
      figure(label, t("leaders.record", { wins: won, games: played })),
    );
  const summary = h("summary", null, t("stats.by_opponent"));
  return lines.length > 0 && h("details", null, summary, h("dl.by-opponent", null, lines));
}
