// What is said of a tournament wherever it appears.

import { myTables } from "../api/my-tables.js";
import { gameName } from "../api/session.js";
import { dateOf, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { tableRoute, tournamentRoute } from "../lib/routes.js";
import { tag, termTags } from "../ui/widgets.js";

/** @param {Tournament} tournament */
export const titleOf = ({ name, game }) => name ?? t("tournament.of", { game: gameName(game) });

/** @param {Tournament} tournament */
export function stageOf({ status, round, rounds, startsAt }) {
  if (status === "PLAYING") return t("tournament.round_of", { round, rounds });
  if (status !== "WAITING") return t(`tournament.${status}`);
  return startsAt ? t("tournament.starts_at", { time: dateOf(startsAt) }) : t("tournament.WAITING");
}

/** @param {Tournament} tournament */
export const tournamentTags = (tournament) => [
  tournament.name && tag(gameName(tournament.game)),
  tag(t("tournament.rounds_tag", { count: tournament.rounds })),
  tag(t("tournament.players_tag", { count: tournament.playerCount })),
  termTags({ ...tournament, seeded: false, unusualOptions: [] }),
];

/** @param {string} id */
export const tournamentLink = (id, props = {}) =>
  h("a.button", { href: tournamentRoute(id), ...props }, t("tournament.back"));

/** Where the viewer is to play in a tournament now. @param {string} id */
export const myTableIn = (id) =>
  [...myTables.values()].findLast(
    ({ tournamentId, status, seats, mySeat }) =>
      tournamentId === id && status === "PLAYING" && mySeat !== null && !seats[mySeat].forfeited,
  );

/** The way on from a game that has ended. @param {string} id @param {string} endedId */
export function onward(id, endedId) {
  const next = myTableIn(id);
  const primary = { class: "primary", "data-next": true };
  if (!next || next.id === endedId) return tournamentLink(id, primary);
  return h("a.button", { href: tableRoute(next.id), ...primary }, t("tournament.next_table"));
}
