// My games: all of them on a page of their own, and the most pressing on the home page.

import { session } from "../api/session.js";
import { language, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { HOME, MY_GAMES } from "../lib/routes.js";
import { pastTournaments } from "../tournament/panel.js";
import { deadEnd, select } from "../ui/widgets.js";
import { finishedGameRow, finishedGames } from "./finished-games.js";
import { needsMe, openGameRow, openGames } from "./open-games.js";
import { opponentsPanel } from "./opponents.js";
import { moreButton } from "./rows.js";
import { statistics } from "./statistics.js";

const PAGE = 10;
const AT_HOME = { idle: 3, finished: 2 };

/** The home page's part. Nothing that waits for the player is left out of it. @returns {Page} */
export function myGamesInBrief() {
  if (!session.me) return { view: () => null };
  const finished = finishedGames(AT_HOME.finished);
  function view() {
    const open = openGames();
    const shown = open.slice(0, open.filter(needsMe).length + AT_HOME.idle);
    const latest = finished.latestFirst().slice(0, AT_HOME.finished);
    const rows = [
      ...shown.map(openGameRow),
      ...latest
        .filter(({ tableId }) => !shown.some(({ id }) => id === tableId))
        .map(finishedGameRow),
    ];
    const count = open.length - shown.length;
    return (
      rows.length > 0 &&
      h(
        "section.panel.mine",
        null,
        h("h2", null, t("games.title")),
        h("ul.rows", null, rows),
        h(
          "a.button.show-more",
          { href: MY_GAMES },
          t(count ? "games.all_and_open" : "games.all", { count }),
        ),
      )
    );
  }
  return { view, close: finished.close };
}

/** The page as it was left, for when Back leads to it again.
 * @type {{ visit: string, parts: Page[], scrollY: number } | null} */
let kept = null;

/** What this entry of the browser's history showed, or else a fresh page.
 * @param {string} playerId */
function resume(playerId) {
  const id = history.state?.myGames ?? Math.random();
  history.replaceState({ ...history.state, myGames: id }, "");
  const visit = [id, playerId, language].join();
  if (kept?.visit === visit) return kept;
  kept?.parts.forEach((part) => part.close?.());
  const parts = [
    statistics(playerId),
    pastGames(history.state.game),
    opponentsPanel(),
    pastTournaments(),
  ];
  return (kept = { visit, parts, scrollY: 0 });
}

/** @returns {Page} */
export function myGamesPage() {
  const title = () => t("games.title");
  if (!session.me) return { title, view: () => deadEnd(title(), t("games.none")) };
  const shown = resume(session.me.id);
  function view() {
    const [totals, ...lists] = shown.parts.map((part) => part.view());
    const open = openGames().map(openGameRow);
    return h(
      "div.home.my-games",
      { mounted: () => scrollTo(0, shown.scrollY) },
      h(
        "div.page-title",
        null,
        h("h1", null, title()),
        h("a.button", { href: HOME }, t("games.play")),
      ),
      open.length > 0 &&
        h("section.panel.mine", null, h("h2", null, t("games.open")), h("ul.rows", null, open)),
      h("div.columns", null, totals, h("div.stack", null, lists)),
    );
  }
  return { title, view, close: () => (shown.scrollY = scrollY) };
}

/** @param {string} wanted @returns {Page} */
function pastGames(wanted) {
  let game = session.games.some(({ kind }) => kind === wanted) ? wanted : "";
  let finished = finishedGames(PAGE, game || null);
  const games = session.games.map(({ kind, name }) => ({ value: kind, label: name }));
  /** @param {string} kind */
  function choose(kind) {
    finished.close();
    game = kind;
    history.replaceState({ ...history.state, game }, "");
    finished = finishedGames(PAGE, kind || null);
  }
  function view() {
    const rows = finished.latestFirst().map(finishedGameRow);
    const choices = [{ value: "", label: t("games.every_game") }, ...games];
    return h(
      "section.panel.history",
      null,
      h("h2", null, t("games.finished")),
      games.length > 1 && select(choices, game, choose, { "aria-label": t("games.which") }),
      rows.length
        ? h("ul.rows", null, rows)
        : h("p.note", null, t(finished.pages.isLoaded ? "games.none_finished" : "app.loading")),
      moreButton(finished.pages),
    );
  }
  return { view, close: () => finished.close() };
}
