// A tournament, kept live: what the viewer is to do next, the standings and the rounds.

import { client, hasCode } from "../api/client.js";
import {
  END_TOURNAMENT,
  JOIN_TOURNAMENT,
  START_TOURNAMENT,
  TOURNAMENT_UPDATES,
  WITHDRAW,
} from "../api/operations.js";
import { mutate } from "../api/session.js";
import { dateOf, duration, listOf, t } from "../i18n/index.js";
import { h, redraw } from "../lib/dom.js";
import { HOME, go, tableRoute } from "../lib/routes.js";
import { confirmFirst } from "../ui/dialog.js";
import { onceNamed } from "../ui/names.js";
import { attempt } from "../ui/notices.js";
import { invitationCode } from "../ui/share.js";
import { button, deadEnd, failure, icon, loading, nameWithMark } from "../ui/widgets.js";
import { stageOf, titleOf, tournamentTags } from "./parts.js";
import { roundsPanel, standingsPanel } from "./results.js";

/** @param {string} id @returns {Page} */
export function tournamentPage(id) {
  /** @type {TournamentReport | null} */
  let report = null;
  /** @type {() => Child} */
  let otherwise = loading;
  const panels = [standingsPanel(id), roundsPanel(id)];
  const stop = client.subscribe(
    TOURNAMENT_UPDATES,
    { id },
    {
      /** @param {{ tournamentUpdates: TournamentReport }} data */
      next({ tournamentUpdates: now }) {
        // The clock is already running at a table that has just been given.
        if (report && now.myTableId && now.myTableId !== report.myTableId)
          go(tableRoute(now.myTableId));
        report = now;
        for (const panel of panels) panel.update(now);
        redraw();
      },
      failed(error) {
        report = null;
        otherwise = () =>
          hasCode(error, "NOT_FOUND")
            ? deadEnd(t("tournament.missing"), t("tournament.missing_help"))
            : failure(error);
        redraw();
      },
    },
  );
  const clock = setInterval(() => report?.tournament.nextRoundAt && redraw(), 1000);
  function view() {
    const shown = report;
    if (!shown) return otherwise();
    const results = panels.map((panel) => panel.view(shown));
    return h(
      "div.home.tournament",
      null,
      h("div.columns", null, summary(shown), h("div.stack", null, results)),
    );
  }
  return {
    view,
    title: () => (report ? titleOf(report.tournament) : ""),
    close() {
      stop();
      clearInterval(clock);
    },
  };
}

/** @param {TournamentReport} report */
function summary(report) {
  const { tournament } = report;
  const { status, isOpen, inviteCode, isHost, playerCount, maxPlayers } = tournament;
  const code = isOpen && playerCount < maxPlayers && inviteCode;
  const inviting = code && (() => invitationCode(code));
  return h(
    "section.panel.about",
    null,
    h("h1", null, h("bdi", null, titleOf(tournament))),
    h("p.stage-line", null, stageOf(tournament)),
    h("p", null, tournamentTags(tournament)),
    whatNext(report),
    inviting &&
      (status === "WAITING" && isHost
        ? onceNamed(inviting)
        : h(
            "details",
            null,
            h("summary", null, t("tournament.invite")),
            h("div.stack", null, inviting()),
          )),
    actions(report),
  );
}

/** @param {TournamentReport} report */
function whatNext({ tournament, myTableId, hasBye, standings }) {
  const { status, myStatus, isOpen, nextRoundAt, waitsForPlayersUntil } = tournament;
  const say = (/** @type {Child} */ text) => h("p", null, text);
  if (myTableId)
    return h("a.button.primary.large", { href: tableRoute(myTableId) }, t("tournament.my_table"));
  if (status === "CANCELLED") return null;
  if (status === "FINISHED") {
    const first = standings.filter(({ rank }) => rank === 1);
    const names = listOf(
      first.map(({ player }) => (player ? nameWithMark(player) : t("people.erased"))),
    );
    const words = t(first.length > 1 ? "tournament.winners" : "tournament.winner", { names });
    return first.length > 0 && h("p.champion", null, icon("crown"), h("bdi", null, words));
  }
  const seconds = nextRoundAt && Math.ceil((Date.parse(nextRoundAt) - Date.now()) / 1000);
  return [
    myStatus && myStatus !== "ACTIVE" && h("p.warning", null, t(`tournament.my_${myStatus}`)),
    hasBye && say(t("tournament.bye")),
    waitsForPlayersUntil
      ? say(t("tournament.too_few", { time: dateOf(waitsForPlayersUntil) }))
      : status === "PLAYING" &&
        say(
          seconds
            ? t("tournament.next_in", { time: duration(Math.max(seconds, 0)) })
            : t("tournament.under_way"),
        ),
    myStatus === "ACTIVE" && isOpen && h("p.note", null, t("tournament.stay")),
  ];
}

/** @param {TournamentReport} report */
function actions({ tournament }) {
  const { id: tournamentId, status, myStatus, isOpen, isHost, playerCount } = tournament;
  const send = (/** @type {string} */ mutation) =>
    attempt(mutation, () => mutate(mutation, { tournamentId }));
  /** @param {"withdraw" | "end" | "cancel"} name @param {() => unknown} act */
  const grave = (name, act) =>
    button(t(`tournament.${name}`), () =>
      confirmFirst(t(`tournament.${name}`), t(`tournament.${name}_warning`), act),
    );
  const withdraw = () =>
    attempt(WITHDRAW, async () => {
      await mutate(WITHDRAW, { tournamentId });
      // Whoever leaves before the start is no longer among those who may see it.
      if (status === "WAITING" && !isHost) go(HOME);
    });
  const primary = { class: "primary large" };
  return (
    isOpen && [
      isHost &&
        status === "WAITING" &&
        (playerCount > 1
          ? button(t("tournament.start"), () => send(START_TOURNAMENT), primary)
          : h("p.note", null, t("tournament.needs_two"))),
      !["ACTIVE", "REMOVED"].includes(myStatus ?? "") &&
        button(
          t(myStatus ? "tournament.come_back" : "tournament.join"),
          () => send(JOIN_TOURNAMENT),
          isHost && !myStatus ? {} : primary,
        ),
      h(
        "div.actions",
        null,
        myStatus === "ACTIVE" && grave("withdraw", withdraw),
        isHost && grave(status === "WAITING" ? "cancel" : "end", () => send(END_TOURNAMENT)),
      ),
    ]
  );
}
