"""A table's seats."""

import strawberry

from service.api.declare import computed, field
from service.api.enums import BotReason, Level
from service.api.play.wording import TableWording
from service.api.players.player import Player, player_or_none
from service.model.tables.seat import RATED_STAND_IN_MOVES


@strawberry.type(description="A place at a table.")
class Seat:
    index: int = field("From 0. Moves, events and results name seats by it.")
    player: Player | None = field("Who sat here, also after a bot has taken over.")
    bot: Level | None = field("Set while a bot plays this seat.")
    strength: int | None = field("Its bot's strength, if it has one. `bot` is the nearest level.")
    bot_reason: BotReason | None = field("Why a bot plays it.")
    online: bool = field("Whether its player is following this table. This raises no version.")
    reserved: bool = field(
        "Whether it is kept for a player who has yet to accept an invitation or a rematch."
    )
    missed_turns: int = field("How many times in a row its player's clock has run out.")
    forfeited: bool = field(
        "Whether it ranks last, because its player resigned, left or was away, or a partner did."
    )
    wording: strawberry.Private[TableWording]

    @computed(
        "At a rated table, how many more moves by a bot would forfeit its player's seat; else null."
    )
    def stand_in_moves_left(self) -> int | None:
        table = self.wording.table
        seat = table.seats[self.index]
        is_counted = table.setup.rated and seat.is_human
        return RATED_STAND_IN_MOVES - seat.stand_in_moves if is_counted else None

    @computed("At a rated table, how many moves a bot has made for its player; else 0.")
    def stand_in_moves(self) -> int:
        table = self.wording.table
        return table.seats[self.index].stand_in_moves if table.setup.rated else 0

    @computed("Its team's place in the table's `teams`; null if there are none.")
    def team(self) -> int | None:
        return self.wording.table.team_index(self.index)

    @computed(
        "Whether it has no more moves to make, so that its player may leave and keep their place."
    )
    def is_out(self) -> bool:
        return self.index in self.wording.table.seats_out

    @computed("The player for whom it is kept, while it is `reserved`.")
    def awaited(self) -> Player | None:
        return player_or_none(self.wording.table.seats[self.index].awaited_person)

    @computed("Never changes.")
    def id(self) -> strawberry.ID:
        return strawberry.ID(f"{self.wording.table.id}:seat:{self.index}")

    @computed("What texts call it, in the viewer's language. A program's name says that it is one.")
    def name(self) -> str:
        return self.wording.narrator.seat_names[self.index]


def seats_of(wording: TableWording, online_seats: frozenset[int]) -> list[Seat]:
    return [
        Seat(
            index=index,
            player=player_or_none(seat.person),
            bot=seat.bot,
            strength=seat.strength,
            bot_reason=seat.bot_reason,
            online=index in online_seats and seat.present_id is not None,
            reserved=seat.reserved_for is not None,
            missed_turns=seat.missed_turns,
            forfeited=seat.forfeited_at is not None,
            wording=wording,
        )
        for index, seat in enumerate(wording.table.seats)
    ]
