// One viewer's time at one table: what they see, and what they can do there.

import { request } from "../api/http.js";
import { HINT, PLAY_MOVE } from "../api/operations.js";
import { mutate } from "../api/session.js";
import { lookOf } from "../games/index.js";
import { attempt, isRunning, notify } from "../ui/notices.js";
import { Playback } from "./playback.js";
import { Replay } from "./replay.js";
import { nameplate } from "./seats.js";

export class Sitting {
  /** @type {{ moveCount: number, suggestions: MoveSuggestion[] } | null} */
  #hint = null;

  /** @param {import("./feed.js").Feed} feed @param {TableUpdate} whole */
  constructor(feed, whole) {
    this.feed = feed;
    this.playback = new Playback(whole);
    this.replay = new Replay();
    this.nextBot = { level: whole.table.fillWith };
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

  get suggestions() {
    const current = this.moves.length && this.#hint?.moveCount === this.table.moveCount;
    return (current && this.#hint?.suggestions) || [];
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
    const { table, log, playback, replay } = this;
    const past = replay.position;
    return {
      table,
      log,
      state: past?.state ?? state,
      recent: past
        ? log.filter(({ moveNumber }) => moveNumber === past.afterMove)
        : playback.recent,
      beat: playback.beat,
      moves: this.moves,
      hinted: this.suggestions[0]?.move ?? null,
      play: (move) => this.play(move),
      toAct: table.toAct,
      nameplate: (index) => nameplate(table, table.seats[index], playback.bubbles.get(index)),
    };
  }

  /** @param {GameMove} move */
  play({ notation }) {
    const input = { move: notation, moveNumber: this.table.moveCount + 1 };
    notify("");
    attempt(this.#nextMove, () => this.feed.send(PLAY_MOVE, input));
  }

  askForHint() {
    const { id, moveCount } = this.table;
    attempt("hint", async () => {
      const { hint } = await request(HINT, { id, moveNumber: moveCount + 1 }, { attempts: 2 });
      this.#hint = { moveCount, suggestions: hint.hint.suggestions };
      // On a phone the list of hints is out of sight.
      if (this.suggestions.length) notify(this.suggestions[0].move.label);
    });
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
