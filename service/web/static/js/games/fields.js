// What to select of the states, moves and events of whichever games the server hosts.

import * as calabaza from "./calabaza/fields.js";
import { HOSTED } from "./hosted.js";
import * as kumbha from "./kumbha/fields.js";

/** @type {Record<string, { STATE: string, MOVE: string, EVENT: string }>} */
const BUILT_IN = { CALABAZA: calabaza, KUMBHA: kumbha };

/**
 * Two plug-ins, or two types of move, may give one name to fields of different types, which a query
 * cannot select together.
 * @param {string} owner @param {string} name
 */
const aliasOf = (owner, name) => `${owner}_${name}`;

/**
 * Returns a plug-in's own fields of a state or a move, under their own names.
 * @param {any} value @param {string} owner @param {LayoutField[]} fields
 */
export const ownFields = (value, owner, fields) =>
  Object.fromEntries(fields.map(({ name }) => [name, value[aliasOf(owner, name)]]));

/** @param {LayoutField} field @returns {string} */
const selection = ({ name, fields }) =>
  fields ? `${name} { ${fields.map(selection).join(" ")} }` : name;

/** @param {string} type @param {string} owner @param {LayoutField[]} fields */
function fragment(type, owner, fields) {
  const own = fields.map((field) => `${aliasOf(owner, field.name)}: ${selection(field)}`);
  return `... on ${type} { __typename ${own.join(" ")} }`;
}

/** @param {HostedGame} game */
function fieldsOf({ kind, stateType, layout, moveFields = {}, view }) {
  if (!stateType) return BUILT_IN[kind];
  const moves = Object.entries(moveFields).map(([type, fields]) => fragment(type, type, fields));
  const STATE = fragment(stateType, kind, layout?.fields ?? []);
  const MOVE = moves.join(" ");
  // Only a view of its own reads the moves that have been played.
  const EVENT = view ? `... on MovePlayedEvent { move { __typename ${MOVE} } }` : "";
  return { STATE, MOVE, EVENT };
}

const ALL = HOSTED.map(fieldsOf);

export const STATE = ALL.map((game) => game.STATE).join(" ");
export const MOVE = ALL.map((game) => game.MOVE).join(" ");
export const EVENT = ALL.map((game) => game.EVENT).join(" ");
