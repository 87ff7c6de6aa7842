// The middle of the table: the deck, the card turned up, the discards and the solo counter.

import { t } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";
import { flyFrom } from "../../lib/motion.js";
import { openDialog } from "../../ui/dialog.js";
import { range } from "../../ui/widgets.js";
import { narration } from "../parts.js";
import { cardBack, cardFace } from "./cards.js";

const FEW_TURNS = 30;
const FEW_DRAWS = 5;
const UNTOLD = ["MovePlayedEvent", "CalabazaTurnStartedEvent", "GameEndedEvent"];

/** @param {Scene<CalabazaState>} scene */
export function stage(scene) {
  const { state, beat, recent } = scene;
  const told = recent.filter(({ __typename }) => !UNTOLD.includes(__typename));
  const secrets = recent.filter(({ text, maskedText = text }) => text !== maskedText);
  const turnsLeft = state.turnsLeft ?? Infinity;
  return h(
    "div.stage",
    null,
    state.drawsLeft !== null && counter(scene, state.drawsLeft),
    turnsLeft <= FEW_TURNS && h("p.counter", null, t("calabaza.turns_left", { count: turnsLeft })),
    h("div.piles", null, deck(scene), revealed(scene), discards(scene)),
    narration(beat ? [beat] : summary(told)),
    // Screen readers follow the log, which never says what is in a sack.
    h(
      "p.spoken",
      { "aria-live": "polite" },
      secrets.map(({ text }) => text),
    ),
  );
}

/**
 * Once a move has been acted out, how it began and what came of it.
 * @param {TableEvent[]} events
 */
function summary(events) {
  const outcomes = events
    .slice(1)
    .filter(
      ({ seat, __typename }) => seat !== null || __typename === "CalabazaDeckReshuffledEvent",
    );
  return [...events.slice(0, 1), ...outcomes.slice(-1)];
}

/** @param {Scene<CalabazaState>} scene @param {number} left */
function counter({ log }, left) {
  const start =
    left + log.filter(({ __typename }) => __typename === "CalabazaCardRevealedEvent").length;
  return h(
    "div.counter",
    { class: { low: left <= FEW_DRAWS } },
    h("p", null, t("calabaza.draws_left", { count: left })),
    h(
      "div.candles",
      null,
      range(1, start).map((step) => h("i", { class: { lit: step <= left } })),
    ),
  );
}

/**
 * The deck is a larger target for the draw button, so it is left out of the tab order.
 * @param {Scene<CalabazaState>} scene
 */
function deck(scene) {
  const draw = scene.moves.find(({ __typename }) => __typename === "CalabazaDrawMove");
  const shuffling = scene.beat?.__typename === "CalabazaDeckReshuffledEvent";
  return h(
    "button.pile.deck",
    {
      class: { shuffling },
      disabled: !draw,
      tabindex: -1,
      "data-anchor": "deck",
      onclick: () => draw && scene.play(draw),
    },
    h("span.heap", null, cardBack(), cardBack(), cardBack()),
    t("calabaza.deck", { count: scene.state.deckCount }),
  );
}

/** @param {Scene<CalabazaState>} scene */
function revealed({ log, beat, state }) {
  const last = log.findLast((event) => event.__typename === "CalabazaCardRevealedEvent");
  const card = (!beat && state.pending) || last?.card;
  const fresh = last === beat;
  return h(
    "div.spotlight",
    { "data-anchor": "stage" },
    card
      ? cardFace(card, { key: last?.version, class: { fresh }, mounted: fresh && flyFrom("deck") })
      : h("span.card.outline"),
  );
}

/** @param {Scene<CalabazaState>} scene */
function discards({ state, beat }) {
  const falling = beat?.__typename === "CalabazaCardDiscardedEvent" && beat;
  const top = state.discards.at(-1);
  const label = t("calabaza.discards", { count: state.discards.length });
  const show = () =>
    openDialog(label, () =>
      h(
        "div.spread",
        { tabindex: 0 },
        state.discards.toReversed().map((card) => cardFace(card)),
      ),
    );
  return h(
    "button.pile.discards",
    { disabled: !top, onclick: show },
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
    label,
  );
}
