import { session } from "../api/session.js";
import { listOf, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { icon, spoken, tag } from "../ui/widgets.js";

/** @param {string} name @param {string} words */
const mark = (name, words) => h("span", { title: words }, icon(name), spoken(words));

/** @param {Pick<GameTable, "deciding">} table @param {{ index: number }} seat */
export const isDeciding = ({ deciding }, { index }) => deciding.some(({ seat }) => seat === index);

/** @param {GameTable} table @param {Seat} seat @param {EmotePhrase} [saying] */
export function nameplate(table, seat, saying) {
  const mine = seat.index === table.mySeat;
  const isOut = seat.isOut && table.status === "PLAYING";
  const isExpected = !mine && !seat.forfeited && !isOut && table.status !== "FINISHED";
  const away = seat.player && !seat.online && isExpected;
  return h(
    "div.nameplate",
    null,
    teamMark(table, seat),
    seat.bot && mark("bot", t("seat.bot")),
    seat.player?.isProgram && mark("program", t("people.program")),
    seatName(seat),
    mine && tag(t("seat.you")),
    seat.reserved
      ? tag(t("seat.invited"))
      : away && h("span.away", { title: t("seat.away") }, icon("away"), tag(t("seat.away"))),
    seat.forfeited ? tag(t("seat.gone")) : isOut && tag(t("seat.out")),
    isDeciding(table, seat) &&
      ((table.deciding.length > 1 || table.myChoice) && !table.reactionWindow
        ? mark("choosing", t("seat.choosing"))
        : spoken(t("seat.to_act"))),
    saying &&
      h(
        "span.bubble",
        { key: saying.emote, "aria-hidden": true },
        `${saying.symbol} ${saying.text}`,
      ),
  );
}

/**
 * The end of a name is the first thing to be cut off, and there a program has its mark and a bot
 * its number. An icon says what each is, so a narrow seat shows a bot's level and number alone.
 * @param {Seat} seat
 */
export function seatName({ name, player, bot }) {
  const level = !player && session.bots.find((each) => each.level === bot)?.name;
  const [before, after] = level ? name.split(level) : [];
  const [, between, number] = /^(.*?)( \d+)$/.exec(after ?? "") ?? [];
  if (!number) return h("bdi.name", { title: name }, player?.isProgram ? player.name : name);
  const parts = [before, level, between, number].map((part) => h("span", null, part));
  return h("bdi.name.of-bot", { title: name }, parts);
}

/** A, B and so on. @param {number} team */
const letterOf = (team) => String.fromCharCode(65 + team);

/** A table that is all one team needs no marks. @param {GameTable} table @param {Seat} seat */
export function teamMark({ seats, mySeat }, { team, index }) {
  if (team === null || seats.every((each) => each.team === team)) return null;
  const isPartner = mySeat !== null && index !== mySeat && seats[mySeat].team === team;
  const words = t(isPartner ? "seat.partner" : "seat.team", { team: letterOf(team) });
  const props = { role: "img", "aria-label": words, title: words, "data-team": team % 4 };
  return h("span.team", props, letterOf(team));
}

/** How strong the bots are, and whether that was matched, if they have a strength. @param {GameTable} table */
export function strengthWords({ seats, matchMe, isHost, host }) {
  const strengths = new Set(seats.flatMap((seat) => (seat.bot && seat.strength) || []));
  if (!strengths.size) return null;
  const values = { strength: listOf([...strengths].map(String)), name: host?.name ?? "" };
  if (!matchMe || !host) return t("bots.strength", values);
  return t(isHost ? "seat.matched" : "seat.matched_to", values);
}

/**
 * The seats in playing order, from the viewer's.
 * @template T
 * @param {T[]} seats
 * @param {GameTable} table
 */
export function fromViewer(seats, table) {
  const first = table.mySeat ?? 0;
  return [...seats.slice(first), ...seats.slice(0, first)];
}
