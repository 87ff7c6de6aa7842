// The form for hosting a tournament.

import { CREATE_TOURNAMENT } from "../api/operations.js";
import { mutate, session } from "../api/session.js";
import { botField } from "../home/bots.js";
import { USUAL_TERMS, planFor, tableInput } from "../home/plan.js";
import { clockField, numbers, optionFields, ratedField, seatsField } from "../home/setup.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { go, tournamentRoute } from "../lib/routes.js";
import { openDialog } from "../ui/dialog.js";
import { attempt } from "../ui/notices.js";
import { checkbox, field, form, select, withValue } from "../ui/widgets.js";

const MOST_ROUNDS = 20;

export function showHosting() {
  const games = session.games.filter(({ maxSeats }) => maxSeats > 1);
  const terms = { ...structuredClone(USUAL_TERMS), turnSeconds: 60 };
  const chosen = {
    name: "",
    rounds: 3,
    startsAt: "",
    hostPlays: true,
    isMatch: false,
    hasByes: false,
  };
  let plan = planFor(games[0]);

  async function create() {
    const { name, rounds, startsAt, hostPlays, isMatch, hasByes } = chosen;
    const { tournament } = await mutate(CREATE_TOURNAMENT, {
      table: tableInput(plan, terms),
      name: name.trim() || null,
      rounds,
      startsAt: startsAt ? new Date(startsAt).toISOString() : null,
      hostPlays,
      oddPlayers: hasByes ? "BYES" : "BOTS",
      ...(isMatch && { maxPlayers: plan.seats, endsWhenDecided: true }),
    });
    go(tournamentRoute(tournament.id));
  }

  /** @param {string} kind */
  function chooseGame(kind) {
    plan = planFor(games.find((game) => game.kind === kind) ?? plan.game);
    terms.options = {};
  }

  /** @param {"name" | "startsAt"} name @param {object} props */
  const input = (name, props) =>
    h("input", {
      ...props,
      value: chosen[name],
      oninput: withValue((text) => (chosen[name] = text)),
    });
  /** @param {"hostPlays" | "isMatch" | "hasByes"} name */
  const tick = (name) =>
    checkbox(
      t(`tournament.${name}`),
      chosen[name],
      (on) => (chosen[name] = on),
      t(`tournament.${name}_help`),
    );
  const kinds = games.map(({ kind, name }) => ({ value: kind, label: name }));

  openDialog(t("tournament.host"), () =>
    form(
      () => attempt("open", create),
      field(t("tournament.name"), input("name", { autocomplete: "off" })),
      h(
        "div.fields.lopsided",
        null,
        field(t("games.which"), select(kinds, plan.game.kind, chooseGame)),
        field(
          t("tournament.rounds"),
          select(numbers(1, MOST_ROUNDS), chosen.rounds, (n) => (chosen.rounds = Number(n))),
        ),
      ),
      seatsField(plan, "tournament", Math.max(plan.game.minSeats, 2), "tournament.seats"),
      clockField(terms, false),
      tick("hostPlays"),
      h(
        "details",
        null,
        h("summary", null, t("setup.more")),
        h(
          "div.stack",
          null,
          field(
            t("tournament.start_time"),
            input("startsAt", { type: "datetime-local" }),
            t("tournament.start_time_help"),
          ),
          tick("isMatch"),
          ratedField(terms),
          tick("hasByes"),
          botField(plan),
          optionFields(plan, terms, false),
          optionFields(plan, terms, true),
        ),
      ),
      h("button.button.primary.large", null, t("tournament.create")),
    ),
  );
}
