// The forms for a new table. A game's own options are built from the API's description of them.

import { session } from "../api/session.js";
import { duration, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../ui/dialog.js";
import {
  bankWords,
  checkbox,
  field,
  form,
  nameWithMark,
  range,
  segments,
  select,
  withValue,
} from "../ui/widgets.js";
import { botField } from "./bots.js";
import { recentOpponents } from "./opponents.js";
import { USUAL_TERMS, openTable, optionsOf, partnerCount, quickMatch } from "./plan.js";

/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {typeof USUAL_TERMS} Chosen */

const CLOCKS = [15, 30, 60, 300, 86400];
const BANKS = [
  { seconds: 180, incrementSeconds: 2 },
  { seconds: 300, incrementSeconds: 5 },
  { seconds: 600, incrementSeconds: 5 },
  { seconds: 1200, incrementSeconds: 0 },
];
const SEAT_ORDERS = /** @type {const} */ (["CHOICE", "ARRIVAL", "RANDOM"]);
const VISIBILITIES = /** @type {const} */ (["UNLISTED", "PUBLIC", "PRIVATE"]);
const PACE_NAMES = /** @type {const} */ (["relaxed", "normal", "instant"]);

/** @param {number} first @param {number} last */
export const numbers = (first, last) =>
  range(first, last).map((value) => ({ value, label: String(value) }));

/**
 * @param {Plan} plan
 * @param {string} place Keeps its radio group apart from another's.
 * @param {number} fewest
 * @param {Words} label
 */
export function seatsField(plan, place, fewest = plan.game.minSeats, label = "setup.seats") {
  const { kind, maxSeats } = plan.game;
  const choose = (/** @type {number} */ seats) => (plan.seats = seats);
  return segments(`${place}-${kind}`, t(label), numbers(fewest, maxSeats), plan.seats, choose);
}

/** @param {Plan} plan @param {Chosen} terms @param {boolean} nested Those in a group, or the rest. */
export const optionFields = (plan, terms, nested) =>
  optionsOf(plan)
    .filter(({ path }) => path.includes(".") === nested)
    .map((option) => optionField(option, terms.options));

/** @param {Pick<Terms, "rated" | "turnSeconds" | "timeBank">} terms */
export const missedMovesNote = ({ rated, turnSeconds, timeBank }) => [
  Boolean(turnSeconds) && h("p.note", null, t(rated ? "setup.missed_rated" : "setup.missed")),
  timeBank && h("p.note", null, t("clock.bank_help")),
];

/** @param {Plan} plan */
export function showSetup(plan) {
  const terms = structuredClone(USUAL_TERMS);
  let wantedBots = 0;
  openDialog(plan.game.name, () => {
    const hasOpponents = plan.seats > 1;
    const bots = Math.min(wantedBots, hasOpponents ? plan.seats : 0);
    const visibilities = VISIBILITIES.map((value) => ({ value, label: t(`visibility.${value}`) }));
    const paces = PACE_NAMES.map((value) => ({ value, label: t(`pace.${value}`) }));
    const seed = h("input", {
      value: terms.seed,
      oninput: withValue((text) => (terms.seed = text)),
    });
    return form(
      () => openTable(plan, bots, { ...terms, rated: terms.rated && hasOpponents }),
      seatsField(plan, "setup"),
      clockField(terms),
      hasOpponents && [
        h(
          "div.fields",
          null,
          segments("bots", t("setup.bots"), numbers(0, plan.seats), bots, (n) => (wantedBots = n)),
          botField(plan, true),
        ),
        bots === plan.seats && h("p.note", null, t("setup.only_bots")),
        segments("pace", t("setup.pace"), paces, terms.pace, (pace) => (terms.pace = pace)),
      ],
      field(
        t("setup.visibility"),
        select(visibilities, terms.visibility, (value) => (terms.visibility = value)),
      ),
      plan.seats - bots > 1 && seatOrderField(terms),
      hasOpponents && ratedField(terms),
      hasOpponents &&
        terms.rated &&
        plan.seats - bots < 2 &&
        h("p.warning", null, t("waiting.unrated_warning")),
      missedMovesNote({ ...terms, rated: terms.rated && hasOpponents }),
      optionFields(plan, terms, false),
      h(
        "details",
        null,
        h("summary", null, t("setup.more")),
        h(
          "div.fields",
          null,
          optionFields(plan, terms, true),
          field(t("setup.seed"), seed, t("setup.seed_help")),
        ),
      ),
      h("button.button.primary.large", null, t("setup.open")),
    );
  });
}

/** @param {Plan} plan */
export function showQuickMatch(plan) {
  const terms = { ...structuredClone(USUAL_TERMS), turnSeconds: 60 };
  const known = session.me && plan.game.partnerCounts.some(Boolean) && recentOpponents(50);
  openDialog(t("home.quick_match"), () =>
    form(
      () => quickMatch(plan, terms),
      h("p", null, t("setup.quick_help", { game: plan.game.name })),
      seatsField(plan, "quick", Math.max(plan.game.minSeats, 2)),
      known && partnerFields(plan, terms, known.items),
      clockField(terms),
      botField(plan),
      ratedField(terms),
      missedMovesNote(terms),
      h("button.button.primary.large", null, t("setup.find")),
    ),
  );
}

/** A time for each move, or one for the whole game. @param {Chosen} terms */
export function clockField(terms, isOptional = true) {
  const bankValue = (/** @type {Bank} */ bank) => `${bank.seconds}+${bank.incrementSeconds}`;
  const choices = [
    ...(isOptional ? [{ value: 0, label: t("setup.no_clock") }] : []),
    ...CLOCKS.map((value) => ({
      value,
      label: t("terms.clock", { time: duration(value) }),
      group: t("clock.by_move"),
    })),
    ...BANKS.map((bank) => ({
      value: bankValue(bank),
      label: bankWords(bank),
      group: t("clock.by_game"),
    })),
  ];
  const choose = (/** @type {string} */ value) => {
    terms.timeBank = BANKS.find((bank) => bankValue(bank) === value) ?? null;
    terms.turnSeconds = Number(value) || 0;
  };
  const chosen = terms.timeBank ? bankValue(terms.timeBank) : terms.turnSeconds;
  return field(t("setup.clock"), select(choices, chosen, choose));
}

/** @param {Chosen} terms */
function seatOrderField(terms) {
  const orders = SEAT_ORDERS.map((value) => ({ value, label: t(`setup.seats_${value}`) }));
  const choices = [{ value: "", label: t("setup.automatic") }, ...orders];
  return field(
    t("setup.seat_order"),
    select(choices, terms.seatOrder, (value) => (terms.seatOrder = value)),
  );
}

/** @param {Plan} plan @param {Chosen} terms @param {RecentOpponent[]} known */
function partnerFields(plan, { partnerIds }, known) {
  const people = known.map(({ player }) => ({ value: player.id, label: nameWithMark(player) }));
  return range(0, partnerCount(plan) - 1).map((place) => {
    const free = people.filter(({ value }) => [-1, place].includes(partnerIds.indexOf(value)));
    const choices = [{ value: "", label: t("setup.any_partner") }, ...free];
    const control = select(choices, partnerIds[place] ?? "", (id) => (partnerIds[place] = id));
    return field(t("setup.partner"), control, t("setup.partner_help"));
  });
}

/** @param {Chosen} terms */
export const ratedField = (terms) =>
  checkbox(t("terms.rated"), terms.rated, (on) => (terms.rated = on), t("setup.rated_help"));

/** @param {GameOption} option @param {Chosen["options"]} values */
function optionField({ path, kind, label, help, choices, min, max, default: usual }, values) {
  const value = String(values[path] ?? usual ?? "");
  if (kind === "BOOLEAN")
    return checkbox(label, value === "true", (on) => (values[path] = on), help);
  const listed = kind === "INTEGER" ? numbers(min ?? 0, max ?? 0) : choices;
  const unset = usual === null ? [{ value: "", label: t("setup.automatic") }] : [];
  const choose = (/** @type {string} */ text) =>
    (values[path] = text === "" ? undefined : kind === "INTEGER" ? Number(text) : text);
  return listed.length > 0 && field(label, select([...unset, ...listed], value, choose), help);
}
