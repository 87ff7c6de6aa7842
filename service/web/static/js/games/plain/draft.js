// A choice that takes more than one tap in a plug-in's game, until it becomes a move.

import { request } from "../../api/client.js";
import { MOVE_BRANCHES } from "../../api/operations.js";
import { attempt } from "../../ui/notices.js";

export class Draft {
  /** The place in the hand of a card that has several moves. @type {number | null} */
  picked = null;
  /** The steps taken so far, each with those that may follow it. @type {MoveStep[]} */
  steps = [];
  /** Whether the last step could not be fetched. */
  hasFailed = false;
  #tableId;

  /** @param {GameTable} table */
  constructor({ id, moveCount }) {
    this.#tableId = id;
    this.moveCount = moveCount;
  }

  /** @param {number} place */
  pick(place) {
    this.picked = this.picked === place ? null : place;
  }

  /** Takes a step, or with none fetches the first choices. @param {MoveBranch} [branch] */
  step(branch) {
    attempt(`step ${this.#tableId} ${this.moveCount}`, async () => {
      const before = this.steps;
      const labels = [];
      let [taken, branches] = [branch, /** @type {MoveBranch[]} */ ([])];
      try {
        // A step with no alternative takes itself.
        do {
          if (taken) labels.push(taken.label);
          branches = await this.#branchesOf(taken);
          [taken] = branches;
        } while (branches.length === 1 && taken.part !== null);
      } finally {
        this.hasFailed = !branches.length;
      }
      if (branches.length && this.steps === before) this.steps = [...before, { labels, branches }];
    });
  }

  stepBack() {
    this.picked = null;
    if (this.steps.length > 1) this.steps = this.steps.slice(0, -1);
  }

  /** @param {MoveBranch} [branch] @returns {Promise<MoveBranch[]>} */
  async #branchesOf(branch) {
    if (branch?.count === 1) return [{ ...branch, part: null }];
    const variables = { id: this.#tableId, moveNumber: this.moveCount + 1, prefix: branch?.prefix };
    return (await request(MOVE_BRANCHES, variables)).legalMoves.page.branches;
  }
}
