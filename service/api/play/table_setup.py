"""The fields of a table that tell what it was opened with."""

import strawberry

from service.api.declare import computed
from service.api.enums import (
    Level,
    Visibility,
)
from service.api.games.game_types import GameOptions
from service.api.games.unusual_options import UNUSUAL_OPTIONS, unusual_options
from service.api.play.table_view import TableView


@strawberry.type
class TableSetup:
    """A part of `GameTable`, and no type of its own in the API."""

    view: strawberry.Private[TableView]

    @computed("Who may find, watch and join it.")
    def visibility(self) -> Visibility:
        return self.view.table.setup.visibility

    @computed("The game's options, with what was left out filled in.")
    def options(self) -> GameOptions:
        return self.view.options()

    @computed(UNUSUAL_OPTIONS)
    def unusual_options(self) -> list[str]:
        return unusual_options(self.view.table, self.view.translator)

    @computed("The bots that it was made with. `seats` tells where bots are now.")
    def bots(self) -> list[Level]:
        return list(self.view.table.setup.bots)

    @computed("The level that fills empty seats and stands in for absent players.")
    def fill_with(self) -> Level:
        return self.view.table.setup.fill_with

    @computed("The strength, chosen or matched, that takes the place of `bots` and `fillWith`.")
    def strength(self) -> int | None:
        return self.view.table.setup.strength

    @computed("Whether `strength` was matched to the host's results.")
    def match_me(self) -> bool:
        return self.view.table.setup.match_me

    @computed("Whether the host chose a seed for the bots, so that their replies repeat.")
    def bots_seeded(self) -> bool:
        return self.view.table.setup.bot_seed is not None

    @computed("Whether players may ask for hints here.")
    def hints(self) -> bool:
        return self.view.table.setup.offers_hints

    @computed("How long after its creation bots fill the empty seats, if they do.")
    def fill_after_seconds(self) -> int | None:
        return self.view.table.setup.fill_after_seconds

    @computed("The least time that a bot takes over a move.")
    def bot_delay_ms(self) -> int:
        return self.view.table.setup.bot_delay_ms

    @computed("The time allowed for each decision; null if it is not limited.")
    def turn_seconds(self) -> int | None:
        return self.view.table.setup.turn_seconds

    @computed(
        "Whether it is rated. Hints are then off, and ratings change if two or more people play."
    )
    def rated(self) -> bool:
        return self.view.table.setup.rated

    @computed("Whether the host chose the seed. Whoever knows or guesses it knows the deal.")
    def seeded(self) -> bool:
        return self.view.table.seeded

    @computed("How many of its moves it was opened with.")
    def preset_move_count(self) -> int:
        return self.view.table.preset_move_count

    @computed("What its opener wrote for clients. Shown to the host, the seated and the invited.")
    def client_metadata(self) -> str | None:
        view = self.view
        is_shown = view.is_host or view.seat is not None or view.is_invited
        return view.table.setup.client_metadata if is_shown else None

    @computed("The version of its game's rules under which it is played.")
    def rules_version(self) -> int:
        return self.view.table.rules_version
