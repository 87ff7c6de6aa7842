// The leaderboards: of all time or of one season, from the top or around the viewer.

import { LEADERBOARD, SEASONS } from "../api/operations.js";
import { Pages } from "../api/pages.js";
import { session } from "../api/session.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { notify } from "../ui/notices.js";
import { checkbox, segments, select } from "../ui/widgets.js";
import { moreButton, rankRow } from "./rows.js";

const RANKED = /** @type {const} */ (["people", "programs"]);

/** @param {Error} error */
const failed = (error) => notify(error.message);

/** @returns {Page} */
export function leaderboard() {
  /** @type {Pages<{ number: number, name: string | null }>} */
  const seasons = new Pages(SEASONS, ({ number }) => String(number));
  seasons.loadAll().catch(failed);
  const chosen = { who: "people", season: "", isAroundMe: false };
  const mayLookAround = () => session.me?.isProgram === (chosen.who === "programs");
  const around = () => (chosen.isAroundMe && mayLookAround() ? session.me?.id : null);
  const read = () => {
    const season = Number(chosen.season) || null;
    const variables = { programs: chosen.who === "programs", season, around: around() };
    return session.games.map((game) => gameBoard(game, variables));
  };
  let boards = read();

  /** @param {Partial<typeof chosen>} change */
  function choose(change) {
    Object.assign(chosen, change);
    boards = read();
  }

  function seasonChooser() {
    const numbered = seasons.items.map(({ number, name }) => ({
      value: number,
      label: name ?? t("leaders.numbered", { number }),
    }));
    const choices = [{ value: "", label: t("leaders.all_time") }, ...numbered];
    const props = { "aria-label": t("leaders.season") };
    return (
      numbered.length > 0 && select(choices, chosen.season, (season) => choose({ season }), props)
    );
  }

  function view() {
    const shown = boards.map((board) => board());
    const choices = RANKED.map((value) => ({ value, label: t(`leaders.${value}`) }));
    const whyEmpty = around() ? "leaders.unranked" : "leaders.empty";
    return h(
      "section.panel.leaders",
      null,
      h("h2", null, t("leaders.title")),
      segments("ranked", t("leaders.who"), choices, chosen.who, (who) => choose({ who })),
      h(
        "div.fields",
        null,
        seasonChooser(),
        mayLookAround() &&
          checkbox(t("leaders.around"), chosen.isAroundMe, (isAroundMe) => choose({ isAroundMe })),
      ),
      shown,
      h("p.note", null, t(shown.some(Boolean) ? "leaders.help" : whyEmpty)),
    );
  }
  return { view };
}

/** @param {{ kind: string, name: string }} game @param {object} variables @returns {() => Child} */
function gameBoard({ kind, name }, variables) {
  /** @type {Pages<PlayerRating>} */
  const pages = new Pages(LEADERBOARD, ({ player }) => player.id, { game: kind, ...variables });
  pages.loadMore().catch(failed);
  return () => {
    const rows = pages.items.map(({ rank, player, rating, games, wins }) =>
      rankRow(rank, player, t("leaders.record", { wins, games }), rating),
    );
    const list = h("ol.standings", null, rows);
    return rows.length > 0 && h("div", { key: kind }, h("h3", null, name), list, moreButton(pages));
  };
}
