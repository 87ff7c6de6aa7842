"""The operator's stops on new tables, as clients read them."""

import strawberry

from service.actions.seating.pauses import Pauses
from service.api.declare import field
from service.api.games.game_types import GameKind
from service.i18n import Translator


@strawberry.type(description="The operator has stopped new tables. Those that exist go on.")
class Pause:
    game: GameKind | None = field("The game; null for every game.")
    reason: str | None = field("The operator's words, in the viewer's language if they gave it.")


async def all_pauses(pauses: Pauses, translator: Translator) -> list[Pause]:
    return [
        Pause(
            game=GameKind(pause.game) if pause.game else None,
            reason=pause.reason_in(translator.language),
        )
        for pause in await pauses.in_force()
    ]
