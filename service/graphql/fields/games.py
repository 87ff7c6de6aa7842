"""The root fields for the hosted games, bots, emotes and languages."""

import strawberry

from service.api.declare import computed
from service.api.games.listings import (
    BotProfile,
    EmotePhrase,
    Game,
    all_bots,
    all_emotes,
    all_games,
)
from service.api.seating.pauses import Pause, all_pauses
from service.graphql.payloads import Info
from service.i18n import translators


@strawberry.type
class GameQueries:
    @computed("The games that the service hosts.")
    def games(self, info: Info) -> list[Game]:
        return all_games(info.context.actions.catalogue, info.context.translator)

    @computed(
        "The operator's stops on new tables, at most one for each game and one for all.",
        metadata={"cost": 50},
    )
    async def pauses(self, info: Info) -> list[Pause]:
        caller = info.context
        return await all_pauses(caller.actions.seating.opening.pauses, caller.translator)

    @computed("The levels of bot, weakest first.")
    def bots(self, info: Info) -> list[BotProfile]:
        return all_bots(info.context.actions.catalogue, info.context.translator)

    @computed("All that a player can say at a table.")
    def emotes(self, info: Info) -> list[EmotePhrase]:
        return all_emotes(info.context.translator)

    @computed("The language tags that Accept-Language may ask for.")
    def languages(self) -> list[str]:
        return [translator.language for translator in translators().values()]
