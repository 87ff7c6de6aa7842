// What is on show. It trails the server just long enough to act out each update's events.

import { lookOf } from "../games/index.js";
import { redraw } from "../lib/dom.js";
import { mayAnimate, sleep } from "../lib/motion.js";

// Further behind than this, catching up matters more than watching.
const MOST_MOVES_BEHIND = 3;
const BUBBLE_MS = 4000;

export class Playback {
  /** @type {TableEvent | null} */
  beat = null;
  /** What each seat has just said. @type {Map<number | null, EmotePhrase>} */
  bubbles = new Map();
  /** @type {TableUpdate[]} */
  #queue = [];

  /** @param {TableUpdate} whole */
  constructor({ table, events }) {
    this.table = table;
    this.log = events;
    this.recent = events
      .filter(({ moveNumber }) => moveNumber === table.moveCount)
      .map((event) => ({ ...event, text: event.maskedText ?? event.text }));
  }

  get caughtUp() {
    return this.#queue.length === 0;
  }

  /** @param {TableUpdate} update */
  add(update) {
    if (this.#queue.push(update) === 1) this.#drain();
  }

  /** @param {TableEvent[]} log */
  reword(log) {
    const held = [...this.log, ...this.recent, ...this.#queue.flatMap(({ events }) => events)];
    for (const event of held) {
      const { text, maskedText } = log[event.version - 1] ?? event;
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
        this.#note(event);
        const ms = this.#dwellMs(event);
        if (!ms) continue;
        this.beat = event;
        redraw();
        await sleep(ms);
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
    if (event.moveNumber !== null) this.recent.push(event);
    if (event.__typename === "EmoteSentEvent") this.#say(event.seat, event.phrase);
  }

  /** @param {number | null} seat @param {EmotePhrase} phrase */
  async #say(seat, phrase) {
    this.bubbles.set(seat, phrase);
    await sleep(BUBBLE_MS);
    if (this.bubbles.get(seat) === phrase) this.bubbles.delete(seat);
    redraw();
  }

  /** @param {TableEvent} event */
  #dwellMs(event) {
    const newest = this.#queue[this.#queue.length - 1].table;
    const behind = newest.moveCount - (event.moveNumber ?? newest.moveCount);
    if (!mayAnimate() || behind > MOST_MOVES_BEHIND) return 0;
    return lookOf(this.table.game.kind).beatMs(event) / (1 + behind / 2);
  }
}
