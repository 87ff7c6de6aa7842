// Where a tournament's code leads.

import { JOIN_TOURNAMENT } from "../api/operations.js";
import { mutate } from "../api/session.js";
import { cover } from "../games/index.js";
import { entryForm } from "../home/entry-form.js";
import { t } from "../i18n/index.js";
import { replacePage } from "../lib/back.js";
import { h } from "../lib/dom.js";
import { tournamentRoute } from "../lib/routes.js";
import { homeLink, nameWithMark } from "../ui/widgets.js";
import { stageOf, titleOf, tournamentTags } from "./parts.js";

/** @param {Tournament} tournament @param {string} inviteCode @returns {() => Child} */
export function tournamentInvitation(tournament, inviteCode) {
  const { id, game, host, isOpen, playerCount, maxPlayers } = tournament;
  const entering = entryForm("tournament.join", async () => {
    await mutate(JOIN_TOURNAMENT, { inviteCode });
    replacePage(tournamentRoute(id));
  });
  const refusal = !isOpen ? "tournament.closed" : playerCount >= maxPlayers && "tournament.full";
  return () =>
    h(
      "section.box.narrow",
      null,
      cover(game),
      h(
        "div.box-body",
        null,
        h("h1", null, h("bdi", null, titleOf(tournament))),
        host && h("p", null, t("tournament.invites", { name: nameWithMark(host) })),
        h("p.summary", null, stageOf(tournament)),
        h("p", null, tournamentTags(tournament)),
        refusal ? [h("p", null, t(refusal)), homeLink()] : entering(),
      ),
    );
}
