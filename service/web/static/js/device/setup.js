// The form for a game among people who share this device.

import { companions, gatherCompanions, isSameName } from "../api/companions.js";
import { session } from "../api/session.js";
import { botField } from "../home/bots.js";
import { USUAL_TERMS, createTable } from "../home/plan.js";
import { numbers, optionFields, seatsField } from "../home/setup.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { go, tableRoute } from "../lib/routes.js";
import { openDialog } from "../ui/dialog.js";
import { chosenName, takeName } from "../ui/names.js";
import { attempt, isRunning, notify } from "../ui/notices.js";
import { field, form, range, segments, withValue } from "../ui/widgets.js";
import { seatCompanions } from "./seating.js";

const FEWEST_PEOPLE = 2;

/** @param {import("../home/plan.js").Plan} plan */
export function showDeviceSetup(plan) {
  const terms = { ...structuredClone(USUAL_TERMS), visibility: "PRIVATE" };
  const typed = [chosenName() ?? "", ...companions().map(({ name }) => name)];
  const mayType = session.nameChoices.mode === "FREE";
  let wantedBots = 0;

  /** @param {number} seat */
  function nameField(seat) {
    const input = h("input", {
      value: typed[seat] ?? "",
      required: true,
      autocomplete: "off",
      oninput: withValue((text) => (typed[seat] = text)),
    });
    return field(
      seat || chosenName() ? t("device.name", { number: seat + 1 }) : t("account.name"),
      input,
    );
  }

  /** @param {number[]} people @param {number} bots */
  async function start(people, bots) {
    const names = mayType ? people.map((seat) => typed[seat].trim()) : [];
    if (names.includes("")) return notify(t("device.name_missing"));
    const twin = names.find((name, i) => names.slice(0, i).some((n) => isSameName(n, name)));
    if (twin) return notify(t("device.name_twice", { name: twin }));
    const own = chosenName();
    const ownPlace = mayType ? placeOfOwner(names, own) : 0;
    if (ownPlace < 0) return notify(t("device.owner_missing", { name: own ?? "" }));
    if (mayType && !own) await takeName(names[ownPlace]);
    // Play goes round the table, so the order is the same from whichever name it is counted.
    const others = people.slice(1).map((seat) => names[(ownPlace + seat) % people.length]);
    const guests = await gatherCompanions(others);
    const { id, inviteCode } = await createTable(plan, bots, terms);
    await seatCompanions(inviteCode, guests);
    go(tableRoute(id));
  }

  openDialog(t("device.title"), () => {
    const mostBots = plan.seats - FEWEST_PEOPLE;
    const bots = Math.min(wantedBots, mostBots);
    const people = range(0, plan.seats - bots - 1);
    const chooseBots = (/** @type {number} */ count) => (wantedBots = count);
    return form(
      () => attempt("open", () => start(people, bots)),
      h("p", null, t("device.help")),
      seatsField(plan, "device", Math.max(plan.game.minSeats, FEWEST_PEOPLE)),
      mostBots > 0 &&
        h(
          "div.fields",
          null,
          segments("bots", t("setup.bots"), numbers(0, mostBots), bots, chooseBots),
          bots > 0 && botField(plan),
        ),
      mayType && h("div.fields", null, people.map(nameField)),
      optionFields(plan, terms, false),
      h("button.button.primary.large", { "aria-busy": isRunning("open") }, t("device.start")),
    );
  });
}

/**
 * Which name is that of the device's own player, or -1. A name is a person, so it never passes from
 * one to another, and an owner who has none takes the first that is no guest's.
 * @param {string[]} names @param {string | null} own
 */
function placeOfOwner(names, own) {
  if (own) return names.findIndex((name) => isSameName(name, own));
  const isFree = (/** @type {string} */ name) =>
    !companions().some((guest) => isSameName(guest.name, name));
  return Math.max(0, names.findIndex(isFree));
}
