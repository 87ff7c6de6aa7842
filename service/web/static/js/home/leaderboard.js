import { request } from "../api/http.js";
import { LEADERBOARD } from "../api/operations.js";
import { session } from "../api/session.js";
import { t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { notify } from "../ui/notices.js";

/** @returns {Page} */
export function leaderboard() {
  /** @type {Record<string, PlayerRating[] | undefined>} */
  const ratings = {};
  for (const { kind } of session.games) {
    request(LEADERBOARD, { game: kind }).then(
      ({ leaderboard: page }) => {
        ratings[kind] = page.ratings;
        redraw();
      },
      (error) => notify(error.message),
    );
  }
  function view() {
    const boards = session.games.map(({ kind, name }) => board(name, ratings[kind] ?? []));
    const body = boards.some(Boolean) ? boards : h("p.note", null, t("leaders.empty"));
    return h("section.panel.leaders", null, h("h2", null, t("leaders.title")), body);
  }
  return { view };
}

/** @param {string} game @param {PlayerRating[]} ratings */
function board(game, ratings) {
  const rows = ratings.map(({ rank, player, rating, games, wins }) =>
    h(
      "li",
      { class: { me: player.id === session.me?.id } },
      h("span.rank", null, rank),
      h(
        "span.who",
        null,
        h("bdi", null, player.name),
        h("small", null, t("leaders.record", { wins, games })),
      ),
      h("strong", null, rating),
    ),
  );
  return rows.length > 0 && [h("h3", null, game), h("ol.standings", null, rows)];
}
