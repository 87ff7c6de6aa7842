// A code that signs another device in. It is on show only for as long as it works.

import { request } from "../api/client.js";
import { CREATE_LINK_CODE, MY_DEVICES } from "../api/operations.js";
import { mutate } from "../api/session.js";
import { t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { sleep } from "../lib/motion.js";
import { attempt } from "./notices.js";
import { button } from "./widgets.js";

const LIFE_MS = 10 * 60_000;
const LOOK_MS = 2000;

/** @returns {Promise<string[]>} */
async function deviceIds() {
  const { myDevices } = await request(MY_DEVICES);
  return myDevices.devices.map((/** @type {{ deviceId: string }} */ { deviceId }) => deviceId);
}

/** @returns {() => Child} */
export function linkCode() {
  let code = "";
  let outcome = "";
  let lapsesAt = 0;
  /** @type {string[]} */
  let devices = [];

  async function ask() {
    devices = await deviceIds();
    lapsesAt = Date.now() + LIFE_MS;
    ({ code } = await mutate(CREATE_LINK_CODE, {}));
    outcome = "";
  }

  /** The API does not announce a code's use, but a new device shows it. @param {Element} shown */
  async function watch(shown) {
    while (code && (await sleep(LOOK_MS), shown.isConnected)) {
      const now = await deviceIds().catch(() => devices);
      if (now.some((id) => !devices.includes(id))) outcome = t("account.code_used");
      else if (Date.now() >= lapsesAt) outcome = t("account.code_lapsed");
      if (outcome) code = "";
      redraw();
    }
  }

  return () =>
    h(
      "div.link-code",
      { "aria-live": "polite" },
      outcome && h("p.warning", null, outcome),
      code
        ? h("p.big-code", { mounted: watch }, code)
        : button(t("account.get_code"), () => attempt("link", ask)),
    );
}
