// A tournament's standings, and who met whom in each round.

import { PAIRINGS, REMOVE_ENTRANT, TOURNAMENT_STANDINGS } from "../api/operations.js";
import { Pages } from "../api/pages.js";
import { mutate, session } from "../api/session.js";
import { moreButton, rankRow } from "../home/rows.js";
import { decimal, t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { tableRoute } from "../lib/routes.js";
import { confirmFirst } from "../ui/dialog.js";
import { attempt, notify } from "../ui/notices.js";
import { button, playerName, range, select, toolButton } from "../ui/widgets.js";

/**
 * A list that is read afresh, as far as it had been, whenever the tournament changes.
 * @template Item
 */
class Relisted {
  /** @type {Pages<Item> | null} */
  pages = null;
  /** @type {(() => Pages<Item>) | null} */
  #wanted = null;
  #isReading = false;

  /** Changes that come during a read share the next. @param {() => Pages<Item>} open */
  async read(open, atLeast = 0) {
    this.#wanted = open;
    if (this.#isReading) return;
    this.#isReading = true;
    try {
      while (this.#wanted) {
        const fresh = this.#wanted();
        this.#wanted = null;
        const count = Math.max(atLeast, this.pages?.items.length ?? 0);
        do await fresh.loadMore();
        while (fresh.hasMore && fresh.items.length < count);
        this.pages = fresh;
      }
    } catch (error) {
      notify(/** @type {Error} */ (error).message);
    }
    this.#isReading = false;
    redraw();
  }
}

/** The top comes with each update, and the rest only once it is asked for. @param {string} id */
export function standingsPanel(id) {
  /** @type {Relisted<Entrant>} */
  const longer = new Relisted();
  /** @returns {Pages<Entrant>} */
  const open = () =>
    new Pages(TOURNAMENT_STANDINGS, ({ player }) => player?.id ?? String(Math.random()), { id });

  /** @param {TournamentReport} report */
  function view({ tournament, standings, myStanding, nextCursor }) {
    const listed = longer.pages?.items ?? standings;
    const isListed = listed.some(({ player }) => player?.id === myStanding?.player?.id);
    const entrants = myStanding && !isListed ? [...listed, myStanding] : listed;
    const hasBegun = tournament.round > 0;
    const more = () => longer.read(open, listed.length + 1);
    return (
      entrants.length > 0 &&
      h(
        "section.panel.entrants",
        null,
        h("h2", null, t(hasBegun ? "tournament.standings" : "setup.seats")),
        h(
          "ol.standings",
          null,
          entrants.map((entrant) => entrantRow(tournament, entrant)),
        ),
        (longer.pages ? longer.pages.hasMore : nextCursor) &&
          button(t("lists.more"), more, { class: "show-more" }),
        hasBegun && h("p.note", null, t("tournament.points_help")),
      )
    );
  }
  return { view, update: () => longer.pages && longer.read(open) };
}

/** @param {Tournament} tournament @param {Entrant} entrant */
function entrantRow({ id, round, isHost, isOpen }, entrant) {
  const { rank, player, status, points, opponentsPoints, wins, games } = entrant;
  const details = [
    games > 0 && t("leaders.record", { wins, games }),
    games > 0 && t("tournament.tie_break", { points: decimal(opponentsPoints) }),
    status !== "ACTIVE" && t(`tournament.${status}`),
  ];
  const label = t("waiting.remove", { name: player?.name ?? "" });
  const remove = () =>
    attempt("remove", () => mutate(REMOVE_ENTRANT, { tournamentId: id, playerId: player?.id }));
  const ask = () => confirmFirst(label, t("tournament.remove_warning"), remove);
  const mayRemove = player && player.id !== session.me?.id;
  const action =
    isHost &&
    isOpen &&
    h("span.removal", null, mayRemove && toolButton("close", label, ask, { class: "bare" }));
  return rankRow(
    round ? rank : null,
    player,
    details.filter(Boolean).join(" · "),
    round > 0 && decimal(points),
    action,
  );
}

/** @param {string} id */
export function roundsPanel(id) {
  /** @type {Relisted<Pairing>} */
  const pairings = new Relisted();
  /** Null follows the latest round. @type {number | null} */
  let chosen = null;
  const keyOf = (/** @type {Pairing} */ { tableId, seats }) => tableId ?? seats[0].player?.id ?? "";

  /** @param {TournamentReport} report */
  function update({ tournament }) {
    const round = chosen ?? tournament.round;
    if (round) pairings.read(() => new Pages(PAIRINGS, keyOf, { id, round }));
  }

  /** @param {TournamentReport} report */
  function view(report) {
    const latest = report.tournament.round;
    const rounds = range(1, latest).map((round) => ({
      value: round,
      label: t("tournament.round", { round }),
    }));
    const choose = (/** @type {string} */ round) => {
      chosen = Number(round) === latest ? null : Number(round);
      update(report);
    };
    return (
      pairings.pages &&
      h(
        "section.panel.pairings",
        null,
        h("h2", null, t("tournament.tables")),
        latest > 1 &&
          select(rounds, chosen ?? latest, choose, { "aria-label": t("tournament.rounds") }),
        h("ul.rows", null, pairings.pages.items.map(pairingRow)),
        moreButton(pairings.pages),
      )
    );
  }
  return { view, update };
}

/** @param {Pairing} pairing */
function pairingRow({ tableId, seats }) {
  const lines = seats.map(({ player, isBot, result }) =>
    h(
      "p",
      null,
      player ? playerName(player) : t(isBot ? "seat.bot" : "people.erased"),
      " ",
      result &&
        h("span.tag", { class: { won: result === "WON" } }, t(`tournament.result_${result}`)),
    ),
  );
  const isOver = seats.some(({ result }) => result);
  const link =
    tableId &&
    h("a.button", { href: tableRoute(tableId) }, t(isOver ? "alert.see" : "lists.resume"));
  return h("li", null, h("div", null, lines), link);
}
