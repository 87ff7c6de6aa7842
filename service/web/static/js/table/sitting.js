// One viewer's time at one table: what they see, and what they can do there.

import { mutate } from "../api/session.js";
import { DailyEnding } from "../daily/ending.js";
import { lookOf } from "../games/index.js";
import { lessonAt } from "../learn/guide.js";
import { redraw } from "../lib/dom.js";
import { sleep } from "../lib/motion.js";
import { Review } from "../review/review.js";
import { attempt, isRunning, notify } from "../ui/notices.js";
import { Hints } from "./hints.js";
import { News } from "./news.js";
import { Playback } from "./playback.js";
import { Replay } from "./replay.js";
import { nameplate } from "./seats.js";

const SLOW_MOVE_MS = 400;

export class Sitting {
  daily = new DailyEnding();
  #playedAt = 0;
  /** The viewer's last choice of sheet, and the table's status then. */
  #sheet = { name: /** @type {SheetName | null} */ (null), status: "PLAYING" };

  /** @param {import("./feed.js").Feed} feed @param {TableUpdate} whole */
  constructor(feed, whole) {
    this.feed = feed;
    this.playback = new Playback(whole);
    this.replay = new Replay(this);
    this.review = new Review(this);
    this.hints = new Hints(this);
    this.drawGame = lookOf(whole.table.game.kind).open();
  }

  get table() {
    return this.playback.table;
  }

  /** The viewer's seat, unless they have given it up. */
  get seat() {
    const seat = this.table.mySeat === null ? null : this.table.seats[this.table.mySeat];
    return seat?.forfeited ? null : seat;
  }

  get moves() {
    return this.playback.caughtUp && !isRunning(this.#nextMove) ? this.table.legalMoves : [];
  }

  /** The move that the viewer has made, once it has been on its way for long enough to notice. */
  get pendingMove() {
    const isSlow = performance.now() - this.#playedAt >= SLOW_MOVE_MS;
    return isSlow ? this.feed.live.getSnapshot().pending : null;
  }

  /** The sheet that lies over the cloth on a phone. The ending opens by itself. */
  get sheet() {
    const { status } = this.table;
    if (status === this.#sheet.status) return this.#sheet.name;
    return status === "PLAYING" ? null : "ending";
  }

  set sheet(name) {
    this.#sheet = { name, status: this.table.status };
  }

  /** The log, as far as the replay has come. */
  get log() {
    return this.replay.cut(this.playback.log);
  }

  get #nextMove() {
    return `move ${this.table.id} ${this.table.moveCount}`;
  }

  /** @param {GameState} state @returns {Scene} */
  scene(state) {
    const { log, playback, replay } = this;
    const { table, position: past } = replay;
    return {
      table,
      log,
      state: past?.state ?? state,
      recent: past
        ? log.filter(({ moveNumber }) => moveNumber === past.afterMove)
        : playback.recent,
      since: this.review.stretch ?? new News(log, table).since,
      pointed: playback.pointed,
      beat: playback.beat,
      moves: this.moves,
      hinted: this.hints.chosen?.move ?? lessonAt(this)?.move ?? this.review.best,
      play: (move) => this.play(move),
      toAct: table.toAct,
      secondsUntil: (deadline) => this.feed.secondsUntil(deadline),
      nameplate: (index) => nameplate(table, table.seats[index], playback.bubbles.get(index)),
    };
  }

  /** @param {GameMove} move */
  play(move) {
    notify("");
    this.#playedAt = performance.now();
    sleep(SLOW_MOVE_MS + 10).then(redraw);
    attempt(this.#nextMove, () =>
      this.feed.live.play(move).catch((error) => {
        // Leaving the table ends the wait for the move.
        if (error.name !== "AbortError") throw error;
      }),
    );
  }

  /** Changes this table. @param {string} mutation @param {object} [input] */
  send(mutation, input) {
    attempt(mutation, () => this.feed.send(mutation, input));
  }

  /**
   * Sends a mutation, and then leaves for wherever it leads.
   * @param {string} mutation
   * @param {object} input
   * @param {(table: { id: string }) => void} leave
   */
  depart(mutation, input, leave) {
    attempt(mutation, async () =>
      leave((await mutate(mutation, { tableId: this.table.id, ...input })).table),
    );
  }
}
