"""The root fields for opening, finding and joining tables."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from service.api.declare import argument, computed, given
from service.api.play.lookups import Invitation
from service.api.play.table import TablePage
from service.api.seating.inputs import (
    AddBotInput,
    CancelTableInput,
    ChooseSeatInput,
    DeclineInvitationInput,
    DeclineRematchInput,
    InvitePlayersInput,
    JoinTableInput,
    LobbyFilterInput,
    MyTablesFilterInput,
    RematchInput,
    RemoveBotInput,
    RemovePlayerInput,
    StartTableInput,
    lobby_filter,
    my_tables_filter,
)
from service.api.seating.setup import CreateTableInput
from service.graphql.arguments import INPUT, READS_MANY, After, First
from service.graphql.payloads import DonePayload, Info, TablePayload, done_payload, table_payload

LobbyFilterArgument = Annotated[LobbyFilterInput | None, argument("Waiting tables if left out.")]


@strawberry.type
class SeatingQueries:
    @computed("Public tables, newest first.", metadata=READS_MANY)
    async def lobby(
        self,
        info: Info,
        filter: LobbyFilterArgument = UNSET,
        first: First = 20,
        after: After = UNSET,
    ) -> TablePage:
        caller = info.context
        page = await caller.actions.seating.lobby.browse(lobby_filter(filter), first, given(after))
        return TablePage.of(await caller.viewer(), page)

    @computed("The viewer's tables, the latest joined first.", metadata=READS_MANY)
    async def my_tables(
        self,
        info: Info,
        filter: Annotated[MyTablesFilterInput | None, argument("All if left out.")] = UNSET,
        first: First = 20,
        after: After = UNSET,
    ) -> TablePage:
        caller = info.context
        wanted = my_tables_filter(filter)
        page = await caller.actions.seating.my_tables.browse(caller, wanted, first, given(after))
        return TablePage.of(await caller.viewer(), page)

    @computed("Where an invite code leads; null if nowhere.", metadata=READS_MANY)
    async def invitation(
        self, info: Info, invite_code: Annotated[str, argument("In any letter case.")]
    ) -> Invitation | None:
        return await Invitation.find(info.context, invite_code)


@strawberry.type
class SeatingMutations:
    @computed("Opens a table, with the viewer as its host.")
    async def create_table(
        self, info: Info, input: Annotated[CreateTableInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        return await table_payload(caller, input.carry_out(caller))

    @computed("Takes the seat that is kept for the viewer, or else a free one, by `seatOrder`.")
    async def join_table(self, info: Info, input: Annotated[JoinTableInput, INPUT]) -> TablePayload:
        caller = info.context
        table_id = given(input.table_id)
        action = caller.actions.seating.joining.join_table(
            caller, table_id, given(input.invite_code), given(input.request_id), given(input.seat)
        )
        return await table_payload(caller, action, table_id)

    @computed("Moves the viewer to another seat before the start.")
    async def choose_seat(
        self, info: Info, input: Annotated[ChooseSeatInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        action = caller.actions.seating.joining.choose_seat(
            caller, input.table_id, input.seat, given(input.request_id)
        )
        return await table_payload(caller, action, input.table_id)

    @computed("The host starts now; bots fill the empty seats.")
    async def start_table(
        self, info: Info, input: Annotated[StartTableInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        action = caller.actions.seating.hosting.start_table(caller, input.table_id)
        return await table_payload(caller, action)

    @computed("The host abandons a table that has not started.")
    async def cancel_table(
        self, info: Info, input: Annotated[CancelTableInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        action = caller.actions.seating.hosting.cancel_table(caller, input.table_id)
        return await table_payload(caller, action)

    @computed("The host seats a bot. If that fills the table, it starts.")
    async def add_bot(self, info: Info, input: Annotated[AddBotInput, INPUT]) -> TablePayload:
        caller = info.context
        action = caller.actions.seating.hosting.add_bot(
            caller,
            input.table_id,
            given(input.level),
            given(input.request_id),
            strength=given(input.strength),
            match_me=input.match_me,
        )
        return await table_payload(caller, action, input.table_id)

    @computed("The host frees a bot's seat before the start.")
    async def remove_bot(self, info: Info, input: Annotated[RemoveBotInput, INPUT]) -> TablePayload:
        caller = info.context
        action = caller.actions.seating.hosting.remove_bot(
            caller, input.table_id, input.seat, given(input.request_id)
        )
        return await table_payload(caller, action, input.table_id)

    @computed(
        "The host keeps a seat for each of these players, who find the table in `myTables` and "
        "accept with `joinTable`."
    )
    async def invite_players(
        self, info: Info, input: Annotated[InvitePlayersInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        action = caller.actions.seating.inviting.invite_players(
            caller, input.table_id, input.player_ids, given(input.request_id)
        )
        return await table_payload(caller, action, input.table_id)

    @computed(
        "Frees the seat that is kept for the viewer. It does nothing once they have taken it."
    )
    async def decline_invitation(
        self, info: Info, input: Annotated[DeclineInvitationInput, INPUT]
    ) -> DonePayload:
        caller = info.context
        action = caller.actions.seating.inviting.decline_invitation(caller, input.table_id)
        return await done_payload(caller, action)

    @computed(
        "Before the start, the host frees a person's seat, taken or kept. They cannot come back "
        "unless they are invited."
    )
    async def remove_player(
        self, info: Info, input: Annotated[RemovePlayerInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        action = caller.actions.seating.hosting.remove_player(
            caller, input.table_id, input.player_id, given(input.request_id)
        )
        return await table_payload(caller, action, input.table_id)

    @computed(
        "Gives the one new table for a finished game's players, with a fresh seed. It starts when "
        "all have asked, or when its host, who asked first, starts it."
    )
    async def rematch(self, info: Info, input: Annotated[RematchInput, INPUT]) -> TablePayload:
        caller = info.context
        action = caller.actions.seating.rematches.rematch(caller, input.table_id)
        return await table_payload(caller, action, input.table_id)

    @computed(
        "Frees the seat that a rematch keeps for the viewer, and gives the finished table. It does "
        "nothing once they have taken that seat."
    )
    async def decline_rematch(
        self, info: Info, input: Annotated[DeclineRematchInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        action = caller.actions.seating.rematches.decline_rematch(caller, input.table_id)
        return await table_payload(caller, action, input.table_id)
