import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { button } from "../ui/widgets.js";
import { lastingText } from "./news.js";

const PAGE = 120;
const NEAR_END_PX = 40;

/**
 * How each sitting's log is being read.
 * @type {WeakMap<object, { lines: number, following: boolean }>}
 */
const readings = new WeakMap();

/** @param {import("./sitting.js").Sitting} sitting */
export function logView(sitting) {
  const reading = readings.get(sitting) ?? { lines: PAGE, following: true };
  readings.set(sitting, reading);
  const { playback } = sitting;
  const log = sitting.log.filter(isLogged);
  // The arrow keys reach the lines, so that Tab need not pass through them all.
  const lines = logLines(sitting, log.slice(-reading.lines), (event) => ({
    tabindex: -1,
    onfocus: () => playback.point(event),
    onclick: () => playback.point(event),
  }));
  const props = {
    role: "log",
    tabindex: 0,
    "aria-labelledby": "log-title",
    "aria-live": sitting.replay.position ? "off" : "polite",
    onkeydown: stepThroughLines,
    onscroll: (/** @type {{ target: Element }} */ { target }) =>
      (reading.following =
        target.scrollHeight - target.scrollTop - target.clientHeight < NEAR_END_PX),
    updated: (/** @type {Element} */ box) =>
      reading.following && (box.scrollTop = box.scrollHeight),
  };
  const earlier =
    log.length > reading.lines && button(t("table.earlier"), () => (reading.lines += PAGE));
  return h(
    "section.panel.log",
    null,
    h("h2", { id: "log-title" }, t("table.log")),
    h("div.lines", props, earlier, lines),
  );
}

/**
 * An event with no text only holds the place of one that is not for this viewer.
 * @param {TableEvent} event
 */
const isLogged = ({ text, repeats }) => text !== "" && !repeats;

/**
 * A line for each event, with each move told once. A move's lines are buttons.
 * @param {import("./sitting.js").Sitting} sitting
 * @param {TableEvent[]} events
 * @param {(event: TableEvent) => object} buttonProps
 */
export function logLines({ table, playback }, events, buttonProps) {
  return events.filter(isLogged).map((event, index, told) => {
    const { version, moveNumber } = event;
    const text = lastingText(event, table);
    const kinds = {
      move: moveNumber && moveNumber !== told[index - 1]?.moveNumber,
      said: event.__typename === "EmoteSentEvent",
    };
    const props = { type: "button", "aria-current": event === playback.pointed };
    return h(
      "p",
      { key: version, class: kinds },
      moveNumber
        ? h("button.log-line", { ...props, ...buttonProps(event) }, text)
        : h("span.log-line", null, text),
    );
  });
}

/** @param {KeyboardEvent} event */
function stepThroughLines(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const box = /** @type {Element} */ (event.currentTarget);
  const lines = /** @type {HTMLElement[]} */ ([...box.querySelectorAll("button.log-line")]);
  const here = lines.findIndex((line) => line === event.target);
  const next = step && (here < 0 ? lines.at(-1) : lines[here + step]);
  if (!next) return;
  event.preventDefault();
  next.focus();
}
