// Which events a viewer may have missed, and which of them matter most.

import { lookOf } from "../games/index.js";
import { isHeadlineIn } from "../games/parts.js";
import { t } from "../i18n/index.js";

/** A move that the viewer chose, as against a bot. @param {TableEvent} event @param {GameTable} table */
export const isOwnMove = (event, { mySeat }) =>
  event.__typename === "MovePlayedEvent" && event.seat === mySeat && !event.byBot;

/** The words that may stay on show. @param {TableEvent} event @param {GameTable} table */
export const lastingText = ({ text, maskedText }, { status }) =>
  status === "FINISHED" ? text : (maskedText ?? text);

/** Whether a short account of its move tells the event. @param {TableEvent} event @param {GameTable} table */
export const isHeadline = (event, table) =>
  isHeadlineIn(lookOf(table.game.kind).news, event, table);

export class News {
  /** @param {TableEvent[]} log @param {GameTable} table */
  constructor(log, table) {
    const isSeated = table.mySeat !== null && !table.seats[table.mySeat].forfeited;
    /** Whether it starts from the viewer's turn. Those who only watch get the latest move. */
    this.isPersonal = isSeated && table.status === "PLAYING";
    const last = log.findLastIndex((event) =>
      this.isPersonal ? isOwnMove(event, table) : event.__typename === "MovePlayedEvent",
    );
    let start = last;
    // Moves that were chosen at once are shown together, in the order of their seats.
    while (log[start - 1]?.__typename === "MovePlayedEvent" && log[start - 1].at === log[last].at)
      start--;
    /** The events of the viewer's last move, and of all those after it. */
    this.story = log.slice(Math.max(start, 0)).filter(({ moveNumber }) => moveNumber);
    /** What the viewer must not miss, by its words. @type {Map<string, TableEvent>} */
    this.alerts = new Map();
    for (const event of this.isPersonal ? this.story : []) {
      const words = alertOf(event, table, log);
      if (words) this.alerts.set(words, event);
    }
    const ownMove = this.isPersonal ? log[last]?.moveNumber : null;
    const alerting = [...this.alerts.values()];
    /** The story, less what the viewer did and saw for themselves. */
    this.since = this.story.filter(
      (event) =>
        event.moveNumber !== ownMove || event.seat !== table.mySeat || alerting.includes(event),
    );
  }
}

/** @param {TableEvent} event @param {GameTable} table @param {TableEvent[]} log */
function alertOf(event, table, log) {
  if (event.__typename === "MovePlayedEvent" && event.seat === table.mySeat && event.byBot)
    return t("news.bot_moved");
  return lookOf(table.game.kind).news?.alertOf(event, table, log);
}
