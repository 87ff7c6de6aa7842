"""What a client gives to open a table."""

from typing import Any, TypeVar

import strawberry
from strawberry.types import get_object_definition

from service.actions.bundle import ApiCaller
from service.api.declare import field, given, optional
from service.api.enums import Level, SeatOrder, Visibility
from service.api.games.game_types import GameKind
from service.api.play.clocks import TIME_BANK, TimeBankInput, bank_or_none
from service.model.catalogue import Catalogue
from service.model.tables.setup import Setup
from service.model.tables.table import Snapshot
from service.tables.seating.creation import MAX_CLIENT_METADATA_BYTES
from service.tables.seating.set_position import MAX_PRESET_MOVES

REQUEST_ID = "Any text of your choosing. Send it again on a retry, and nothing happens twice."
_TURN_SECONDS = (
    "The time for each decision, from 10 seconds to 14 days. When it runs out a bot makes the move."
)
_RATED = "Whether the result changes ratings. It takes two people, and no seed."
MATCH_ME = (
    "Choose `strength` from the host's recent games against bots, so that they win about half."
)


class TakesGameOptions:
    """An input to which `with_game_options` adds a field for each game's options."""

    def options_by_game(self, catalogue: Catalogue) -> dict[str, Any]:
        """Return the engine's options for each game that the client gave any for."""
        return {
            game.key: game.api.parse_options(getattr(self, game.key))
            for game in catalogue
            if given(getattr(self, game.key, None)) is not None
        }


InputT = TypeVar("InputT", bound=TakesGameOptions)


@strawberry.input(description="A new table.")
class CreateTableInput(TakesGameOptions):
    game: GameKind = field("The game.")
    seats: int = field("The table starts as soon as every seat is taken.")
    bots: list[Level] = field(
        "Bots seated from the start, in the last seats. With one for every seat, the host watches.",
        default_factory=list,
    )
    fill_with: Level = field(
        "The level that fills empty seats and stands in for absent players.", default=Level.HARD
    )
    fill_after_seconds: int | None = optional(
        "Start with bots in the empty seats after this long; a day at most."
    )
    bot_delay_ms: int = field(
        "The least time a bot takes over a move, so that people can follow; a minute at most.",
        default=600,
    )
    visibility: Visibility = field("Who may find, watch and join it.", default=Visibility.UNLISTED)
    turn_seconds: int | None = optional(_TURN_SECONDS)
    rated: bool = field(_RATED, default=False)
    seed: str | None = optional(
        "The same seed and moves give the same game. Such a table says so and is never rated. "
        "Anyone who guesses the seed knows every secret, so make it long and random if that "
        "matters."
    )
    time_bank: TimeBankInput | None = optional(TIME_BANK)
    request_id: str | None = optional(REQUEST_ID)
    strength: int | None = optional(
        "From 1 to 10. It takes the place of every level in `bots` and `fillWith`."
    )
    match_me: bool = field(MATCH_ME, default=False)
    bot_seed: str | None = optional(
        "With `seed`, makes the bots repeatable: the same moves get the same replies."
    )
    hints: bool = field("Whether players may ask for hints. A rated table has none.", default=True)
    moves: list[str] | None = optional(
        f"With `seed`, up to {MAX_PRESET_MOVES} moves in notation that are played as the game "
        "starts, each for the seat whose turn it is. Such a game counts in no statistics."
    )
    client_metadata: str | None = optional(
        f"Any text of up to {MAX_CLIENT_METADATA_BYTES} bytes, such as JSON, for the clients of "
        "this table's players. A rematch keeps it."
    )
    seat_order: SeatOrder | None = optional("By default CHOICE if there are teams, else ARRIVAL.")

    def setup(self) -> Setup:
        return Setup(
            seats=self.seats,
            bots=tuple(self.bots),
            fill_with=self.fill_with,
            fill_after_seconds=given(self.fill_after_seconds),
            bot_delay_ms=self.bot_delay_ms,
            visibility=self.visibility,
            turn_seconds=given(self.turn_seconds),
            bank=bank_or_none(given(self.time_bank)),
            rated=self.rated,
            strength=given(self.strength),
            match_me=self.match_me,
            bot_seed=given(self.bot_seed),
            hints=self.hints,
            client_metadata=given(self.client_metadata),
            seat_order=given(self.seat_order),
        )

    async def carry_out(self, caller: ApiCaller) -> Snapshot:
        return await caller.actions.seating.opening.create_table(
            caller,
            self.game,
            self.setup(),
            options_by_game=self.options_by_game(caller.actions.catalogue),
            seed=given(self.seed),
            moves=self.moves or (),
            request_id=given(self.request_id),
        )


def with_game_options(base: type[InputT], catalogue: Catalogue) -> type[InputT]:
    """Return the input with a field for each hosted game's options, named by the game's key."""
    games = [game for game in catalogue if game.api.options_input_type]
    annotations = {game.key: game.api.options_input_type | None for game in games}
    fields = {game.key: optional(f"Only for {game.rules.name}.") for game in games}
    namespace = {"__annotations__": annotations, "__module__": __name__, **fields}
    whole = type(base.__name__, (base,), namespace)
    return strawberry.input(whole, description=get_object_definition(base, strict=True).description)


@strawberry.input(description="The kind of table that a quick match looks for.")
class QuickMatchInput(TakesGameOptions):
    game: GameKind = field("The game. Only players who ask for the same options meet.")
    seats: int = field("How many seats.", default=2)
    rated: bool = field(_RATED, default=False)
    turn_seconds: int | None = optional(
        f"{_TURN_SECONDS} A rated match always has a clock, by default of 120 seconds."
    )
    fill_with: Level = field(
        "The bots that fill the table after the wait, if this call opens it.", default=Level.HARD
    )
    wait_for_close_rating: bool = field(
        "In a rated match, pass over distant ratings at first. The player may then be moved to "
        "another table, so the client must follow `movedToTableId`.",
        default=False,
    )
    time_bank: TimeBankInput | None = optional(TIME_BANK)
    request_id: str | None = optional(REQUEST_ID)
    strength: int | None = optional("From 1 to 10. It takes the place of `fillWith`.")
    match_me: bool = field(MATCH_ME, default=False)
    hints: bool = field("Whether to look for a table with hints, if it is unrated.", default=True)
    partner_ids: list[strawberry.ID] | None = optional(
        "Players to have in one's team. Each is invited to a seat there, and accepts with "
        "`joinTable`, or by asking for the same match with the others as partners."
    )

    async def carry_out(self, caller: ApiCaller) -> Snapshot:
        return await caller.actions.matchmaking.quick_match.find_seat(
            caller,
            self.game,
            self.seats,
            rated=self.rated,
            turn_seconds=given(self.turn_seconds),
            bank=bank_or_none(given(self.time_bank)),
            fill_with=self.fill_with,
            wait_for_close_rating=self.wait_for_close_rating,
            strength=given(self.strength),
            match_me=self.match_me,
            hints=self.hints,
            options_by_game=self.options_by_game(caller.actions.catalogue),
            partner_ids=given(self.partner_ids) or (),
            request_id=given(self.request_id),
        )
