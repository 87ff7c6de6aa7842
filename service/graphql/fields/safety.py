"""The root fields for names, blocks and reports."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from service.api.declare import computed, given
from service.api.safety import (
    BlockedPlayerPage,
    BlockPlayerInput,
    NameChoices,
    RecentOpponentPage,
    ReportPlayerInput,
    UnblockPlayerInput,
)
from service.graphql.arguments import INPUT, READS, READS_MANY, After, First
from service.graphql.payloads import DonePayload, Info, done_payload


@strawberry.type
class SafetyQueries:
    @computed("Who chooses names here, and some to choose from.", metadata=READS)
    def name_choices(self, info: Info) -> NameChoices:
        return NameChoices.of(info.context)

    @computed("Those whom the viewer has blocked. It needs a token.", metadata=READS_MANY)
    async def blocked_players(
        self, info: Info, first: First = 20, after: After = UNSET
    ) -> BlockedPlayerPage:
        return await BlockedPlayerPage.find(info.context, first, given(after))

    @computed("Those whom the viewer has lately played. It needs a token.", metadata=READS_MANY)
    async def recent_opponents(
        self, info: Info, first: First = 20, after: After = UNSET
    ) -> RecentOpponentPage:
        return await RecentOpponentPage.find(info.context, first, given(after))


@strawberry.type
class SafetyMutations:
    @computed(
        "From now on the two are not matched, and get no invitations, rematches or emotes from "
        "each other. The other player is not told."
    )
    async def block_player(
        self, info: Info, input: Annotated[BlockPlayerInput, INPUT]
    ) -> DonePayload:
        caller = info.context
        return await done_payload(
            caller, caller.actions.safety.contacts.block(caller, input.player_id)
        )

    @computed("Lifts the viewer's block, if there is one.")
    async def unblock_player(
        self, info: Info, input: Annotated[UnblockPlayerInput, INPUT]
    ) -> DonePayload:
        caller = info.context
        return await done_payload(
            caller, caller.actions.safety.contacts.unblock(caller, input.player_id)
        )

    @computed("Tells the operator about a player, who is not told. It does not block them.")
    async def report_player(
        self, info: Info, input: Annotated[ReportPlayerInput, INPUT]
    ) -> DonePayload:
        return await done_payload(info.context, input.carry_out(info.context))
