"""The events that every table has, and the showing of any log entry to one viewer."""

from collections.abc import Callable
from dataclasses import dataclass

import strawberry

from engine.game import MovePlayed
from service.api.declare import GRAPHQL_ONLY, computed, field
from service.api.enums import AbandonReason, BotReason, Emote, InvitationStep, Level
from service.api.games.family import Family
from service.api.games.game_api import EventHeader, GameMove, TableEvent
from service.api.games.game_types import GameState
from service.api.games.listings import EmotePhrase
from service.api.play.public_parts import WordedMove
from service.api.play.table_view import TableView
from service.api.players.player import Player, player_or_none
from service.api.results.result import GameResult
from service.api.results.words import result_text
from service.model.instants import Instant
from service.model.tables import log

_STATE_AFTER = {**GRAPHQL_ONLY, "cost": 20}
_PLAYER = "The player, unless they have since given up the seat or deleted their data."

COMMON_EVENTS = Family(TableEvent)


@dataclass(kw_only=True)
class _CommonEvent(TableEvent):
    view: strawberry.Private[TableView]


@strawberry.type(description="A move. The events of its effects follow.")
class MovePlayedEvent(_CommonEvent):
    by_bot: bool = field("Whether a bot made it.")
    worded: strawberry.Private[WordedMove]

    @computed("The move, less anything that is secret from the viewer.")
    def move(self) -> GameMove:
        return self.worded.move

    @computed("What the viewer could see after the move and its effects.", metadata=_STATE_AFTER)
    async def state_after(self) -> GameState:
        return await self.view.state_after(self.move_number or 0)


@COMMON_EVENTS.member(log.TableCreated, "The table was opened. This is always its first event.")
class TableCreatedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.PlayerJoined, "A player took a seat.")
class PlayerJoinedEvent(_CommonEvent):
    @computed(_PLAYER)
    def player(self) -> Player | None:
        return player_or_none(self.view.person_at(self.seat, self.version))


@COMMON_EVENTS.member(log.SeatChosen, "A player moved to this seat before the start.")
class SeatChosenEvent(_CommonEvent):
    from_seat: int = field("The seat that they had.")


@COMMON_EVENTS.member(log.PlayerLeft, "A player, or a host who was only watching, left.")
class PlayerLeftEvent(_CommonEvent):
    is_removed: bool = field("Whether the host took them out.")


@COMMON_EVENTS.member(log.PlayerChanged, "A player took a new name or deleted their data.")
class PlayerChangedEvent(_CommonEvent):
    holds_a_place: strawberry.Private[bool] = False
    is_moving: bool | None = field(
        "If not null, no name changed: quick match began to move the player to another table, "
        "or gave that up.",
        default=None,
    )
    invitation: InvitationStep | None = field(
        "If not null, no name changed: this seat was kept for a player, or is no longer kept.",
        default=None,
    )
    became_program: bool | None = field(
        "If true, no name changed: the player declared itself a program.", default=None
    )

    @computed(
        "If true, no player changed: this holds the place of an event that only a newer server "
        "can show, as may happen during an upgrade, or of one that is not for the viewer, "
        "and then its `text` is empty."
    )
    def is_placeholder(self) -> bool:
        return self.holds_a_place


@COMMON_EVENTS.member(log.HostChanged, "The host left, and the player in this seat is host now.")
class HostChangedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(
    log.BotSeated, "A bot took an empty seat, or took over a player's.", strength="given_strength"
)
class BotSeatedEvent(_CommonEvent):
    level: Level = field("The bot's level.")
    bot_reason: BotReason = field("Why it has the seat.")
    strength: int | None = field("Its strength from 1 to 10, if it was given one.")


@COMMON_EVENTS.member(log.BotRemoved, "The host took a bot out of its seat.")
class BotRemovedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.GameStarted, "The game began. The events of the deal follow.")
class GameStartedEvent(_CommonEvent):
    @computed("What the viewer could see before the first move.", metadata=_STATE_AFTER)
    async def state_after(self) -> GameState:
        return await self.view.state_after(0)


@COMMON_EVENTS.member(
    log.ChoiceSealed, "A seat chose its move, which stays secret until all in its turn have chosen."
)
class ChoiceSealedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.TurnTimedOut, "A player's clock ran out. A bot's move for them follows.")
class TurnTimedOutEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.SeatReclaimed, "A player took their seat back from a bot.")
class SeatReclaimedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.PlayerResigned, "A player resigned.")
class PlayerResignedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(
    log.SeatForfeited,
    "At a rated table, bots have made too many of a player's moves. It counts as resigning.",
)
class SeatForfeitedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.BankRanOut, "A player used up their time bank. It counts as resigning.")
class BankRanOutEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(
    log.PauseAsked, "A player asked for a pause or agreed, and others have yet to."
)
class PauseAskedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.PauseDeclined, "A player turned down or withdrew a request for a pause.")
class PauseDeclinedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.GamePaused, "All the people agreed to pause.")
class GamePausedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.GameResumed, "The pause ended.")
class GameResumedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.EmoteSent, "A player said a set phrase.")
class EmoteSentEvent(_CommonEvent):
    emote: Emote = field("Which one.")

    @computed("Its words and symbol.")
    def phrase(self) -> EmotePhrase:
        return EmotePhrase.of(self.emote, self.view.translator)


@COMMON_EVENTS.member(log.GameEnded, "The game is over.")
class GameEndedEvent(_CommonEvent):
    @computed("The same as the table's result.")
    def result(self) -> GameResult:
        outcome = self.view.table.outcome
        assert outcome, "this event and the outcome are stored by one commit"
        return GameResult.of(self.view, outcome)


@COMMON_EVENTS.member(log.RatingsApplied, "The standings now hold the changes in rating.")
class RatingsAppliedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.TableAbandoned, "The table ended with no result.")
class TableAbandonedEvent(_CommonEvent):
    abandon_reason: AbandonReason = field("Why.")


@COMMON_EVENTS.member(log.RematchOffered, "A player asked for a rematch. Call `rematch` to accept.")
class RematchOfferedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.RematchDeclined, "The player for whom this seat was kept will not come.")
class RematchDeclinedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.TableUnrated, "The game came back from a backup, and is no longer rated.")
class TableUnratedEvent(_CommonEvent):
    pass


@COMMON_EVENTS.member(log.DailyRevealed, "The daily deal's day is over, so the table is unsealed.")
class DailyRevealedEvent(_CommonEvent):
    pass


COMMON_EVENT_TYPES: tuple[type, ...] = (MovePlayedEvent, *COMMON_EVENTS.types)


def show_entry(view: TableView, entry: log.Entry) -> TableEvent:
    """Return an entry of the log as an API event, without what is secret from the viewer."""
    event = entry.event.seen_by(view.seat)
    previous = entry.previous.seen_by(view.seat) if entry.previous else None
    is_seen_whole = event is entry.event and previous is entry.previous
    if is_seen_whole and (shown := view.public.event(entry)):
        return shown
    header = EventHeader(
        version=entry.version, at=Instant(entry.at), seat=event.seat, move_number=entry.move_number
    )
    if isinstance(event, MovePlayed):
        worded = view.public.worded(event)
        return MovePlayedEvent(
            **header,
            by_bot=entry.by_bot,
            repeats=view.api.repeats(event),
            view=view,
            worded=worded,
            word=lambda: worded.text,
        )
    if isinstance(event, log.UnknownEvent):
        return _placeholder(view, header, lambda: _text(view, entry))
    if _is_hidden(view, entry):
        header["seat"] = None
        return _placeholder(view, header, lambda: "")
    if not entry.is_of_the_game:
        return COMMON_EVENTS.build(event, view=view, word=lambda: _text(view, entry), **header)
    shown = view.api.event_after(previous, event, header, view.narrator)
    shown.repeats = view.api.repeats(event)
    if is_seen_whole:
        view.public.keep_event(entry, shown)
    return shown


def _is_hidden(view: TableView, entry: log.Entry) -> bool:
    """Tell whether a block keeps the event from the viewer, and not from an earlier sitter."""
    event, seat = entry.event, view.seat
    if seat is None or not isinstance(event, log.EmoteSent | log.RematchOffered):
        return False
    return seat in event.hidden_from and view.table.seats[seat].since <= entry.version


def _placeholder(view: TableView, header: EventHeader, word: Callable[[], str]) -> TableEvent:
    # Clients count on consecutive versions, and an older one would not know a new type.
    placeholder = PlayerChangedEvent(**header, view=view, word=word)
    placeholder.holds_a_place = True
    return placeholder


def _text(view: TableView, entry: log.Entry) -> str:
    say, event = view.translator.text, entry.event
    person = view.person_at(event.seat, entry.version)
    details: dict[str, object] = {
        "name": view.name(person) if person else say("tables.someone"),
        "seat": (event.seat or 0) + 1,
    }
    key = f"tables.events.{event.kind.removeprefix('table.')}"
    match event:
        case log.GameEnded() if view.table.outcome:
            return result_text(view, view.table.outcome)
        case log.TableCreated() if view.table.practice:
            return say("tables.events.practice_created", move=view.table.practice.after_move + 1)
        case log.PlayerResigned() if view.table.taken_back:
            return say("tables.events.taken_back", **details)
        case log.BotSeated(_, level, reason):
            return say(f"{key}.{reason}", level=say(f"tables.levels.{level}"), **details)
        case log.PlayerChanged(_, bool(is_moving)):
            return say("matchmaking.moving" if is_moving else "matchmaking.staying")
        case log.PlayerChanged(invitation=InvitationStep() as step):
            return say(f"seating.invitation.{step}", **details)
        case log.PlayerChanged(became_program=True):
            return say("programs.declared", name=person.name if person else details["name"])
        case log.PlayerLeft(is_removed=True):
            return say("seating.removed", **details)
        case log.TableAbandoned() if view.table.aborted_by is not None:
            return say("seating.aborted", **details)
        case log.TableAbandoned() if view.table.moved_to:
            return say("matchmaking.moved")
        case log.TableAbandoned() if view.table.ended_by_operator:
            return say("operator.table_ended")
        case log.TableAbandoned(_, abandon_reason):
            return say(f"{key}.{abandon_reason}")
        case log.EmoteSent(_, emote):
            return say(key, phrase=say(f"tables.emotes.{emote}"), **details)
        case log.RatingsApplied() if view.table.outcome and not view.table.outcome.rating_changes:
            return say("tables.events.no_ratings_changed")
        case log.PlayerChanged() if person is None:
            return say("tables.events.player_erased")
    return say(key, **details)
