// The Markdown that the rules use: headings, one-line paragraphs, lists and bold.

import { h } from "./dom.js";

/** @param {string} text */
const inline = (text) =>
  text.split("**").map((part, i) => (i % 2 ? h("strong", null, part) : part));

/** The top heading is left out, because the dialog has its own. @param {string} source */
export function markdown(source) {
  /** @type {VNode[]} */
  const blocks = [];
  for (const line of source.split("\n").filter((line) => line.trim())) {
    const [, mark = "", text = line] = /^(#+|-|\d+\.) (.*)/.exec(line) ?? [];
    if (!mark) blocks.push(h("p", null, inline(text)));
    else if (mark.startsWith("##")) blocks.push(h(`h${mark.length + 1}`, null, text));
    else if (mark !== "#") {
      const list = mark === "-" ? "ul" : "ol";
      if (blocks.at(-1)?.selector !== list) blocks.push(h(list));
      blocks.at(-1)?.children.push(h("li", null, inline(text)));
    }
  }
  return blocks;
}
