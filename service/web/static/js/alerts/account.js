// Alerts about the player's own account, which another device may change or end.

import { client, request } from "../api/client.js";
import { myTableNews, myTables } from "../api/my-tables.js";
import { ME } from "../api/operations.js";
import { session } from "../api/session.js";
import { t } from "../i18n/index.js";
import { clearAlerts, setAlert } from "../ui/alerts.js";
import { isRunning } from "../ui/notices.js";

/** Only a player's open tables announce a new name, and they may have none. */
const CHECK_MS = 30_000;

let isChecking = false;

export function alertOfAccount() {
  client.on("player", (token) => {
    clearAlerts();
    if (!token && !isRunning("farewell"))
      setAlert("account", { text: () => t("alert.signed_out") });
  });
  client.on("token", (token) => token && setAlert("account", null));
  myTableNews.addEventListener("changed", () => isNamedOtherwise() && checkName());
  addEventListener("focus", checkName);
  addEventListener("hashchange", checkName);
  document.addEventListener("visibilitychange", checkName);
  setInterval(checkName, CHECK_MS);
}

const isNamedOtherwise = () =>
  [...myTables.values()].some(({ seats, mySeat }) => {
    const player = mySeat === null ? null : seats[mySeat].player;
    return player && player.name !== session.me?.name;
  });

async function checkName() {
  const asked = session.me;
  if (!asked || isChecking || document.hidden || client.isReconnecting) return;
  isChecking = true;
  // The next check makes up for one that fails.
  const { me } = await request(ME, {}, { attempts: 1 }).catch(() => ({}));
  isChecking = false;
  const isOwnDoing = session.me !== asked || isRunning("rename") || isRunning("open");
  if (me?.id !== asked.id || me.name === asked.name || isOwnDoing) return;
  session.me = me;
  setAlert("account", { text: () => t("alert.renamed", { name: me.name }) });
}
