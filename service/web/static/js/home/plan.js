// The table that the player is about to ask for.

import { CREATE_TABLE, QUICK_MATCH } from "../api/operations.js";
import { mutate } from "../api/session.js";
import { lookOf } from "../games/index.js";
import { go, tableRoute } from "../lib/routes.js";
import { remember } from "../lib/storage.js";
import { attempt } from "../ui/notices.js";
import { botInput, usualBot } from "./bots.js";
import { noteSearch } from "./search.js";

/** @typedef {ReturnType<typeof planFor>} Plan */

const PACES = { relaxed: 1.7, normal: 1, instant: 0 };

export const USUAL_TERMS = {
  pace: /** @type {keyof typeof PACES} */ ("normal"),
  visibility: "UNLISTED",
  turnSeconds: 0,
  timeBank: /** @type {Bank | null} */ (null),
  rated: false,
  /** Left to the server if empty. */
  seatOrder: "",
  partnerIds: /** @type {string[]} */ ([]),
  seed: "",
  /** By path. Those left out keep the server's default. */
  options: /** @type {Record<string, string | number | boolean | undefined>} */ ({}),
};

/** @param {Game} game */
export function planFor(game) {
  return { game, seats: Math.max(game.minSeats, 2), level: usualBot() };
}

/** @param {Plan} plan */
export const optionsOf = ({ game, seats }) =>
  game.options.filter((option) => option.minSeats <= seats && seats <= option.maxSeats);

/** @param {Plan} plan */
export const partnerCount = ({ game, seats }) => game.partnerCounts[seats - game.minSeats];

/** @param {Plan} plan @param {number} bots */
export const openTable = (plan, bots, terms = USUAL_TERMS) =>
  attempt("open", async () => go(tableRoute((await createTable(plan, bots, terms)).id)));

/** @param {Plan} plan @param {number} bots */
export function createTable(plan, bots, terms = USUAL_TERMS) {
  const { kind } = plan.game;
  return sitDown(CREATE_TABLE, plan, terms, {
    bots: Array(bots).fill(botInput(plan.level).level),
    botDelayMs: Math.round(lookOf(kind).botDelayMs * PACES[terms.pace]),
    visibility: terms.visibility,
    seed: terms.seed || null,
    seatOrder: terms.seatOrder || null,
  });
}

/** @param {Plan} plan @param {typeof USUAL_TERMS} terms */
export const quickMatch = (plan, terms) =>
  attempt("open", async () => {
    const { id } = await sitDown(QUICK_MATCH, plan, terms, {
      waitForCloseRating: terms.rated,
      partnerIds: terms.partnerIds.slice(0, partnerCount(plan)).filter(Boolean),
    });
    noteSearch(id);
    go(tableRoute(id));
  });

/**
 * @param {string} mutation
 * @param {Plan} plan
 * @param {typeof USUAL_TERMS} terms
 * @param {object} more
 * @returns {Promise<{ id: string, inviteCode: string }>}
 */
async function sitDown(mutation, plan, terms, more) {
  remember("level", plan.level);
  return (await mutate(mutation, { ...tableInput(plan, terms), ...more })).table;
}

/** What every way of asking for a table takes. @param {Plan} plan @param {typeof USUAL_TERMS} terms */
export function tableInput(plan, { rated, turnSeconds, timeBank, options }) {
  const { level: fillWith, ...strength } = botInput(plan.level);
  return {
    game: plan.game.kind,
    seats: plan.seats,
    fillWith,
    ...strength,
    rated,
    turnSeconds: turnSeconds || null,
    timeBank,
    [plan.game.kind.toLowerCase()]: optionsInput(plan, options),
  };
}

/** Nests each value by its path. @param {Plan} plan @param {typeof USUAL_TERMS.options} values */
function optionsInput(plan, values) {
  /** @type {Record<string, any>} */
  const input = {};
  for (const { path } of optionsOf(plan).filter(({ path }) => values[path] !== undefined)) {
    const names = path.split(".");
    const parent = names.slice(0, -1).reduce((group, name) => (group[name] ??= {}), input);
    parent[names[names.length - 1]] = values[path];
  }
  return Object.keys(input).length ? input : undefined;
}
