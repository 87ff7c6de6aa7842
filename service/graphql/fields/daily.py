"""The root fields for the daily deal."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from service.api.daily.deal import (
    OF_PROGRAMS,
    WHICH_DAY,
    DailyDeal,
    DailyStandingPage,
    DailyTryPage,
    StartDailyInput,
)
from service.api.declare import argument, computed, given
from service.api.games.game_types import GameKind
from service.graphql.arguments import INPUT, READS_MANY, After, First
from service.graphql.payloads import Info, TablePayload, table_payload

_Game = Annotated[GameKind, argument("The game.")]
_Day = Annotated[str | None, argument(WHICH_DAY)]


@strawberry.type
class DailyQueries:
    @computed("A game's deal for a day, with the viewer's try and streak.", metadata={"cost": 500})
    async def daily_deal(self, info: Info, game: _Game, day: _Day = UNSET) -> DailyDeal:
        return await DailyDeal.find(info.context, game, given(day))

    @computed("The ranked tries at a daily deal, best first.", metadata=READS_MANY)
    async def daily_standings(
        self,
        info: Info,
        game: _Game,
        day: _Day = UNSET,
        programs: Annotated[bool, argument(OF_PROGRAMS)] = False,
        first: First = 20,
        after: After = UNSET,
    ) -> DailyStandingPage:
        return await DailyStandingPage.find(
            info.context, game, given(day), programs, first, given(after)
        )

    @computed("The viewer's tries at a game's daily deals, the latest first.", metadata=READS_MANY)
    async def my_daily_tries(
        self, info: Info, game: _Game, first: First = 20, after: After = UNSET
    ) -> DailyTryPage:
        return await DailyTryPage.find(info.context, game, first, given(after))


@strawberry.type
class DailyMutations:
    @computed("Opens the viewer's one try at today's deal of a game, or gives its table again.")
    async def start_daily(
        self, info: Info, input: Annotated[StartDailyInput, INPUT]
    ) -> TablePayload:
        caller = info.context
        return await table_payload(caller, caller.actions.daily.starting.start(caller, input.game))
