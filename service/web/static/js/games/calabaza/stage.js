// The middle of the table: the deck, the card turned up, the discards, the counter and the caption.

import { t } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";
import { moveByArrows } from "../../lib/focus.js";
import { flyFrom } from "../../lib/motion.js";
import { openDialog } from "../../ui/dialog.js";
import { explains } from "../../ui/explain.js";
import { range } from "../../ui/widgets.js";
import { isHeadlineIn, narration } from "../parts.js";
import { PUMPKINS, cardBack, cardFace, cardMeaning, cardName } from "./cards.js";
import { news } from "./news.js";

const FEW_TURNS = 30;
const FEW_DRAWS = 5;

/** @param {CalabazaScene} scene */
export function stage(scene) {
  const secrets = scene.recent.filter(({ text, maskedText = text }) => text !== maskedText);
  const set = winningSet(scene);
  return h(
    "div.stage",
    { onkeydown: moveByArrows },
    h(
      "div.scenery",
      { class: { won: set } },
      set ?? h("div.piles", null, deck(scene), revealed(scene), discards(scene)),
      h("div.telling", null, counter(scene.state), !set && narration(caption(scene))),
    ),
    // Screen readers follow the log, which never says what is in a sack.
    h(
      "p.spoken",
      { "aria-live": "polite" },
      secrets.map(({ text }) => text),
    ),
  );
}

/**
 * The move's lines gather as it is acted out, so each stays up until the next move.
 * @param {CalabazaScene} scene
 */
function caption({ recent, table, beat }) {
  const told = recent.filter((event) => isHeadlineIn(news, event, table));
  // A monster that took nothing, or that waits on another seat, has no headline for its outcome.
  const outcome = recent.findLast(
    (event) =>
      (event.__typename === "CalabazaCardDiscardedEvent" && event.cause === "RESOLVED") ||
      (event.__typename === "CalabazaMonsterVisitedEvent" &&
        event.outcome === "THREATENED" &&
        event.seat !== table.mySeat),
  );
  return told.length < 2 && outcome && !beat ? [...told, outcome] : told;
}

/** @param {CalabazaState} state */
function counter({ drawsLeft, totalDraws, turnsLeft }) {
  if (drawsLeft === null || totalDraws === null) {
    const words = t("calabaza.turns_left", { count: turnsLeft ?? 0 });
    const isFew = turnsLeft !== null && turnsLeft <= FEW_TURNS;
    return isFew && h("button.counter.low", explains(t("meaning.turns_left")), words);
  }
  const candles = range(1, totalDraws).map((step) => h("i", { class: { lit: step <= drawsLeft } }));
  return h(
    "button.counter",
    { class: { low: drawsLeft <= FEW_DRAWS }, ...explains(t("meaning.draws_left")) },
    h("span.candles", null, candles),
    h("span", null, t("calabaza.draws_left", { count: drawsLeft })),
  );
}

/** A narrow stage shows only the count. @param {string} name @param {number} count */
const pileLabel = (name, count) => h("span", null, h("span.pile-name", null, name, " · "), count);

/** @param {CalabazaScene} scene */
function deck({ beat, state: { deckCount: count } }) {
  return h(
    "button.pile.deck",
    {
      type: "button",
      class: { shuffling: beat?.__typename === "CalabazaDeckReshuffledEvent" },
      tabindex: -1,
      "data-anchor": "deck",
      ...explains(t("meaning.deck", { count })),
    },
    h("span.heap", null, cardBack(), cardBack(), cardBack()),
    pileLabel(t("calabaza.deck"), count),
  );
}

/** The card last turned up, or the one of the chosen log line. @param {CalabazaScene} scene */
function revealed({ log, beat, state, pointed }) {
  const upTo = pointed?.version ?? Infinity;
  const reveals = log.filter((event) => event.__typename === "CalabazaCardRevealedEvent");
  const last = reveals.findLast(({ version }) => version <= upTo);
  const card = (!beat && !pointed && state.pending) || last?.card;
  if (!card) return h("div.spotlight", { "data-anchor": "stage" }, h("span.card.outline"));
  const fresh = last === beat;
  return h(
    "button.spotlight",
    {
      type: "button",
      class: { pointed: pointed && pointed.moveNumber === last?.moveNumber },
      "data-anchor": "stage",
      ...explains(`${cardName(card)}. ${cardMeaning(card)}`),
    },
    cardFace(card, { key: last?.version, class: { fresh }, mounted: fresh && flyFrom("deck") }),
  );
}

/** @param {CalabazaScene} scene */
function discards({ state, beat }) {
  const falling = beat?.__typename === "CalabazaCardDiscardedEvent" && beat;
  const top = state.discards.at(-1);
  const label = t("calabaza.discards");
  const show = () => openDialog(label, () => spread(state.discards));
  return h(
    "button.pile.discards",
    { type: "button", ...(top ? { onclick: show } : explains(t("meaning.no_discards"))) },
    h(
      "span.heap",
      null,
      top ? cardFace(top) : h("span.card.outline"),
      falling &&
        cardFace(falling.card, {
          key: falling.version,
          mounted: flyFrom(falling.cause === "THIRD_COPY" ? "stage" : `seat-${falling.seat}`),
        }),
    ),
    pileLabel(label, state.discards.length),
  );
}

/** Each different card once, newest first, with what it does. @param {Card[]} cards */
function spread(cards) {
  const names = cards.map(cardName);
  const rows = cards.flatMap((card, index) => {
    if (names.lastIndexOf(names[index]) !== index) return [];
    const copies = names.filter((name) => name === names[index]).length;
    const title = h("strong", null, names[index], copies > 1 && ` × ${copies}`);
    return h(
      "li",
      null,
      cardFace(card, { "aria-hidden": true }),
      h("p", null, title, cardMeaning(card)),
    );
  });
  return h("ul.spread", { tabindex: 0 }, rows.reverse());
}

/** The viewer's, if they are among the winners. @param {CalabazaScene} scene */
function winningSet({ state, table }) {
  const winners = (state.phase === "OVER" && table.result?.winners) || [];
  const seat = winners.find((each) => each === table.mySeat) ?? winners.at(0);
  if (seat === undefined) return null;
  const { pumpkins, filledSacks } = state.seats[seat];
  const held = [...pumpkins, ...filledSacks.map(({ pumpkin }) => pumpkin)];
  const cards = PUMPKINS.filter((pumpkin) => held.includes(pumpkin)).map((pumpkin, index) =>
    cardFace({ kind: "PUMPKIN", pumpkin }, { vars: { i: index } }),
  );
  return h(
    "figure.winning-set",
    null,
    h("div", null, cards),
    h("figcaption", null, t("calabaza.winning_set", { name: table.seats[seat].name })),
  );
}
