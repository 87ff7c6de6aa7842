// What is on show. It trails the server long enough to act out each update's events, and
// for each move's caption to be read.

import { lookOf } from "../games/index.js";
import { redraw } from "../lib/dom.js";
import { sleep } from "../lib/motion.js";
import { isHeadline, isOwnMove } from "./news.js";
import { paced, readingMs } from "./pace.js";

// Further behind than this, catching up matters more than watching. A game waits for its players,
// so they may trail by a whole round.
const MOST_MOVES_BEHIND = 3;
const MOST_MOVES_IN_A_TURN = 3;
const BUBBLE_MS = 4000;
const GLIMPSE_MS = 4000;

/** An event in the words of one who saw it happen. @param {TableEvent} event */
const asSeen = (event) => ({ ...event, text: event.revealingText ?? event.text });

/** @param {TableEvent} event */
const masked = (event) => ({ ...event, text: event.maskedText ?? event.text });

export class Playback {
  /** @type {TableEvent | null} */
  beat = null;
  /** What each seat has just said. @type {Map<number | null, EmotePhrase>} */
  bubbles = new Map();
  /** @type {TableUpdate[]} */
  #queue = [];
  /** @type {TableEvent | null} */
  #pointed = null;
  /** When the captions on show will have been read, by performance.now(). */
  #readAt = 0;
  /** Nothing up to this version is dwelt on. */
  #skippedTo = 0;
  #endPause = () => {};

  /** @param {TableUpdate} whole */
  constructor({ table, events }) {
    this.table = table;
    this.log = events.map(asSeen);
    this.recent = events.filter(({ moveNumber }) => moveNumber === table.moveCount).map(masked);
  }

  get caughtUp() {
    return this.#queue.length === 0;
  }

  /** Whether moves are still being told although the bots have done. */
  get isWorthSkipping() {
    const { seats, toAct } = this.#newest;
    return !this.caughtUp && (toAct === null || !seats[toAct].bot);
  }

  /** The event that the viewer has asked to see on the table. */
  get pointed() {
    return this.#pointed;
  }

  get #newest() {
    return this.#queue.at(-1)?.table ?? this.table;
  }

  /** @param {TableUpdate} update */
  add(update) {
    const isIdle = this.#queue.push({ ...update, events: update.events.map(asSeen) }) === 1;
    if (cannotWait(update.table)) this.skip();
    if (isIdle) this.#drain();
    else redraw();
  }

  /** Shows at once all that has arrived. */
  skip() {
    this.#skippedTo = this.#newest.version;
    this.#endPause();
  }

  /** @param {TableEvent | null} event */
  point(event) {
    this.#pointed = event;
    redraw();
  }

  /** @param {TableEvent[]} log */
  reword(log) {
    const held = [...this.log, ...this.recent, ...this.#queue.flatMap(({ events }) => events)];
    for (const event of held) {
      const { text, maskedText } = asSeen(log[event.version - 1] ?? event);
      // What was masked when the page loaded stays so.
      const isMasked = event.text === event.maskedText;
      Object.assign(event, { text: isMasked ? maskedText : text, maskedText });
    }
    redraw();
  }

  async #drain() {
    while (this.#queue.length) {
      const { table, events } = this.#queue[0];
      for (const event of events) {
        if (event.__typename === "MovePlayedEvent") {
          const unread = isOwnMove(event, table) ? 0 : this.#readAt - performance.now();
          if (unread > 0 && this.#mayDwell(event)) await this.#pause(unread);
          this.#readAt = 0;
        }
        this.#note(event);
        if (!this.#mayDwell(event)) continue;
        const ms = paced(lookOf(table.game.kind).beatMs(event), table);
        this.#allowReading(event, ms > 0);
        if (!ms) continue;
        this.beat = event;
        await this.#pause(ms);
      }
      this.beat = null;
      this.table = table;
      this.#queue.shift();
      redraw();
    }
  }

  /** @param {TableEvent} event */
  #note(event) {
    this.log.push(event);
    if (event.__typename === "MovePlayedEvent") this.recent = [];
    if (isOwnMove(event, this.table)) this.#pointed = null;
    if (event.moveNumber !== null) this.recent.push(event);
    if (event.__typename === "EmoteSentEvent") this.#say(event.seat, event.phrase);
    if (masked(event).text !== event.text) this.#maskSoon(event);
  }

  /** A secret is shown once, however long the next move is in coming. @param {TableEvent} event */
  async #maskSoon(event) {
    await sleep(Math.max(GLIMPSE_MS, paced(readingMs(event.text), this.table)));
    this.recent = this.recent.map((each) => (each === event ? masked(each) : each));
    redraw();
  }

  /** @param {number | null} seat @param {EmotePhrase} phrase */
  async #say(seat, phrase) {
    this.bubbles.set(seat, phrase);
    await sleep(BUBBLE_MS);
    if (this.bubbles.get(seat) === phrase) this.bubbles.delete(seat);
    redraw();
  }

  /** @param {TableEvent} event @param {boolean} isActedOut */
  #allowReading(event, isActedOut) {
    // The viewer knows what they chose, but not what chance made of it.
    const isKnown = !isActedOut && this.recent.some((each) => isOwnMove(each, this.table));
    if (isKnown || !isHeadline(event, this.table)) return;
    this.#readAt =
      Math.max(this.#readAt, performance.now()) + paced(readingMs(event.text), this.table);
  }

  /** @param {TableEvent} event */
  #mayDwell({ version, moveNumber }) {
    const { moveCount, mySeat, seats } = this.#newest;
    const mostBehind = mySeat === null ? MOST_MOVES_BEHIND : seats.length * MOST_MOVES_IN_A_TURN;
    const behind = moveCount - (moveNumber ?? moveCount);
    return version > this.#skippedTo && behind <= mostBehind && !document.hidden;
  }

  /** Ends early on a skip. @param {number} ms @returns {Promise<void>} */
  #pause(ms) {
    redraw();
    return new Promise((resolve) => {
      this.#endPause = resolve;
      setTimeout(resolve, ms);
    });
  }
}

/**
 * Whether a delay would cost the viewer: their clock runs, a bot plays for them, or they have quit.
 * @param {GameTable} table
 */
function cannotWait({ isMyTurn, turnDeadline, mySeat, seats }) {
  const seat = mySeat === null ? null : seats[mySeat];
  return Boolean((isMyTurn && turnDeadline) || seat?.botReason || seat?.forfeited);
}
