/** @import { TableOptions } from "./types.js" */

import { joinDefinitions, selectionOf } from "./documents.js";

const TABLE_CORE = "id version status moveCount isMyTurn serverTime turnDeadline movedToTableId";
const EVENT_CORE = "__typename version at text";
const VARIABLES = "$id: ID!, $after: Int!, $at: DateTime";
const AFTER = "afterVersion: $after, afterEventAt: $at";

export const PLAY_MOVE = `mutation PlayMove($input: PlayMoveInput!) {
  playMove(input: $input) { table { version } error { code message field } }
}`;

/** Writes the query and the subscription of a live table. @param {TableOptions<any, any>} options */
export function tableDocuments({
  fields = "...GameTableFields legalMoves { notation label }",
  eventFields = "...TableEventFields",
  settledFields = "",
}) {
  const [ofTable, ofEvent] = [fields, eventFields].map(selectionOf);
  const table = `${TABLE_CORE} ${ofTable.selection}`;
  const event = `${EVENT_CORE} ${ofEvent.selection}`;
  const definitions = joinDefinitions(ofTable.definitions, ofEvent.definitions);
  return {
    read: `query TableAndLog(${VARIABLES}) {
      table(id: $id) { ${table} ${settledFields} events(${AFTER}, first: 500) { ${event} } }
    } ${definitions}`,
    updates: `subscription TableUpdates(${VARIABLES}) {
      tableUpdates(tableId: $id, ${AFTER}) { table { ${table} } events { ${event} } }
    } ${definitions}`,
  };
}
