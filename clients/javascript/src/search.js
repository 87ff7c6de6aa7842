// Quick match, from asking for a seat to the start of the game.

/** @import { Client } from "./client.js" */
/** @import { Api } from "./generated/types.js" */
/** @import { Table } from "./types.js" */

import { ApiError, hasCode } from "./errors.js";
import { cancellable, throwIfAborted } from "./waiting.js";

const WHEREABOUTS = `query Whereabouts($id: ID!) { table(id: $id) { status movedToTableId } }`;

/**
 * See `Client.search`.
 * @param {Client} client
 * @param {Parameters<Api["quickMatch"]>[0]} input
 * @param {{ signal?: AbortSignal, onWaiting?: (table: Table) => void }} options
 * @returns {Promise<string>}
 */
export async function search(client, input, { signal, onWaiting }) {
  throwIfAborted(signal);
  // This is not cancelled, since only its reply tells which seat to give up.
  const { table } = await client.api.quickMatch(input);
  let id = /** @type {{ id: string }} */ (table).id;
  for (;;) {
    const { hasStarted, movedTo } = await waitAt(client, id, signal, onWaiting);
    if (hasStarted) return id;
    if (!movedTo) break;
    id = movedTo;
  }
  throwIfAborted(signal);
  throw new ApiError("WRONG_STATUS", "The search ended before a game started.");
}

/**
 * Gives up a seat that quick match found, unless the game has started or the player was moved.
 * @param {Client} client @param {string} id
 */
export async function leaveSearch(client, id) {
  try {
    await client.api.leaveTable({ tableId: id, onlyIfWaiting: true });
    return { hasLeft: true, hasStarted: false, movedTo: null };
  } catch (error) {
    if (!hasCode(error, "WRONG_STATUS")) throw error;
    const { table } = await client.request(WHEREABOUTS, { id });
    return { hasLeft: false, ...outcomeAt(table) };
  }
}

/** @param {Pick<Table, "status" | "movedToTableId"> | null} table */
const outcomeAt = (table) => ({
  hasStarted: table?.status === "PLAYING" || table?.status === "FINISHED",
  movedTo: table?.movedToTableId ?? null,
});

/**
 * @param {Client} client @param {string} id @param {AbortSignal} [signal]
 * @param {(table: Table) => void} [onWaiting]
 */
async function waitAt(client, id, signal, onWaiting) {
  /** @param {Table} table */
  const isWaiting = ({ status, mySeat }) => status === "WAITING" && mySeat !== null;
  const live = client.table(id);
  live.subscribe(({ table }) => table && isWaiting(table) && !live.isClosed && onWaiting?.(table));
  try {
    const isOver = () => live.until(({ table }) => table && !isWaiting(table));
    const { table } = await cancellable([signal], isOver);
    // A game that started without the player is not theirs.
    return outcomeAt(table?.mySeat === null && !table.movedToTableId ? null : table);
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    live.close();
  }
  return leaveSearch(client, id);
}
