"""The enums that all games share."""

from ai.levels import Level
from engine.game import EndReason
from service.api.declare import publish_enum
from service.model.errors import UserErrorCode
from service.model.safety.reports import ReportReason
from service.model.tables.log import Emote, InvitationStep
from service.model.tables.outcome import Verdict
from service.model.tables.seat import BotReason
from service.model.tables.setup import SeatOrder, Visibility
from service.model.tables.table import AbandonReason, Status
from service.tables.seating.rematch_standing import RematchStanding

__all__ = [
    "AbandonReason",
    "BotReason",
    "Emote",
    "EndReason",
    "InvitationStep",
    "Level",
    "RematchStanding",
    "ReportReason",
    "SeatOrder",
    "Status",
    "UserErrorCode",
    "Verdict",
    "Visibility",
]

publish_enum(
    Level,
    "BotLevel",
    "How well a bot plays. No level sees more than its seat does.",
    RANDOM="Any legal move.",
    EASY="Rules of thumb, with a beginner's mistakes.",
    MEDIUM="Sound rules of thumb.",
    HARD="A short search.",
    EXPERT="A long search.",
)
publish_enum(
    Status,
    "TableStatus",
    "Where a table is in its life.",
    WAITING="Some seats are empty.",
    PLAYING="The game is running.",
    FINISHED="The game has a result, and its secrets are shown unless it is sealed.",
    ABANDONED="It ended with no result, and shows nothing more than it did.",
)
publish_enum(
    Visibility,
    "TableVisibility",
    "Who may find, watch and join a table.",
    PUBLIC="Anyone; it is listed in the lobby.",
    UNLISTED="Whoever has its id.",
    PRIVATE="Only its host and players see it, and joining needs the invite code.",
)
publish_enum(
    EndReason,
    "EndReason",
    "Why a game ended.",
    GOAL_REACHED="A seat reached the game's goal.",
    BEST_AT_END="Play ran out, and the best score won.",
    COUNTER_RAN_OUT="A solo player ran out of draws.",
    RESIGNATION="One of two players or teams gave up, or everyone did.",
)
publish_enum(
    SeatOrder,
    "SeatOrder",
    "Who gets which seat. A rematch rotates the seats, whatever their order was.",
    ARRIVAL="Each player takes the lowest free seat, and each bot the highest.",
    CHOICE="As by arrival, but a player may name a seat in `joinTable` or `chooseSeat`.",
    RANDOM="Each player and bot takes a free seat at random.",
)
publish_enum(
    Verdict,
    "Verdict",
    "How a finished game went for one seat.",
    WON="It won, alone or jointly.",
    DRAWN="The game ended level between all its seats or teams.",
    LOST="It lost, alone or with others.",
)
publish_enum(
    AbandonReason,
    "AbandonReason",
    "Why a table was abandoned.",
    CANCELLED=(
        "The host cancelled it before it started, the player in `abortedBy` aborted it, or the "
        "operator ended it."
    ),
    EVERYONE_LEFT="Its last player left before the start, or the host of a game among bots did.",
    DAY_OVER="It was a try at a daily deal, and was still open when that was revealed.",
    IDLE="Nothing happened at it for too long.",
)
publish_enum(
    BotReason,
    "BotReason",
    "Why a bot has a seat.",
    INVITED="The host asked for it.",
    FILLED="The seat was still empty when the game started.",
    TIMED_OUT="The player's clock ran out twice in a row. They may reclaim the seat.",
    RESIGNED="The player resigned, or forfeited a rated game by staying away.",
    LEFT="The player left.",
)
publish_enum(
    Emote,
    "Emote",
    "A set phrase. `Query.emotes` gives the words and a symbol for each.",
    HELLO="A greeting.",
    GOOD_LUCK="A wish before the game.",
    WELL_PLAYED="Praise for a move.",
    THANKS="Thanks.",
    OOPS="One's own slip.",
    WOW="Surprise.",
    THINKING="Asks for a moment.",
    LAUGH="Laughter.",
    BE_RIGHT_BACK="A short absence.",
    GOOD_GAME="Thanks after the game.",
)
publish_enum(
    UserErrorCode,
    "UserErrorCode",
    "Why a request was refused. Nothing has changed.",
    INVALID_INPUT="A value is malformed or out of range; `field` names it.",
    NOT_FOUND="There is no such table or code, or the viewer may not see it.",
    NOT_ALLOWED="This player may not do that here.",
    TABLE_FULL="No seat is free.",
    WRONG_STATUS="The table's status does not allow it.",
    STALE_MOVE="The move number is not the next one.",
    NOT_YOUR_TURN="The table is not waiting for this player.",
    ILLEGAL_MOVE="The rules forbid the move; the message says why.",
    LIMIT_REACHED="The player or the table has as many of something as are allowed.",
    PAUSED="The operator has stopped new tables; the message says why.",
)
publish_enum(
    RematchStanding,
    "RematchStanding",
    "A viewer's part in the rematch of a finished game.",
    INVITED="A seat is kept for them. `rematch` takes it, and `declineRematch` frees it.",
    SEATED="They have taken their seat, or are its host.",
    OUTSIDE="It goes on without them: they declined, left, were too late or only watched.",
)
publish_enum(
    InvitationStep,
    "InvitationStep",
    "What became of a seat that is kept for a player.",
    SENT="The host invited a player to it.",
    SENT_BY_PARTNER="A player who asked for a quick match named them as a partner.",
    DECLINED="The invited player will not come.",
    WITHDRAWN="The host no longer keeps it.",
)
publish_enum(
    ReportReason,
    "ReportReason",
    "Why a player is reported.",
    OFFENSIVE_NAME="Their name is offensive, or gives away who or where they are.",
    HARASSMENT="They pester with emotes, invitations or rematches.",
    CHEATING="They get help, or play together with another seat.",
    STALLING="They keep others waiting on purpose, or walk away from games.",
    OTHER="Anything else.",
)
