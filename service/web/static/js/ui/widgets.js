import { duration, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { HOME } from "../lib/routes.js";

/** @typedef {{ value: string | number, label: string, group?: string }} Choice */

/** A symbol from a sheet in art/. @param {string} sheet @param {string} name */
export const use = (sheet, name, props = {}) =>
  h("use", { href: `#${sheet}-${name.toLowerCase()}`, ...props });

/** @param {string} name */
export const icon = (name) => h("svg.icon", { "aria-hidden": true }, use("icons", name));

export const logo = () =>
  h("svg.logo", { viewBox: "0 0 64 64", "aria-hidden": true }, use("logo", "whole"));

/** Text for screen readers alone. @param {string} text */
export const spoken = (text) => h("span.spoken", null, text);

/** @param {Child} label @param {() => unknown} onclick */
export const button = (label, onclick, props = {}) =>
  h("button.button", { type: "button", onclick, ...props }, label);

/**
 * Its label is shown only where there is room.
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const toolButton = (name, label, onclick, props = {}) =>
  h(
    "button.tool",
    { type: "button", title: label, onclick, ...props },
    icon(name),
    h("span.tool-label", null, label),
  );

/** @param {string} label @param {Child} control @param {string} [help] */
export const field = (label, control, help) =>
  h(
    "label.field",
    null,
    h("span.field-label", null, label),
    control,
    help && h("small", null, help),
  );

/**
 * @param {Choice[]} choices
 * @param {Choice["value"]} value
 * @param {(value: string) => void} choose
 */
export function select(choices, value, choose, props = {}) {
  const options = [...new Set(choices.map(({ group }) => group))].map((label) => {
    const members = choices
      .filter(({ group }) => group === label)
      .map((choice) => h("option", { value: choice.value }, choice.label));
    return label ? h("optgroup", { label }, members) : members;
  });
  return h("select", { value, onchange: withValue(choose), ...props }, options);
}

/**
 * Radio buttons in a row.
 * @template {Choice["value"]} Value
 * @param {string} name
 * @param {string} legend
 * @param {{ value: Value, label: string }[]} choices
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function segments(name, legend, choices, chosen, choose) {
  const radios = choices.map(({ value, label }) => {
    const props = { type: "radio", name, checked: value === chosen, onchange: () => choose(value) };
    return h("label", { key: value }, h("input", props), h("span", null, label));
  });
  return h(
    "fieldset.segments",
    null,
    h("legend.field-label", null, legend),
    h("div", null, radios),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(on: boolean) => void} set
 * @param {string} [help]
 */
export function checkbox(label, checked, set, help) {
  const box = h("input", { type: "checkbox", checked, onchange: () => set(!checked) });
  return h("label.check", null, box, h("span", null, label, help && h("small", null, help)));
}

/** @param {(value: string) => void} handle */
export const withValue = (handle) => (/** @type {Event} */ event) =>
  handle(/** @type {HTMLInputElement} */ (event.target).value);

/** @param {() => unknown} submit @param {Child[]} children */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit }, children);
}

/**
 * A form of one line of text and its button.
 * @param {string} label
 * @param {string} action
 * @param {object} props
 * @param {(text: string) => unknown} submit
 */
export function textForm(label, action, props, submit) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const data = new FormData(/** @type {HTMLFormElement} */ (event.target));
    submit(String(data.get("text")).trim());
  };
  const input = h("input", { name: "text", required: true, autocomplete: "off", ...props });
  return h("form.inline", { onsubmit }, field(label, input), h("button.button", null, action));
}

export const CODE_INPUT = {
  class: "code",
  autocapitalize: "characters",
  spellcheck: "false",
};

/** @param {Child} label */
export const tag = (label) => h("span.tag", null, label);

/** @param {Bank} bank */
export const bankWords = ({ seconds, incrementSeconds: more }) =>
  t(more ? "clock.bank_and_more" : "clock.bank", { time: duration(seconds), more });

/** @param {Omit<Terms, "hints">} terms */
export const termTags = ({ rated, seeded, turnSeconds, timeBank, unusualOptions }) => [
  rated && tag(t("terms.rated")),
  seeded && tag(t("terms.seeded")),
  turnSeconds !== null && tag(t("terms.clock", { time: duration(turnSeconds) })),
  timeBank && tag(bankWords(timeBank)),
  unusualOptions.map(tag),
];

/** A seat's name has its mark already. @param {Player} player */
export const playerName = ({ name, isProgram }) =>
  h("span", null, h("bdi", null, name), isProgram && [" ", tag(t("people.program"))]);

/** For where a name is part of a sentence. @param {Player} player */
export const nameWithMark = ({ name, isProgram }) =>
  isProgram ? t("people.program_name", { name }) : name;

/** @param {number} first @param {number} last */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

export const loading = () => h("div.interlude", null, logo(), h("p", null, t("app.loading")));

export const homeLink = () => h("a.button", { href: HOME }, t("app.home"));

/** @param {string} title @param {string} text */
export const deadEnd = (title, text, wayOut = homeLink()) =>
  h("div.interlude", null, logo(), h("h1", null, title), h("p", null, text), wayOut);

/** @param {Error} error */
export const failure = ({ message }) =>
  deadEnd(
    t("app.failed"),
    message,
    button(t("app.retry"), () => location.reload()),
  );

/** A table's word to its player, with their answers. @param {string} text @param {Child} action */
export const callout = (text, action) =>
  h("div.panel.callout", null, h("p", { role: "alert" }, text), action);
