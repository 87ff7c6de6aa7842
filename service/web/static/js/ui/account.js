import { withLinkCode } from "../../client/index.js";
import { client } from "../api/client.js";
import { eraseCompanions } from "../api/companions.js";
import { session, tryCode } from "../api/session.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { HOME, MY_GAMES, go } from "../lib/routes.js";
import { closeDialog, confirmFirst, openDialog } from "./dialog.js";
import { installButton } from "./install.js";
import { linkCode } from "./link-code.js";
import { takeName } from "./names.js";
import { attempt, notify } from "./notices.js";
import { showBlocked } from "./people.js";
import { CODE_INPUT, button, textForm } from "./widgets.js";

/** @param {string} name */
const rename = (name) => attempt("rename", () => takeName(name).then(closeDialog));

/** @param {string} code */
const useLinkCode = (code) =>
  attempt("link", async () => {
    const player = await tryCode(() => client.signIn(withLinkCode(code)));
    notify(t("account.linked", { name: player.name }));
  });

const FAREWELLS = {
  sign_out: () => client.signOut(),
  delete: () => eraseCompanions().then(() => client.deleteMyData()),
};

/** @param {keyof typeof FAREWELLS} way */
function farewell(way) {
  const label = t(`account.${way}`);
  const leave = async () => {
    await FAREWELLS[way]();
    go(HOME);
    notify(t(`account.${way}_done`));
  };
  return button(label, () =>
    confirmFirst(label, t(`account.${way}_warning`), () => attempt("farewell", leave)),
  );
}

/** Where names are not typed: the player's own, and any that they may pick instead. */
function givenNames() {
  const choices = session.nameChoices.suggestions.map((name) => button(name, () => rename(name)));
  return [
    (session.me || choices.length > 0) && h("h3", null, t("account.name")),
    session.me && h("p", null, h("bdi", null, session.me.name)),
    choices.length > 0 && h("div.actions.names", null, choices),
  ];
}

/** @param {Player} me */
const linkWarning = ({ name }) =>
  `${t("account.link_warning", { name })} ${t("account.sign_out_warning")}`;

export function showAccount(typedBefore = "") {
  const codeView = linkCode();
  const nameInput = {
    autocomplete: "nickname",
    mounted: (/** @type {HTMLInputElement} */ input) => (input.value = session.me?.name ?? ""),
  };
  const codeInput = {
    ...CODE_INPUT,
    mounted: (/** @type {HTMLInputElement} */ input) => (input.value = typedBefore),
  };
  openDialog(t("account.title"), () => [
    session.nameChoices.mode === "FREE"
      ? textForm(t("account.name"), t("account.save"), nameInput, rename)
      : givenNames(),
    h(
      "div.actions",
      null,
      session.me && [
        h("a.button", { href: MY_GAMES, onclick: closeDialog }, t("games.title")),
        button(t("people.blocked_title"), showBlocked),
      ],
      installButton(),
    ),
    h("h3", null, t("account.devices")),
    session.me && [h("p", null, t("account.link_help")), codeView()],
    textForm(t("account.have_code"), t("account.link"), codeInput, (typed) =>
      session.me
        ? confirmFirst(t("account.link"), linkWarning(session.me), () => {
            // It stays open if the code is wrong.
            showAccount(typed);
            useLinkCode(typed);
          })
        : useLinkCode(typed),
    ),
    session.me && [
      h("h3", null, t("account.leaving")),
      h("div.actions", null, farewell("sign_out"), farewell("delete")),
    ],
  ]);
}
