// The coach's review of one seat's game: fetching it, and which of its moments is on the cloth.

import { ApiError, request } from "../api/client.js";
import { REVIEW } from "../api/operations.js";
import { ensurePlayer } from "../api/session.js";
import { redraw } from "../lib/dom.js";
import { sleep } from "../lib/motion.js";

export class Review {
  /** Null until it has come. @type {GameReview | null} */
  report = null;
  /** Why it has not come. */
  refusal = "";
  /** The moment on the cloth, among those that the arrows go through. @type {Tour | null} */
  tour = null;
  /** The seat under review. @type {number | null} */
  seat = null;
  /** Counts requests, so that an overtaken one stops. */
  #asked = 0;

  /** @param {import("../table/sitting.js").Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
  }

  /** Whether it has the ending's place. A wide screen keeps it beside a moment. */
  get isOpen() {
    const { sheet } = this.sitting;
    return sheet === "review" || (this.tour !== null && sheet !== "ending");
  }

  get moment() {
    return this.tour?.moments[this.tour.index];
  }

  /** The move for the cloth to mark, while it shows the position that the move was for. */
  get best() {
    const { moment } = this;
    const isBefore = moment && this.sitting.replay.position?.afterMove === moment.first - 1;
    return (isBefore && moment.decision?.best) || null;
  }

  /** The events for the cloth to mark, while it shows the end of a moment. */
  get stretch() {
    const { first = 0 } = this.moment ?? {};
    if (this.tour?.side !== "after") return null;
    return this.sitting.log.filter(({ moveNumber }) => moveNumber && moveNumber >= first);
  }

  open() {
    const { mySeat, result } = this.sitting.table;
    this.tour = null;
    this.sitting.sheet = "review";
    if (this.seat === null || this.refusal)
      this.load(this.seat ?? mySeat ?? result?.winners[0] ?? 0);
  }

  backToEnding() {
    this.tour = null;
    this.sitting.sheet = "ending";
    this.sitting.replay.seek(Infinity);
  }

  /** Stops waiting for the coach. */
  close() {
    this.#asked++;
  }

  /** @param {Moment[]} moments @param {number} index @param {Tour["side"]} [side] */
  show(moments, index, side = moments[index].decision ? "before" : "after") {
    const { first, last } = moments[index];
    this.tour = { moments, index, side };
    this.sitting.sheet = null;
    this.sitting.replay.seek(side === "before" ? first - 1 : last);
  }

  /** @param {number} seat */
  async load(seat) {
    const asked = ++this.#asked;
    Object.assign(this, { seat, report: null, refusal: "" });
    if (this.tour) this.open();
    try {
      const report = await fetchReview(this.sitting.table.id, seat, () => asked === this.#asked);
      if (asked === this.#asked) this.report = report;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (asked === this.#asked) this.refusal = error.message;
    }
    redraw();
  }
}

/**
 * Waits for the review, and joins its pages.
 * @param {string} id @param {number} seat @param {() => boolean} isWanted
 * @returns {Promise<GameReview | null>}
 */
async function fetchReview(id, seat, isWanted) {
  await ensurePlayer();
  const decisions = [];
  let after = null;
  while (isWanted()) {
    const { review, retryAfterSeconds } = (await request(REVIEW, { id, seat, after })).gameReview;
    if (!review) {
      await sleep(retryAfterSeconds * 1000);
      continue;
    }
    decisions.push(...review.decisions);
    after = /** @type {string | null} */ (review.nextCursor);
    if (!after) return { ...review, decisions };
  }
  return null;
}
