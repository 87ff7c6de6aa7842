import { recall, remember } from "../lib/storage.js";
import { en } from "./en/index.js";
import { es } from "./es/index.js";
import { FURTHER } from "./further.js";

/** @type {Record<string, typeof en>} */
const BUILT_IN = { en, es };

/** A tag's forms from the shortest up, such as pt and pt-BR. @param {string} tag */
const formsOf = (tag) => tag.split("-").map((_, at, parts) => parts.slice(0, at + 1).join("-"));

/**
 * A language's own words, over those of its shorter tags, over English.
 * @param {string} tag
 * @returns {typeof en}
 */
function wordsOf(tag) {
  const layers = ["en", ...formsOf(tag)].flatMap((each) => [BUILT_IN[each], FURTHER[each]]);
  const name =
    FURTHER[tag].language ??
    BUILT_IN[tag]?.language ??
    new Intl.DisplayNames(tag, { type: "language" }).of(tag);
  return Object.assign({}, ...layers, { language: name });
}

const TAGS = Object.keys(FURTHER);
const CATALOGUES = Object.fromEntries(TAGS.map((tag) => [tag, wordsOf(tag)]));

export const LANGUAGES = TAGS.map((value) => ({ value, label: CATALOGUES[value].language }));

/** The languages on offer that would do for one, nearest first. @param {string} wish */
function nearTo(wish) {
  const forms = formsOf(wish.toLowerCase());
  const same = TAGS.filter((tag) => forms.includes(tag.toLowerCase())).reverse();
  return [...same, ...TAGS.filter((tag) => formsOf(tag)[0] === forms[0])];
}

export let language = [recall("language") ?? "", ...navigator.languages].flatMap(nearTo)[0] ?? "en";

/** @param {string} tag */
export function setLanguage(tag) {
  language = tag;
  remember("language", tag);
}

/**
 * An enum member that is newer than this client is shown by its name.
 * @param {keyof typeof en} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const text = CATALOGUES[language][key] ?? key.slice(key.lastIndexOf(".") + 1);
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {keyof typeof en} key */
export const inEveryLanguage = (key) => Object.values(CATALOGUES).map((words) => words[key]);

/** @param {string} instant */
export const dateOf = (instant) =>
  new Date(instant).toLocaleString(regional(), { dateStyle: "medium", timeStyle: "short" });

/** The device's own variety of the language, which knows how its dates are written. */
const regional = () =>
  navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language).format(items);

/** With no more decimals than it needs, and two at most. @param {number} value */
export const decimal = (value) => value.toLocaleString(language, { maximumFractionDigits: 2 });

/** @param {number} share */
export const percent = (share, decimals = 0) =>
  new Intl.NumberFormat(language, {
    style: "percent",
    minimumFractionDigits: decimals,
  }).format(share);

/** In the largest unit that fits twice, or exactly. @param {number} seconds */
export function duration(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, n]) => seconds >= 2 * n || seconds === n) ?? ["second", 1];
  const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" });
  return format.format(Math.floor(seconds / size));
}
