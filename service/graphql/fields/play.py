"""The root fields for playing at a table and reading it."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from service.api.declare import argument, computed, given
from service.api.play.inputs import (
    AbortGameInput,
    LeaveTableInput,
    PauseGameInput,
    PlayMoveInput,
    ReclaimSeatInput,
    ResignInput,
    ResumeGameInput,
    SendEmoteInput,
)
from service.api.play.lookups import GamePosition, LegalMovePage
from service.api.play.table import GameTable
from service.graphql.arguments import INPUT, READS, READS_MANY, After, First, TableId
from service.graphql.payloads import (
    GameRecordPayload,
    Info,
    LegalMovesPayload,
    PositionPayload,
    TablePayload,
    attempt,
    table_payload,
)
from service.tables.play.records import format_record


@strawberry.type
class PlayQueries:
    @computed("Null if there is no such table or the viewer may not see it.", metadata=READS)
    async def table(self, info: Info, id: TableId) -> GameTable | None:
        caller = info.context
        snapshot = await caller.actions.play.reader.find_visible(caller, id)
        return GameTable.of(await caller.viewer(), snapshot) if snapshot else None

    @computed("The viewer's legal moves, a part at a time.", metadata=READS_MANY)
    async def legal_moves(
        self,
        info: Info,
        table_id: TableId,
        move_number: Annotated[int, argument("The table's moveCount + 1.")],
        prefix: Annotated[str | None, argument("Only this branch's moves.")] = UNSET,
        first: First = 100,
        after: After = UNSET,
    ) -> LegalMovesPayload:
        caller = info.context
        page, error = await attempt(
            caller,
            LegalMovePage.find(caller, table_id, move_number, given(prefix), first, given(after)),
        )
        return LegalMovesPayload(page=page, error=error)

    @computed("A game as it stood after any move, from the viewer's seat.", metadata=READS_MANY)
    async def position(
        self,
        info: Info,
        table_id: TableId,
        after_move: Annotated[int, argument("From 0, the deal, to the table's moveCount.")],
        reveal: Annotated[bool, argument("Show every secret. The table must be finished.")] = False,
    ) -> PositionPayload:
        caller = info.context
        found, error = await attempt(
            caller, GamePosition.find(caller, table_id, after_move, reveal)
        )
        return PositionPayload(position=found, error=error)

    @computed(
        "A game to keep. Until it is finished, the seed and others' secret choices are left out.",
        metadata=READS_MANY,
    )
    async def game_record(self, info: Info, table_id: TableId) -> GameRecordPayload:
        caller = info.context
        record, error = await attempt(
            caller, caller.actions.play.reader.export_record(caller, table_id)
        )
        return GameRecordPayload(json=format_record(record) if record else None, error=error)


@strawberry.type
class PlayMutations:
    @computed("Plays a move.")
    async def play_move(self, info: Info, input: Annotated[PlayMoveInput, INPUT]) -> TablePayload:
        caller = info.context
        action = caller.actions.play.playing.play_move(
            caller, input.table_id, input.move, input.move_number
        )
        return await table_payload(caller, action)

    @computed("Says a set phrase. It never makes anyone's move stale.")
    async def send_emote(self, info: Info, input: Annotated[SendEmoteInput, INPUT]) -> TablePayload:
        caller = info.context
        action = caller.actions.play.playing.send_emote(
            caller, input.table_id, input.emote, given(input.request_id)
        )
        return await table_payload(caller, action, input.table_id)

    @computed("Asks to pause an unrated game, or agrees. It pauses once all its people have.")
    async def pause_game(self, info: Info, input: Annotated[PauseGameInput, INPUT]) -> TablePayload:
        caller, request_id = info.context, given(input.request_id)
        action = caller.actions.play.pausing.pause_game(caller, input.table_id, request_id)
        return await table_payload(caller, action, input.table_id)

    @computed("Ends a pause, or turns down or withdraws a request for one.")
    async def resume_game(
        self, info: Info, input: Annotated[ResumeGameInput, INPUT]
    ) -> TablePayload:
        caller, request_id = info.context, given(input.request_id)
        action = caller.actions.play.pausing.resume_game(caller, input.table_id, request_id)
        return await table_payload(caller, action, input.table_id)

    @computed("Takes back a seat that went to a bot because the clock ran out.")
    async def reclaim_seat(
        self, info: Info, input: Annotated[ReclaimSeatInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        action = caller.actions.play.playing.reclaim_seat(
            caller, input.table_id, given(input.request_id)
        )
        return await table_payload(caller, action, input.table_id)

    @computed("Ends a solo or two-seat game. Elsewhere a bot plays on and the viewer ranks last.")
    async def resign(self, info: Info, input: Annotated[ResignInput, INPUT]) -> TablePayload:
        caller = info.context
        action = caller.actions.play.playing.resign(caller, input.table_id)
        return await table_payload(caller, action)

    @computed(
        "Frees the viewer's seat or, during a game, hands it to a bot for good, and they rank "
        "last. A table that everyone has left is abandoned, or if rated finished. At a rated "
        "two-seat game it resigns."
    )
    async def leave_table(
        self, info: Info, input: Annotated[LeaveTableInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        action = caller.actions.play.playing.leave_table(
            caller, input.table_id, given(input.request_id), only_if_waiting=input.only_if_waiting
        )
        return await table_payload(caller, action, input.table_id)

    @computed(
        "Ends the game with no result and no change in rating, while `canAbort` is true. Whoever "
        "aborts often is refused with LIMIT_REACHED for a while, unless they face a no-show."
    )
    async def abort_game(self, info: Info, input: Annotated[AbortGameInput, INPUT]) -> TablePayload:
        caller = info.context
        action = caller.actions.play.aborting.abort_game(caller, input.table_id)
        return await table_payload(caller, action)
