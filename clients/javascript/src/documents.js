// What the library needs to know of GraphQL texts, which is too little to ship a parser for.

/** @import { Document } from "./types.js" */

import { FRAGMENTS, MUTATIONS_WITH_REQUEST_ID } from "./generated/operations.js";

const FRAGMENT_NAME = /\bfragment\s+(\w+)\s+on\b/;
const INPUT = /(\w+)\s*\(\s*input\s*:\s*(?:\$(\w+)|\{)/g;

/** Appends the definitions of the default fragments that a text spreads.
 * @param {string} text @returns {string} */
export function withFragments(text) {
  const defined = [...text.matchAll(new RegExp(FRAGMENT_NAME, "g"))].map(([, name]) => name);
  const missing = [...text.matchAll(/\.\.\.\s*(\w+Fields)\b/g)]
    .map(([, name]) => name)
    .find((name) => name in FRAGMENTS && !defined.includes(name));
  return missing ? withFragments(`${text}\n${FRAGMENTS[missing]}`) : text;
}

/** Splits an app's choice of fields into a selection and the definitions that it needs.
 * @param {Document} fields */
export function selectionOf(fields) {
  const text = String(fields);
  const name = FRAGMENT_NAME.exec(text)?.[1];
  return name
    ? { selection: `...${name}`, definitions: text }
    : { selection: text, definitions: "" };
}

/** Joins the texts of fragments, defining each only once. @param {string[]} texts */
export function joinDefinitions(...texts) {
  const definitions = texts.join("\n").split(/(?=\bfragment\s+\w+\s+on\b)/);
  return [...new Set(definitions.map((each) => each.trim()))].join("\n");
}

/**
 * Returns the variables with a request id wherever the operation takes one and has none, so that
 * the service knows a retry from a new request.
 * @param {string} text @param {Record<string, any>} variables
 */
export function withRequestIds(text, variables) {
  const filled = { ...variables };
  if (/\$requestId\b/.test(text)) filled.requestId ??= newRequestId();
  for (const [, field, name] of text.matchAll(INPUT)) {
    if (!MUTATIONS_WITH_REQUEST_ID.includes(field)) continue;
    if (name)
      filled[name] = { ...filled[name], requestId: filled[name]?.requestId ?? newRequestId() };
    else if (!/\brequestId\s*:/.test(text)) {
      throw new TypeError(
        `A retry could run ${field} twice. Pass its input as a variable, or give it a requestId.`,
      );
    }
  }
  return filled;
}

/** React Native has no `crypto`, and a page served over plain HTTP has no `randomUUID`. */
function newRequestId() {
  const numbers = Uint32Array.from({ length: 4 }, () => Math.random() * 2 ** 32);
  return (globalThis.crypto?.getRandomValues(numbers) ?? numbers).join("-");
}
