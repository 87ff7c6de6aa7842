// What lies in front of one seat, and what happens to it while an event is acted out.

import { t } from "../../i18n/index.js";
import { h } from "../../lib/dom.js";
import { flyFrom } from "../../lib/motion.js";
import { spoken } from "../../ui/widgets.js";
import {
  PUMPKINS,
  adventurerArt,
  arrow,
  filledSackArt,
  itemArt,
  monsterArt,
  pumpkinArt,
} from "./cards.js";

/** @typedef {Scene<CalabazaState>} CalabazaScene */

/**
 * @param {CalabazaScene} scene
 * @param {CalabazaSeat} seat
 * @param {number} place From the viewer, clockwise.
 */
export function mat(scene, seat, place) {
  const { index, adventurer } = seat;
  const winner = scene.state.phase === "OVER" && scene.table.result?.winners.includes(index);
  const shield = t("calabaza.shield", { pumpkin: t(`pumpkin.${adventurer}`) });
  return h(
    "div.seat.mat",
    {
      key: index,
      class: { [`place-${place}`]: true, acting: index === scene.toAct, winner },
      "data-anchor": `seat-${index}`,
      role: "group",
      "aria-label": scene.table.seats[index].name,
    },
    h(
      "span.portrait",
      { role: "img", "aria-label": shield, title: shield },
      adventurerArt(adventurer),
    ),
    scene.nameplate(index),
    progress(scene.state, seat),
    h(
      "div.patch",
      null,
      PUMPKINS.map((pumpkin) => slot(scene, seat, pumpkin)),
      visitor(scene, index),
    ),
    h(
      "div.kit",
      null,
      filledSacks(scene, seat),
      seat.items.map((kind, i) => item(scene, seat, kind, i)),
    ),
  );
}

/**
 * While a sack is closed, only the face-up types are certain.
 * @param {CalabazaState} state
 * @param {CalabazaSeat} seat
 */
function progress({ typesToWin }, { typeCount, pumpkins }) {
  const count = typeCount ?? new Set(pumpkins).size;
  const words = t(typeCount === null ? "calabaza.types_and_sack" : "calabaza.types", {
    count,
    total: typesToWin,
  });
  const figures = [h("strong", null, count, typeCount === null && "+?"), `/${typesToWin}`];
  return h(
    "span.progress",
    { title: words },
    h("span", { "aria-hidden": true }, figures),
    spoken(words),
  );
}

/**
 * The events of the move being acted out, which the state does not show yet.
 * @param {CalabazaScene} scene
 */
const underway = ({ beat, recent }) => (beat ? recent : []);

/**
 * How many of a card the seat has lost so far in that move.
 * @param {CalabazaScene} scene
 * @param {number} seat
 * @param {Card} card
 */
const lost = (scene, seat, card) =>
  underway(scene).filter(
    (event) =>
      event.__typename === "CalabazaCardDiscardedEvent" &&
      event.cause !== "THIRD_COPY" &&
      isAbout(event, seat, card),
  ).length;

/** @param {{ seat: number | null, card: Card }} event @param {number} seat @param {Card} card */
const isAbout = (event, seat, { kind, pumpkin = null }) =>
  event.seat === seat && event.card.kind === kind && event.card.pumpkin === pumpkin;

/**
 * A card that has just been kept flies in from the middle.
 * @param {CalabazaScene} scene
 * @param {number} seat
 * @param {Card} card
 */
const arrival = ({ recent }, seat, card) =>
  recent.some(
    (event) => event.__typename === "CalabazaCardKeptEvent" && isAbout(event, seat, card),
  ) && flyFrom("stage");

/** @param {CalabazaScene} scene @param {CalabazaSeat} seat @param {Pumpkin} pumpkin */
function slot(scene, { index, pumpkins, filledSacks }, pumpkin) {
  /** @type {Card} */
  const card = { kind: "PUMPKIN", pumpkin };
  const count = Math.max(
    0,
    pumpkins.filter((each) => each === pumpkin).length - lost(scene, index, card),
  );
  const sacked = !count && filledSacks.some((sack) => sack.pumpkin === pumpkin);
  const monster = monsterAt(scene, index);
  const label = `${t(`pumpkin.${pumpkin}`)}: ${count}`;
  return h(
    "span.slot",
    {
      key: count,
      class: {
        missing: !count && !sacked,
        threatened: count && monster?.threatens && monster.pumpkin === pumpkin,
      },
      "data-pumpkin": pumpkin,
      role: "img",
      "aria-label": label,
      title: label,
      mounted: arrival(scene, index, card),
    },
    sacked ? filledSackArt(pumpkin) : pumpkinArt(pumpkin),
    count > 1 && h("b", null, count),
  );
}

/**
 * @param {CalabazaScene} scene
 * @param {CalabazaSeat} seat
 * @param {CardKind} kind
 * @param {number} position
 */
function item(scene, { index, items }, kind, position) {
  const gone = position - items.indexOf(kind) < lost(scene, index, { kind });
  const name = t(`card.${kind}`);
  const props = { key: kind, class: { gone }, role: "img", "aria-label": name, title: name };
  return h("span.item", { ...props, mounted: arrival(scene, index, { kind }) }, itemArt(kind));
}

/** @param {CalabazaScene} scene @param {CalabazaSeat} seat */
function filledSacks({ beat, state }, seat) {
  const route = beat?.__typename === "CalabazaSacksSwappedEvent" ? beat.sackRoute : [];
  const giver = route.includes(seat.index) ? route.at(route.indexOf(seat.index) - 1) : undefined;
  return state.seats[giver ?? seat.index].filledSacks.map(({ pumpkin }) => {
    const name = pumpkin
      ? t("calabaza.sack_with", { pumpkin: t(`pumpkin.${pumpkin}`) })
      : t("calabaza.closed_sack");
    const props = { key: giver, role: "img", "aria-label": name, title: name };
    return h(
      "span.item.filled",
      { ...props, mounted: giver !== undefined && flyFrom(`seat-${giver}`) },
      filledSackArt(pumpkin),
    );
  });
}

/** The monster, if it is at this seat. @param {CalabazaScene} scene @param {number} index */
function monsterAt(scene, index) {
  const { beat, state } = scene;
  const visit = underway(scene).findLast(
    (event) => event.__typename === "CalabazaMonsterVisitedEvent",
  );
  if (visit)
    return visit.seat === index ? { ...visit, threatens: visit.outcome === "THREATENED" } : null;
  const { pumpkin, direction } = state.pending ?? {};
  if (state.monsterRoute?.[0] !== index || !pumpkin || !direction) return null;
  return { pumpkin, direction, outcome: "", threatens: !beat };
}

/** @param {Pumpkin} pumpkin */
const above = (pumpkin) => ({ slot: PUMPKINS.indexOf(pumpkin) });

/** Whoever or whatever has come to the seat. @param {CalabazaScene} scene @param {number} index */
function visitor(scene, index) {
  const { beat } = scene;
  if (beat?.__typename === "CalabazaPumpkinHiddenEvent" && beat.seat === index) {
    return h(
      "span.visitor.hiding",
      { key: beat.version, vars: above(beat.pumpkin) },
      pumpkinArt(beat.pumpkin),
      itemArt("SACK"),
    );
  }
  if (
    beat?.__typename === "CalabazaCardDiscardedEvent" &&
    beat.cause === "DOCTOR" &&
    beat.seat === index
  ) {
    return h("span.visitor.doctor", { mounted: flyFrom("stage") }, itemArt("DOCTOR"));
  }
  const monster = monsterAt(scene, index);
  if (!monster) return null;
  const repelled = beat?.__typename === "CalabazaMonsterRepelledEvent" && beat;
  const visits = scene.log
    .slice(-20)
    .filter(({ __typename }) => /MonsterVisited|CardRevealed/.test(__typename));
  const before = visits.at(-2);
  const origin =
    before?.__typename === "CalabazaMonsterVisitedEvent" ? `seat-${before.seat}` : "stage";
  return h(
    "span.visitor.monster",
    {
      vars: above(monster.pumpkin),
      class: { repelled, blocked: monster.outcome === "SHIELDED" },
      mounted: beat && flyFrom(origin),
    },
    monsterArt(monster.pumpkin),
    repelled ? h("span.weapon", null, itemArt(repelled.item)) : arrow(monster.direction),
  );
}
