// A table that still has empty seats.

import {
  ADD_BOT,
  CANCEL_TABLE,
  CHOOSE_SEAT,
  DECLINE_INVITATION,
  INVITE_PLAYERS,
  REMOVE_BOT,
  REMOVE_PLAYER,
  START_TABLE,
  TAKE_SEAT,
} from "../api/operations.js";
import { cover } from "../games/index.js";
import { botField, botInput, botOf } from "../home/bots.js";
import { inviteButton, opponentList, recentOpponents } from "../home/opponents.js";
import { hasSeatForMe, isFree } from "../home/rows.js";
import { isSearch } from "../home/search.js";
import { missedMovesNote } from "../home/setup.js";
import { duration, t } from "../i18n/index.js";
import { showRules } from "../learn/how-to-play.js";
import { h } from "../lib/dom.js";
import { HOME, go } from "../lib/routes.js";
import { confirmFirst } from "../ui/dialog.js";
import { onceNamed } from "../ui/names.js";
import { playerButton } from "../ui/people.js";
import { invitationCode } from "../ui/share.js";
import { button, icon, nameWithMark, tag, termTags, toolButton } from "../ui/widgets.js";
import { leave } from "./menu.js";
import { isStranger } from "./conduct.js";
import { nameplate } from "./seats.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/**
 * What each host has chosen and loaded so far.
 * @type {WeakMap<Sitting, { level: string, opponents: ReturnType<typeof recentOpponents> }>}
 */
const hostings = new WeakMap();

/** @param {Sitting} sitting */
function hostingOf(sitting) {
  const hosting = hostings.get(sitting) ?? {
    level: botOf(sitting.table),
    opponents: recentOpponents(),
  };
  hostings.set(sitting, hosting);
  return hosting;
}

/** @param {Sitting} sitting */
export function waitingRoom(sitting) {
  const { table } = sitting;
  const { game, startsAt, isHost } = table;
  const hasRoom = table.seats.some(isFree);
  const status = startsAt
    ? t("waiting.starts_in", { time: duration(sitting.feed.secondsUntil(startsAt)) })
    : t("waiting.starts_when_full");
  return h(
    "section.box.narrow.waiting",
    null,
    cover(game.kind),
    h(
      "div.box-body",
      null,
      h(
        "div.box-title",
        null,
        h("h1", null, game.name),
        toolButton("book", t("table.rules"), () => showRules(game.kind)),
      ),
      h("p.summary", null, status),
      h("p", null, tag(t(`visibility.${table.visibility}`)), termTags(table)),
      missedMovesNote(table),
      h(
        "ul.chairs",
        { "aria-live": "polite" },
        table.seats.map((seat) => chair(sitting, seat)),
      ),
      new Set(table.seats.map(({ team }) => team)).size > 1 &&
        h("p.note", null, t("waiting.teams")),
      standingDeclines(sitting).map(({ text }) => h("p.note", { role: "status" }, text)),
      hasRoom && !isSearch(table) && table.inviteCode && onceNamed(() => inviting(sitting)),
      hasRoom && isHost && addingBots(sitting),
      isSearch(table) && h("p.note", null, t("waiting.search_help")),
      actions(sitting),
    ),
  );
}

/** @param {TableEvent} event */
const isDecline = (event) =>
  event.__typename === "RematchDeclinedEvent" ||
  (event.__typename === "PlayerChangedEvent" && event.invitation === "DECLINED");

/** A refusal is news until its seat is filled, or someone is invited anew. @param {Sitting} sitting */
function standingDeclines({ log, table }) {
  const since = log.findLastIndex((event) => "invitation" in event && event.invitation === "SENT");
  return log
    .slice(since + 1)
    .filter((event) => isDecline(event) && isFree(table.seats[event.seat ?? 0]));
}

/** @param {Sitting} sitting */
function inviting(sitting) {
  const { isHost, seats } = sitting.table;
  const code = sitting.table.inviteCode ?? "";
  /** @param {Player} player */
  const offer = (player) =>
    !seats.some((seat) => (seat.player ?? seat.awaited)?.id === player.id) &&
    inviteButton(player, () => sitting.send(INVITE_PLAYERS, { playerIds: [player.id] }));
  const opponents = isHost && opponentList(hostingOf(sitting).opponents, offer);
  return [
    invitationCode(code),
    opponents && h("div.opponents", null, h("h2.field-label", null, t("people.recent")), opponents),
  ];
}

/**
 * Warns first if the step would leave a rated table with too few people to rate.
 * @param {GameTable} table
 * @param {number} people How many there could be afterwards.
 * @param {string} label
 * @param {() => void} step
 */
function unlessUnrated({ rated }, people, label, step) {
  if (rated && people < 2) confirmFirst(label, t("waiting.unrated_warning"), step);
  else step();
}

/** @param {Sitting} sitting */
function addingBots(sitting) {
  const { table } = sitting;
  const hosting = hostingOf(sitting);
  const add = () => sitting.send(ADD_BOT, botInput(hosting.level));
  const people = table.seats.filter(({ bot }) => !bot).length - 1;
  const label = t("waiting.add_bot");
  return h(
    "div.inline",
    null,
    botField(hosting),
    button([icon("bot"), label], () => unlessUnrated(table, people, label, add)),
  );
}

/** @param {Sitting} sitting @param {Seat} seat */
function chair(sitting, seat) {
  const { table } = sitting;
  return h(
    "li",
    { class: { empty: !seat.player && !seat.bot } },
    h("span.plate", { "aria-hidden": true }, seat.index + 1),
    nameplate(table, { ...seat, name: seat.awaited ? nameWithMark(seat.awaited) : seat.name }),
    seat.strength !== null && tag(t("bots.strength", { strength: seat.strength })),
    sitButton(sitting, seat),
    isStranger(seat.player) && playerButton(seat.player, table.id),
    table.isHost && seat.index !== table.mySeat && !isFree(seat) && removeButton(sitting, seat),
  );
}

/** A bot gives its seat up to a person. @param {Sitting} sitting @param {Seat} seat */
function sitButton(sitting, seat) {
  const { table } = sitting;
  const isSeated = table.mySeat !== null;
  const mayChoose =
    table.seatOrder === "CHOICE" && (isSeated || (!table.isHost && hasSeatForMe(table)));
  const sit = () => sitting.send(isSeated ? CHOOSE_SEAT : TAKE_SEAT, { seat: seat.index });
  const props = { class: "sit", "aria-label": t("waiting.sit_in", { seat: seat.index + 1 }) };
  return mayChoose && !seat.player && !seat.reserved && button(t("waiting.sit_here"), sit, props);
}

/** @param {Sitting} sitting @param {Seat} seat */
function removeButton(sitting, { index, name, player, awaited }) {
  const person = player ?? awaited;
  const label = t("waiting.remove", { name: person?.name ?? name });
  const remove = () =>
    person
      ? sitting.send(REMOVE_PLAYER, { playerId: person.id })
      : sitting.send(REMOVE_BOT, { seat: index });
  const ask = () => confirmFirst(label, t("waiting.remove_warning"), remove);
  return toolButton("close", label, player ? ask : remove, { class: "bare" });
}

/** @param {Sitting} sitting */
function actions(sitting) {
  const { table } = sitting;
  const { isHost, isInvited, mySeat, seats } = table;
  const people = seats.filter(({ player }) => player).length;
  const startOrAsk = () =>
    unlessUnrated(table, people, t("waiting.start"), () => sitting.send(START_TABLE));
  const decline = () => sitting.depart(DECLINE_INVITATION, {}, () => go(HOME));
  const cancel = () => leave(sitting, CANCEL_TABLE);
  const takeSeat = () => sitting.send(TAKE_SEAT);
  const primary = { class: "primary large" };
  return [
    isHost && button(t("waiting.start"), startOrAsk, primary),
    !isHost &&
      mySeat === null &&
      (hasSeatForMe(table)
        ? button(t("join.take_seat"), takeSeat, primary)
        : h("p", null, t("join.all_kept"))),
    h(
      "div.actions",
      null,
      isInvited && button(t("join.decline"), decline),
      isSearch(table)
        ? button(t("waiting.stop_search"), () => go(HOME))
        : mySeat !== null && button(t("menu.leave"), () => leave(sitting)),
      isHost &&
        !isSearch(table) &&
        button(t("waiting.cancel"), () =>
          confirmFirst(t("waiting.cancel"), t("waiting.cancel_warning"), cancel),
        ),
    ),
  ];
}
