// A plug-in's table: the seats, the state or a picture of it, the prompt and the viewer's hand.

import { h } from "../../lib/dom.js";
import { moveByArrows } from "../../lib/focus.js";
import { isDeciding } from "../../table/seats.js";
import { Hand } from "./hand.js";
import { prompt } from "./prompt.js";
import { row } from "./words.js";

/**
 * @param {HostedGame} game @param {Scene<any>} scene @param {import("./draft.js").Draft} draft
 * @param {FrameParts} parts What the plug-in draws itself.
 */
export function frame(game, scene, draft, { picture, card, score }) {
  const { table } = scene;
  const hand = new Hand(game, scene, draft);
  const rows = (game.layout?.fields ?? []).map((field) =>
    field === hand.field
      ? field.name === "hands" && row(scene, field, table.mySeat)
      : row(scene, field),
  );
  const seats = table.seats.map((seat) => {
    const winner = table.result?.winners.includes(seat.index);
    const out = seat.isOut && table.status === "PLAYING";
    return h(
      "li.seat",
      { class: { acting: isDeciding(table, seat), winner, out } },
      scene.nameplate(seat.index),
      score && h("strong.score", null, score(seat.index)),
    );
  });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") draft.stepBack();
    moveByArrows(event);
  };
  return h(
    "div.plain-table",
    null,
    h("ul.plain-seats", null, seats),
    picture
      ? h("div.picture", null, h("dl.spoken", null, rows), picture)
      : h("dl", { tabindex: 0 }, rows),
    h("div.plain-play", { onkeydown }, prompt(scene, draft, hand.otherMoves), hand.view(card)),
  );
}
