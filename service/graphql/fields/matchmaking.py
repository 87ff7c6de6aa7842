"""The root fields for quick match."""

from typing import Annotated

import strawberry

from service.api.declare import computed
from service.api.seating.setup import QuickMatchInput
from service.graphql.arguments import INPUT
from service.graphql.payloads import Info, TablePayload, table_payload


@strawberry.type
class MatchmakingMutations:
    @computed("Seats the viewer at a waiting public table, or opens one that bots will fill.")
    async def quick_match(
        self, info: Info, input: Annotated[QuickMatchInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        return await table_payload(caller, input.carry_out(caller))
