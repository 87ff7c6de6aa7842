// The server sends its own languages in place of this file. See service/web/words.py.

/** @type {Record<string, Record<string, string>>} */
export const FURTHER = { en: {}, es: {} };
