// La Caza de la Calabaza for a newcomer: its four pictures, and what the guide says at each turn.

import {
  PUMPKINS,
  adventurerArt,
  itemArt,
  monsterArt,
  pumpkinArt,
} from "../games/calabaza/cards.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { News, isOwnMove } from "../table/news.js";
import { icon } from "../ui/widgets.js";

/** @type {Partial<Record<CardKind, CalabazaTopic>>} */
const SURPRISES = { ALARM: "alarm", SWAPPER: "swapper", DOCTOR: "doctor" };
/** By the outcome of a monster's visit. @type {Record<string, CalabazaTopic | undefined>} */
const ESCAPES = { NO_PUMPKIN: "monster", SHIELDED: "shield" };

/** @type {Course<CalabazaState>} */
export const calabazaCourse = {
  // The player starts, and draws five types, a sack and a Jack's pumpkin in seven turns. The bot
  // draws only pumpkins and monsters, so it has nothing to choose.
  seed: "first-3791494",
  steps: () => [
    step("goal", PUMPKINS.map(pumpkinArt)),
    step("monsters", [monsterArt("LEMON"), icon("forward"), pumpkinArt("LEMON")]),
    step("guards", [adventurerArt("CARROT"), items("SACK", "JACK", "SPRAYER")]),
    step("others", items("CAT", "ALARM", "SWAPPER", "DOCTOR")),
  ],
  lesson,
};

/** @param {CardKind[]} kinds */
const items = (...kinds) => kinds.map(itemArt);

/** @param {"goal" | "monsters" | "guards" | "others"} name @param {Child} pictures */
const step = (name, pictures) => ({
  picture: h("div.sketch-cards", { class: `shows-${name}` }, pictures),
  title: t(`how.calabaza.${name}`),
  text: t(`how.calabaza.${name}_text`),
});

/** @type {Course<CalabazaState>["lesson"]} */
function lesson(state, table, log) {
  const seat = state.seats[table.mySeat ?? 0];
  const values = {
    count: state.typesToWin,
    shield: t(`pumpkin.${seat.adventurer}`).toLowerCase(),
  };
  const first = (/** @type {string} */ name) =>
    table.legalMoves.find(({ __typename }) => __typename === `Calabaza${name}Move`);
  /** @param {CalabazaTopic} topic */
  const say = (topic, move = first("Draw")) => ({
    topic,
    text: t(`guide.calabaza.${topic}`, values),
    move,
  });
  const hide = table.legalMoves.findLast(
    (move) => move.__typename === "CalabazaHideMove" && move.pumpkin !== seat.adventurer,
  );

  if (state.phase === "DEFENDING") return say("defend", first("Jack") ?? first("Spray"));
  if (state.phase === "LOOKING") return say("looking", first("Keep"));
  if (state.phase === "NEW_CAT") return say("new_cat", first("Cat"));
  if (state.phase === "PICKING") return say("pick");
  if (state.phase === "NEW_SACK" && !hide) return say("spare_sack", first("Keep"));
  if (hide) return say("sack", hide);
  if (!log.some((event) => isOwnMove(event, table))) return say("goal");
  const happening = whatHappened(new News(log, table).story, table);
  if (happening) return say(happening);
  return first("Cat") ? say("cat", first("Cat")) : say(whatIsHeld(seat, state));
}

/**
 * The last thing worth explaining since the player's last move.
 * @param {TableEvent[]} story @param {GameTable} table @returns {CalabazaTopic | undefined}
 */
function whatHappened(story, { mySeat }) {
  /** @type {CalabazaTopic[]} */
  const topics = story.flatMap((event) => {
    if (event.__typename === "CalabazaCardRevealedEvent") return SURPRISES[event.card.kind] ?? [];
    if (event.seat !== mySeat) return [];
    if (event.__typename === "CalabazaPumpkinHiddenEvent") return "hidden";
    if (event.__typename === "CalabazaMonsterRepelledEvent") return "repelled";
    if (event.__typename === "CalabazaMonsterVisitedEvent") return ESCAPES[event.outcome] ?? [];
    const isEaten = event.__typename === "CalabazaCardDiscardedEvent" && event.cause === "MONSTER";
    return isEaten ? "eaten" : [];
  });
  return topics.includes("eaten") ? "eaten" : topics.at(-1);
}

/** A closed sack may hold any type, even one that lies face up.
 * @param {CalabazaSeat} seat @param {CalabazaState} state @returns {CalabazaTopic} */
function whatIsHeld({ pumpkins, items, filledSacks }, { typesToWin }) {
  const missing = typesToWin - new Set(pumpkins).size;
  if (missing === 1) return "nearly";
  if (missing === 2 && filledSacks.length) return "nearly_with_sack";
  if (items.includes("JACK") || items.includes("SPRAYER")) return "items";
  return filledSacks.length ? "hidden" : "gather";
}
