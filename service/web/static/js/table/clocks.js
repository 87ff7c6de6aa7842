// The time that is left: for this move, and in each player's bank.

import { duration, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { explains } from "../ui/explain.js";
import { icon } from "../ui/widgets.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

const HURRY_SECONDS = 10;

/** @param {number} seconds */
const reading = (seconds) =>
  seconds < 7200
    ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`
    : duration(seconds);

/** @param {Sitting} sitting */
export function clocks(sitting) {
  const { turnDeadline, turnSeconds, reactionWindow } = sitting.table;
  const allowed = reactionWindow?.seconds ?? turnSeconds;
  return [
    turnDeadline && allowed && moveClock(sitting.feed.secondsUntil(turnDeadline), allowed),
    !reactionWindow && banks(sitting),
  ];
}

/** @param {number} seconds @param {number} allowed */
function moveClock(seconds, allowed) {
  const props = {
    role: "timer",
    class: { hurry: seconds <= HURRY_SECONDS },
    vars: { left: seconds / allowed },
  };
  return h("div.clock", { ...props, "aria-label": t("table.time_left") }, reading(seconds));
}

/** The bar has room for two: the viewer's, and the one that runs. A tap tells all of them.
 * @param {Sitting} sitting */
function banks({ table: { timeBank, seats, mySeat, status }, feed }) {
  if (!timeBank || status !== "PLAYING") return null;
  const all = seats
    .filter(({ player, forfeited }) => player && !forfeited)
    .map(({ index, name }) => {
      const { secondsLeft, runsOutAt } = timeBank.seats[index];
      const seconds = runsOutAt ? feed.secondsUntil(runsOutAt) : Math.ceil(secondsLeft);
      const isMine = index === mySeat;
      return {
        name: isMine ? t("clock.mine") : name,
        isMine,
        isRunning: Boolean(runsOutAt),
        seconds,
      };
    });
  const weight = (/** @type {(typeof all)[number]} */ bank) =>
    2 * Number(bank.isMine) + Number(bank.isRunning);
  const chosen = all.toSorted((a, b) => weight(b) - weight(a)).slice(0, 2);
  const lines = all
    .filter((bank) => chosen.includes(bank))
    .map(({ name, seconds, isMine, isRunning }) =>
      h(
        "span",
        { class: { running: isRunning, hurry: isRunning && seconds <= HURRY_SECONDS } },
        isMine && icon("person"),
        h("bdi", null, name),
        h("span", { role: "timer" }, reading(seconds)),
      ),
    );
  const told = all.map(({ name, seconds }) => `${name}: ${reading(seconds)}`);
  return (
    lines.length > 0 && h("div.banks", explains([t("clock.banks"), ...told].join("\n")), lines)
  );
}
