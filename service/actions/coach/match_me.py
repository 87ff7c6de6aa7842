"""Chooses the bots' strength from a player's recent games against bots."""

from dataclasses import dataclass

from msgspec.structs import replace

from ai.even_strength import GAMES_RECALLED, Encounter, even_strength
from ai.levels import STRENGTH_OF
from service.actions.results.past_games import PastGames
from service.model.tables.setup import Setup
from service.model.tables.table import Table
from service.tables.coach.strengths import at_strength

# Twice as many as are recalled, since some will have been against people.
_GAMES_READ = 2 * GAMES_RECALLED


@dataclass(frozen=True)
class MatchMe:
    past_games: PastGames

    async def strength_for(self, player_id: str, game: str, seats: int) -> int:
        """Return the strength at which the player would win half of their games with bots."""
        tables = await self.past_games.latest_tables(player_id, game, _GAMES_READ)
        recent = [each for table in tables if (each := _encounter(table, player_id))]
        return even_strength(game, recent, opponents=seats - 1)

    async def settle(self, player_id: str, game: str, setup: Setup) -> Setup:
        """Return the setup with its strength chosen, if it asks to be matched."""
        if not setup.match_me:
            return setup
        strength = await self.strength_for(player_id, game, setup.seats)
        return at_strength(replace(setup, strength=strength))


def _encounter(table: Table, player_id: str) -> Encounter | None:
    """Return a game as evidence of skill, unless it had other people, no bots or a chosen deal."""
    seat = table.seat_showing(player_id)
    is_alone = sum(each.is_human for each in table.seats) == 1
    if seat is None or table.seeded or table.outcome is None or not is_alone:
        return None
    if not (others := table.opponents_of(seat)):
        return None
    return Encounter(
        tuple(other.strength or STRENGTH_OF[other.bot] for other in others if other.bot),
        table.outcome.payoff(seat),
    )
