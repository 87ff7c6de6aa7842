"""The API types that depend on which games are hosted.

Other types are declared once, at import, and name these by a placeholder. Each adapter fills the
placeholders from the `GameTypes` of its own catalogue.
"""

from typing import TYPE_CHECKING, Annotated, Any, NewType, Union

import strawberry

from service.model.catalogue import Catalogue

# A game's key. Clients see an enum whose members are the keys in capitals.
GameKind = NewType("GameKind", str)
GAME_KIND_DESCRIPTION = "A game that the service hosts."

if TYPE_CHECKING:
    GameState = Any
    GameOptions = Any
else:
    GameState = NewType("GameState", object)
    GameOptions = NewType("GameOptions", object)


class GameTypes:
    def __init__(self, catalogue: Catalogue) -> None:
        apis = [game.api for game in catalogue]
        # Each game's key, and the description of its member of GameKind.
        self.kinds = {game.key: f"{game.rules.name}." for game in catalogue}
        self.moves_and_events: list[type] = [
            kind for api in apis for kind in api.move_types + api.event_types
        ]
        states, options = [api.state_type for api in apis], [api.options_type for api in apis]
        self.unions: dict[Any, Any] = {
            GameState: _union(states, "GameState", "A position, as the viewer may see it."),
            GameOptions: _union(options, "GameOptions", "The options that a table plays with."),
        }


def _union(members: list[type], name: str, description: str) -> Any:
    return Annotated[Union[*members], strawberry.union(name, description=description)]
