"""Every operation, with the situations and arguments with which it is timed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from benchmarks.service.wide import situations as at
from benchmarks.service.wide.population import RARE_NAME
from benchmarks.service.wide.situations import Situation, after, as_other, at_a_game, shared


class Case(NamedTuple):
    operation: str
    situation: Situation
    given: dict[str, Any]
    # The facts that it passes although they are optional.
    passes: tuple[str, ...] = ()
    note: str = ""
    # It visits each of the veteran's games, so it is asked for only once.
    is_long: bool = False

    @property
    def label(self) -> str:
        arguments = (f"{name}={value}" for name, value in self.given.items())
        return " ".join(filter(None, (self.operation, *arguments, self.note)))


def _cases(operations: str, situation: Situation, *passes: str, **given: Any) -> Iterator[Case]:
    return (Case(operation, situation, given, passes) for operation in operations.split())


_anyone, _veteran = at_a_game(at.nobody), at_a_game(at.veteran)
_newcomer, _pair = at_a_game(at.guest), at_a_game(at.two_guests)
_paused = after(as_other(after(at.playing, "pauseGame")), "pauseGame")

# A case may leave its mark on the service, so reads come first and the veteran's erasure last.
CASES = [
    *_cases("/healthz /readyz /metrics /openapi.json", at.nobody),
    *_cases("games pauses bots emotes languages seasons nameChoices", at.nobody),
    *_cases("gameRules gameOptions", _anyone),
    # Lists, and what else could grow with the service.
    *_cases("lobby lobbyUpdates", _anyone, "game"),
    *_cases("lobby", at.nobody),
    *_cases("lobby", at.nobody, game="CALABAZA"),
    *_cases("lobby", at.nobody, timed=True),
    *_cases("leaderboard dailyStandings", _anyone),
    *_cases("leaderboard", _anyone, after="150"),
    *_cases("me myIdentities myDevices myTables myFinishedGames myStatistics", at.veteran),
    *_cases("playerRecord recentOpponents exportMyData", at.veteran),
    *_cases("myTables myFinishedGames", _veteran, "game"),
    *_cases("myTables myFinishedGames", at.veteran, game="CALABAZA"),
    *_cases("myTables", at.veteran, status="ABANDONED"),
    *_cases("myTables", at.veteran, myTurn=True),
    *_cases("operatorFindPlayers operatorTables operatorArchive", at.nobody),
    *_cases("operatorFindPlayers", at.nobody, name=RARE_NAME[3:14]),
    *_cases("operatorFindPlayers", at.nobody, name="begona"),
    *_cases("operatorFindPlayers", at.nobody, banned=True),
    *_cases("operatorFindPlayers", at.nobody, externalId="veteran"),
    *_cases("operatorPlayer operatorExportPlayer", at.veteran),
    Case("operatorTables", at.veteran, {}, ("playerId",), "of the veteran"),
    *_cases("operatorTables operatorArchive", at.nobody, game="CALABAZA"),
    *_cases("operatorTables", at.nobody, status="PLAYING"),
    *_cases("operatorTables", at.nobody, parked=True),
    *_cases("blockedPlayers operatorReports myTableUpdates", at.sociable),
    # One table.
    *_cases("table legalMoves tableUpdates operatorTable", at.shared_game),
    *_cases("events recentEvents position gameRecord", at.archived),
    *_cases("operatorTableEvents operatorTableRecord", at.archived),
    *_cases("operatorTableFault", at.faulty),
    *_cases("invitation", shared(at.waiting)),
    *_cases("dailyDeal myDailyTries", shared(after(_newcomer, "startDaily"))),
    *_cases("tournament", at.paired, "tournamentId"),
    *_cases("tournaments tournamentStandings tournamentPairings", at.paired),
    *_cases("tournamentUpdates operatorTournament", at.paired),
    *_cases("tournamentByCode", shared(at.tournament)),
    # Players.
    *_cases("signInAsGuest operatorSignIn", at.nobody),
    *_cases("createLinkCode declareProgram signOut deleteMyData", at.guest),
    *_cases("rename operatorRenamePlayer", at.guest, name="Nuria"),
    *_cases("signInWithLinkCode", at.with_link_code),
    *_cases("signInWithIdToken attachIdentity", at.with_id_token),
    *_cases("detachIdentity", at.with_identity),
    *_cases("revokeDevice", at.with_second_device),
    *_cases("blockPlayer", at.two_guests),
    *_cases("unblockPlayer", after(at.two_guests, "blockPlayer")),
    *_cases("reportPlayer", at.two_guests, reason="OTHER"),
    # Seating.
    *_cases("createTable quickMatch", _newcomer, seats=2),
    *_cases("quickMatch", _newcomer, seats=2, hints=False),
    *_cases("createTable", _veteran, seats=2, matchMe=True),
    *_cases("createTable", at.veteran, game="CALABAZA", seats=2, matchMe=True),
    *_cases("joinTable acceptInvitation", as_other(at.waiting), "tableId"),
    *_cases("startTable cancelTable addBot invitePlayers", at.waiting),
    *_cases("chooseSeat", at.waiting, seat=1),
    *_cases("removeBot", after(at.waiting, "addBot"), seat=3),
    *_cases("declineInvitation", as_other(after(at.waiting, "invitePlayers"))),
    *_cases("removePlayer", at.joined),
    *_cases("rematch", at.finished),
    *_cases("declineRematch", as_other(after(at.finished, "rematch"))),
    *_cases("practiceFrom", at.archived),
    *_cases("startDaily", _newcomer),
    # Play.
    *_cases("playMove pauseGame resign leaveTable", at.playing),
    *_cases("sendEmote", at.playing, emote="HELLO"),
    *_cases("resumeGame", _paused),
    *_cases("reclaimSeat", at.stood_in_for),
    *_cases("abortGame", at.just_started),
    # Tournaments.
    *_cases("createTournament operatorCreateTournament", at.tournament_plan),
    *_cases("joinTournament", at.public_tournament, "tournamentId"),
    *_cases("joinTournamentByCode", as_other(at.tournament)),
    *_cases("withdrawFromTournament startTournament endTournament", at.entered),
    *_cases("operatorStartTournament operatorEndTournament", at.publicly_entered),
    *_cases("removeTournamentPlayer", at.entered),
    *_cases("operatorRemoveTournamentPlayer", at.publicly_entered),
    # The operator's changes.
    *_cases("operatorPairPlayers", _pair, seats=2),
    *_cases("operatorEndTable operatorRetryWork", at.just_started),
    *_cases("operatorRetryParked", at.nobody),
    *_cases("operatorBanPlayer operatorErasePlayer", at.guest),
    *_cases("operatorUnbanPlayer", after(at.guest, "operatorBanPlayer")),
    *_cases("operatorResetRating", _newcomer),
    *_cases("operatorCloseReport", at.reported),
    *_cases("operatorStartSeason", at.nobody, number=1),
    *_cases("operatorAuditLog", at.nobody),
    # Their answers are a worker's, which is not timed.
    *_cases("hint", at.hinted),
    *_cases("gameReview", at.reviewed),
    *_cases("operatorPause operatorResume", at.nobody, game="CALABAZA", reason="Back soon."),
    Case("rename", at.veteran, {"name": "Nuria"}, note="as the veteran", is_long=True),
    Case("operatorBanPlayer", at.veteran, {}, note="of the veteran", is_long=True),
    Case("operatorErasePlayer", at.veteran, {}, note="of the veteran", is_long=True),
]
