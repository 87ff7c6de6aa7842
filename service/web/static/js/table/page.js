import { handover } from "../device/page.js";
import { t } from "../i18n/index.js";
import { guideUnderNews, withGuide } from "../learn/guide.js";
import { replacePage } from "../lib/back.js";
import { h, redraw } from "../lib/dom.js";
import { tableRoute } from "../lib/routes.js";
import { overview } from "../review/overview.js";
import { tourCaption, tourControls } from "../review/tour.js";
import { explanationView } from "../ui/explain.js";
import { deadEnd, failure, loading } from "../ui/widgets.js";
import { awayNotice } from "./absence.js";
import { turnBar } from "./bar.js";
import { ending } from "./ending.js";
import { Feed } from "./feed.js";
import { logView } from "./log.js";
import { pauseNotice } from "./pause.js";
import { sheet } from "./sheets.js";
import { sinceMyTurn } from "./since.js";
import { Sitting } from "./sitting.js";
import { waitingRoom } from "./waiting.js";

/** @param {string} id @returns {Page} */
export function tablePage(id) {
  /** @type {Sitting | null} */
  let sitting = null;
  /** @type {() => Child} */
  let otherwise = loading;
  const feed = new Feed(id, {
    loaded(whole) {
      sitting = new Sitting(feed, whole);
      followMove(sitting.table);
      redraw();
    },
    updated(update) {
      sitting?.playback.add(update);
      followMove(update.table);
    },
    reworded: (log) => sitting?.playback.reword(log),
    lost(error) {
      sitting = null;
      otherwise = () =>
        error ? failure(error) : deadEnd(t("table.missing"), t("table.missing_help"));
      redraw();
    },
  });
  const clock = setInterval(
    () => (sitting?.table.turnDeadline ?? sitting?.table.startsAt) && redraw(),
    500,
  );
  return {
    view() {
      if (!sitting) return otherwise();
      const { state, status } = sitting.table;
      if (state) return game(sitting, state);
      if (status === "WAITING") return waitingRoom(sitting);
      return deadEnd(t("ending.closed"), closingWords(sitting));
    },
    title() {
      const table = sitting?.table;
      return [table?.isMyTurn && t("table.your_turn"), table?.game.name]
        .filter(Boolean)
        .join(" · ");
    },
    close() {
      feed.close();
      sitting?.review.close();
      sitting?.daily.close();
      clearInterval(clock);
    },
  };
}

/** Goes where quick match moved the player, leaving no way back. @param {GameTable} table */
function followMove({ movedToTableId }) {
  if (movedToTableId) replacePage(tableRoute(movedToTableId));
}

/** @param {Sitting} sitting */
const closingWords = ({ playback }) =>
  playback.log.findLast((event) => event.__typename === "TableAbandonedEvent")?.text ?? "";

/** @param {Sitting} sitting @param {GameState} state */
function game(sitting, state) {
  const { table } = sitting;
  const over = table.status !== "PLAYING";
  const { pendingMove } = sitting;
  const pass = !over && handover(sitting);
  return h(
    "div.table",
    { class: { over, sheeted: sitting.sheet, passing: pass }, "data-moves": table.moveCount },
    turnBar(sitting),
    over
      ? h("div.strip", null, tourControls(sitting.review) ?? sitting.replay.view())
      : h("div.strip", { key: "since" }, pass || withGuide(sitting, sinceMyTurn(sitting))),
    h(
      "div.cloth",
      { class: table.game.kind.toLowerCase() },
      sitting.drawGame(sitting.scene(state)),
    ),
    h(
      "div.side",
      null,
      pauseNotice(sitting) ?? awayNotice(sitting) ?? guideUnderNews(sitting),
      sitting.hints.view(),
      over && afterwards(sitting),
      // The log has the holder's secrets, and the phone is about to change hands.
      !pass && sheet(sitting, "log", logView(sitting)),
    ),
    pendingMove &&
      h(
        "p.pending-move",
        null,
        t("table.pending", { move: pendingMove.label ?? pendingMove.notation }),
      ),
    explanationView(),
  );
}

/** @param {Sitting} sitting */
const afterwards = (sitting) => [
  tourCaption(sitting.review),
  sitting.review.isOpen
    ? sheet(sitting, "review", overview(sitting.review))
    : sheet(sitting, "ending", ending(sitting, closingWords(sitting))),
];
