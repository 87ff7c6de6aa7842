import { session } from "../api/session.js";
import { dailyPanel } from "../daily/panel.js";
import { showDeviceSetup } from "../device/setup.js";
import { cover } from "../games/index.js";
import { t } from "../i18n/index.js";
import { offerToNewcomer } from "../learn/courses.js";
import { showRules } from "../learn/how-to-play.js";
import { h } from "../lib/dom.js";
import { go, inviteCodeIn, joinRoute } from "../lib/routes.js";
import { tournamentsPanel } from "../tournament/panel.js";
import { installButton } from "../ui/install.js";
import { isRunning } from "../ui/notices.js";
import { CODE_INPUT, button, icon, textForm, toolButton } from "../ui/widgets.js";
import { botField } from "./bots.js";
import { leaderboard } from "./leaderboard.js";
import { lobby } from "./lobby.js";
import { myGamesInBrief } from "./my-games.js";
import { seatsField, showQuickMatch, showSetup } from "./setup.js";
import { openTable, planFor } from "./plan.js";

/** @returns {Page} */
export function homePage() {
  const [mine, open, ranking] = [myGamesInBrief(), lobby(), leaderboard()];
  const [daily, tournaments] = [dailyPanel(), tournamentsPanel()];
  const plans = session.games.map(planFor);
  return {
    view: () =>
      h(
        "div.home",
        null,
        h("div.hero", null, h("h1", null, t("home.title")), h("p", null, t("home.lead"))),
        mine.view(),
        offerToNewcomer(),
        h("div.boxes", null, plans.map(gameBox)),
        h(
          "div.columns",
          null,
          h("div.stack", null, daily.view(), joinByCode(), open.view()),
          h("div.stack", null, tournaments.view(), ranking.view()),
        ),
        installButton(),
      ),
    close: () => [mine, open, daily].forEach((part) => part.close?.()),
  };
}

/** @param {import("./plan.js").Plan} plan */
function gameBox(plan) {
  const { game, seats } = plan;
  const play = () => openTable(plan, seats - 1);
  return h(
    "section.box",
    { key: game.kind, "aria-label": game.name },
    cover(game.kind),
    h(
      "div.box-body",
      null,
      h(
        "div.box-title",
        null,
        h("h2", null, game.name),
        toolButton("book", t("table.rules"), () => showRules(game.kind)),
      ),
      h("p.summary", null, game.summary),
      h("div.fields", null, seatsField(plan, "box"), seats > 1 && botField(plan)),
      button([icon("play"), t(seats > 1 ? "home.play_bots" : "home.play_solo")], play, {
        class: "primary large",
        "aria-busy": isRunning("open"),
      }),
      h(
        "div.actions",
        null,
        button(t(seats > 1 ? "home.set_table" : "home.options"), () => showSetup(plan)),
        seats > 1 && button(t("home.quick_match"), () => showQuickMatch(plan)),
        seats > 1 && button([icon("phone"), t("device.title")], () => showDeviceSetup(plan)),
      ),
    ),
  );
}

const joinByCode = () =>
  h(
    "section.panel",
    null,
    h("h2", null, t("home.invited")),
    textForm(t("home.invite_code"), t("join.join"), CODE_INPUT, (typed) =>
      go(joinRoute(inviteCodeIn(typed))),
    ),
  );
