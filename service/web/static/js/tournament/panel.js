// Tournaments on the home page: the viewer's own, and the public ones that are not over.

import { TOURNAMENTS } from "../api/operations.js";
import { Pages } from "../api/pages.js";
import { session } from "../api/session.js";
import { moreButton, row } from "../home/rows.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { tournamentRoute } from "../lib/routes.js";
import { notify } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { stageOf, titleOf, tournamentTags } from "./parts.js";
import { showHosting } from "./setup.js";

const OPEN = ["WAITING", "PLAYING"];

/** @param {{ mine?: boolean, statuses: string[] }} filter */
function shelf(filter) {
  /** @type {Pages<Tournament>} */
  const pages = new Pages(TOURNAMENTS, ({ id }) => id, { filter });
  if (session.me || !filter.mine) pages.loadMore().catch((error) => notify(error.message));
  return pages;
}

/** @returns {Page} */
export function tournamentsPanel() {
  const shelves = [shelf({ mine: true, statuses: OPEN }), shelf({ statuses: OPEN })];
  function view() {
    const listed = new Map(shelves.flatMap(({ items }) => items.map((each) => [each.id, each])));
    return h(
      "section.panel.tournaments",
      null,
      h("h2", null, t("tournament.title")),
      listed.size
        ? h("ul.rows", null, [...listed.values()].map(tournamentRow))
        : h("p.note", null, t("tournament.help")),
      moreButton(shelves.find(({ hasMore }) => hasMore) ?? shelves[0]),
      button(t("tournament.host"), showHosting, { class: "show-more" }),
    );
  }
  return { view };
}

/** For My games. @returns {Page} */
export function pastTournaments() {
  const pages = shelf({ mine: true, statuses: ["FINISHED"] });
  const view = () =>
    pages.items.length > 0 &&
    h(
      "section.panel.tournaments",
      null,
      h("h2", null, t("tournament.title")),
      h("ul.rows", null, pages.items.map(tournamentRow)),
      moreButton(pages),
    );
  return { view };
}

/** @param {Tournament} tournament */
const tournamentRow = (tournament) =>
  row(
    tournament.id,
    h("bdi", null, titleOf(tournament)),
    [
      h("p.note", null, stageOf(tournament)),
      tournament.myStatus === "ABSENT" &&
        tournament.isOpen &&
        h("p.warning", null, t("tournament.my_ABSENT")),
      tournamentTags(tournament),
    ],
    h("a.button", { href: tournamentRoute(tournament.id) }, t("lists.resume")),
  );
