// Shows the page for the address, and starts afresh when the player or the language changes.

import { alertOfAccount } from "./alerts/account.js";
import { alertOfTables } from "./alerts/tables.js";
import { client } from "./api/client.js";
import { followMyTables, myTables } from "./api/my-tables.js";
import { fetchSession, session } from "./api/session.js";
import { deviceTablePage } from "./device/page.js";
import { myGamesPage } from "./home/my-games.js";
import { homePage } from "./home/page.js";
import { invitationPage } from "./home/invitation.js";
import { language, t } from "./i18n/index.js";
import { h, mount, redraw } from "./lib/dom.js";
import { recoverFocus } from "./lib/focus.js";
import { currentRoute, tableIdIn } from "./lib/routes.js";
import { tablePage } from "./table/page.js";
import { tournamentPage } from "./tournament/page.js";
import { alertsView } from "./ui/alerts.js";
import { closeDialog, dialogView } from "./ui/dialog.js";
import { header, languageChoice } from "./ui/header.js";
import { noticesView, notify } from "./ui/notices.js";
import { guardTaps } from "./ui/tap-guard.js";
import { failure, loading } from "./ui/widgets.js";

/** @type {Page} */
let page = { view: loading };
let visits = 0;
let starts = 0;
/** While it is not, a page would be opened for the player who has just left. */
let isSessionCurrent = false;

/** The old page is closed first, since it may hold what the new one needs.
 * @param {() => Page} open */
function show(open) {
  page.close?.();
  page = open();
  visits++;
  closeDialog();
  scrollTo(0, 0);
  redraw();
}

function showRoute() {
  if (!isSessionCurrent) return;
  const { name, argument } = currentRoute();
  if (name === "table") show(() => deviceTablePage(argument, tablePage));
  else if (name === "join") show(() => invitationPage(argument));
  else if (name === "tournament") show(() => tournamentPage(argument));
  else show(name === "games" ? myGamesPage : homePage);
}

async function start() {
  const attempt = ++starts;
  isSessionCurrent = false;
  show(() => ({ view: loading }));
  try {
    const fetched = await fetchSession();
    if (attempt !== starts) return;
    Object.assign(session, fetched);
    isSessionCurrent = true;
    showRoute();
  } catch (error) {
    show(() => ({ view: () => failure(/** @type {Error} */ (error)) }));
  }
}

function view() {
  const main = h("main", { key: visits }, page.view());
  return [header(), main, dialogView() ?? [alertsView(), noticesView()]];
}

/** The page's title, after word of any table but its own that waits for the player. */
function title() {
  const here = tableIdIn(location.href);
  const count = [...myTables.values()].filter(({ id, isMyTurn }) => isMyTurn && id !== here).length;
  const own = page.title?.();
  if (!count || myTables.get(here ?? "")?.isMyTurn) return [own, "Sobremesa"];
  if (here) return [t("app.turn_elsewhere", { count }), own, "Sobremesa"];
  return [count > 1 ? t("app.turns", { count }) : t("table.your_turn"), own, "Sobremesa"];
}

const followPlayer = () => followMyTables((error) => notify(error.message));

mount(/** @type {Element} */ (document.getElementById("app")), view, () => {
  document.documentElement.lang = language;
  document.title = title().filter(Boolean).join(" · ");
  recoverFocus();
});
guardTaps();
languageChoice.addEventListener("change", () => {
  client.reconnect();
  start();
});
addEventListener("hashchange", showRoute);
client.on("player", start);
client.on("token", followPlayer);
alertOfTables();
alertOfAccount();
followPlayer();
start();
