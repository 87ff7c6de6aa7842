"""The enums of tournaments."""

from service.api.declare import publish_enum
from service.model.tournaments.entrants import EntrantStatus
from service.model.tournaments.rounds import RoundResult
from service.model.tournaments.tournament import OddPlayers, TournamentStatus

__all__ = ["EntrantStatus", "OddPlayers", "RoundResult", "TournamentStatus"]

publish_enum(
    TournamentStatus,
    "TournamentStatus",
    "Where a tournament is in its life.",
    WAITING="Its first round has not been paired.",
    PLAYING="A round is under way, or the next one is to come.",
    FINISHED="Its last round is over.",
    CANCELLED="It ended before its first round.",
)
publish_enum(
    EntrantStatus,
    "EntrantStatus",
    "A player's part in a tournament.",
    ACTIVE="They will be paired in the next round.",
    ABSENT="They missed a game, and are not paired until they join again.",
    WITHDRAWN="They left, and are not paired unless they join again.",
    REMOVED="The host took them out for good.",
)
publish_enum(
    OddPlayers,
    "OddPlayers",
    "What is done when a round's players do not fill its tables.",
    BOTS="Bots take the empty seats, at the last tables.",
    BYES="Those left over sit the round out, and get a point.",
)
publish_enum(
    RoundResult,
    "RoundResult",
    "How a round went for one player.",
    WON="They won, alone or jointly.",
    DRAWN="The game ended level.",
    LOST="They did not win. They get points for any whom they outranked.",
    FORFEITED="They or a partner gave the game up.",
    NO_SHOW="They never came, or went away and left the game to a bot.",
    VOID="The game had no result, or they could not be seated. It gives no points.",
    BYE="They were left over, and sat the round out.",
)
