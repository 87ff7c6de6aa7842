import { session } from "../api/session.js";
import { LANGUAGES, language, t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { HOME } from "../lib/routes.js";
import { recall, remember } from "../lib/storage.js";
import { showAccount } from "./account.js";
import { logo, select, toolButton } from "./widgets.js";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (recall("theme") ?? (prefersDark.matches ? "dark" : "light")) === "dark";

function applyTheme() {
  root.dataset.theme = recall("theme") ?? "";
}

/** Going back to the system's theme follows the system again. */
function toggleTheme() {
  const dark = !isDark();
  remember("theme", dark === prefersDark.matches ? null : dark ? "dark" : "light");
  applyTheme();
}

applyTheme();

/** @param {(tag: string) => void} changeLanguage */
export const header = (changeLanguage) =>
  h(
    "header.masthead",
    null,
    h("a.brand", { href: HOME }, logo(), "Sobremesa"),
    select(LANGUAGES, language, changeLanguage, { "aria-label": t("app.language") }),
    toolButton("moon", t("app.dark"), toggleTheme, { class: "bare", "aria-pressed": isDark() }),
    toolButton("person", session.me?.name ?? t("account.title"), () => showAccount(), {
      id: "account",
    }),
  );
