// One game's deal for a day, with the viewer's try at it.

import { request } from "../api/client.js";
import { DAILY_DEAL, DAILY_STANDINGS } from "../api/operations.js";
import { Pages } from "../api/pages.js";
import { gameName, session } from "../api/session.js";
import { readAfterEachGame } from "../home/finished-games.js";
import { moreButton, rankRow } from "../home/rows.js";
import { decimal, t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { openDialog } from "../ui/dialog.js";
import { notify } from "../ui/notices.js";
import { shareText } from "../ui/share.js";
import { button, tag } from "../ui/widgets.js";

const SCORING_MS = 3000;
/** A rank moves as others play, and the day ends. */
const REREAD_MS = 60_000;

/** @param {string} game @param {string} [day] Today's if left out. */
export function followDeal(game, day) {
  let timer = 0;
  let isClosed = false;
  const stop = readAfterEachGame(read);
  const followed = {
    deal: /** @type {DailyDeal | null} */ (null),
    close() {
      isClosed = true;
      stop();
      clearTimeout(timer);
    },
  };
  async function read() {
    try {
      if (!followed.deal || !document.hidden)
        followed.deal = (await request(DAILY_DEAL, { game, day })).dailyDeal;
      redraw();
    } finally {
      const status = followed.deal?.myTry?.status;
      // A day is named only for a game that has ended, whose try may not say so yet.
      const isScoring = status === "REVIEWING" || (day && status === "PLAYING");
      clearTimeout(timer);
      if (!isClosed)
        timer = setTimeout(() => read().catch(() => {}), isScoring ? SCORING_MS : REREAD_MS);
    }
  }
  return followed;
}

/** How the viewer's try and streak stand. @param {DailyDeal} deal */
export function trySummary({ myTry, myStreak }) {
  const { status, score, rank, rankedCount } = myTry ?? {};
  return [
    status === "REVIEWING" && h("p.note", null, t("daily.scoring")),
    status === "UNFINISHED" && h("p.note", null, t("daily.unfinished")),
    h(
      "p",
      null,
      score && h("span.tag.won", null, t("daily.points", { points: Math.floor(score.points) })),
      rank && tag(t("games.place", { rank, seats: rankedCount ?? rank })),
      myStreak?.current ? tag(t("daily.streak", { days: myStreak.current })) : null,
    ),
  ];
}

/** @param {DailyDeal} deal */
export function shareButton({ myTry }, props = {}) {
  const line = myTry?.shareText;
  return line && button(t("share.share"), () => shareText(line), props);
}

/** @param {string} game @param {DailyDeal} deal */
export function showStandings(game, { day, measure, myTry, myStreak }) {
  const { me } = session;
  const variables = { game, day, programs: Boolean(me?.isProgram) };
  /** @type {Pages<{ rank: number, score: { points: number }, player: Player }>} */
  const pages = new Pages(DAILY_STANDINGS, ({ player }) => player.id, variables);
  pages.loadMore().catch((error) => notify(error.message));
  openDialog(t("daily.standings_of", { game: gameName(game) }), () => {
    const places = pages.items;
    if (me && myTry?.score && myTry.rank && !places.some(({ player }) => player.id === me.id))
      places.push({ rank: myTry.rank, score: myTry.score, player: me });
    const rows = places.map(({ rank, player, score }) =>
      rankRow(rank, player, null, decimal(score.points)),
    );
    return [
      h("p.note", null, t(measure === "SKILL" ? "daily.by_skill" : "daily.by_result")),
      rows.length
        ? h("ol.standings", null, rows)
        : h("p", null, t(pages.isLoaded ? "daily.nobody" : "app.loading")),
      moreButton(pages),
      myStreak?.best ? h("p.note", null, t("daily.best_streak", { days: myStreak.best })) : null,
    ];
  });
}
