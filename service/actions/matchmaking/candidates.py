"""Chooses the waiting tables at which quick match may seat a player, best first."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from service.actions.seating.lobby import Lobby
from service.model.catalogue import HostedGame
from service.model.players.player import Person, Rating
from service.model.settings import Settings
from service.model.tables.setup import Setup
from service.model.tables.table import Snapshot, Status, Table
from service.store.redis.clock import Clock
from service.store.results.ratings import RatingStore
from service.store.safety.blocks import BlockStore
from service.store.seating.lobby import match_index
from service.tables.draft import MAX_REPEATABLE_CHANGES
from service.tables.matchmaking.relocation import allowed_gap
from service.tables.seating.seat_order import free_for_party, has_together

_CANDIDATES = 20
# A host who opened a table this lately is taken to be there, even with no subscription.
_RECENT_MS = 120_000
_SLACK_MS = 1000


class Seeker(NamedTuple):
    """A player who looks for a table of one kind."""

    person: Person
    game: HostedGame
    setup: Setup
    options: Any
    # Whether they agree to be moved from a table of their own, and since when they have waited.
    may_be_relocated: bool
    since: int
    partners: tuple[Person, ...] = ()

    @property
    def party(self) -> tuple[Person, ...]:
        return self.person, *self.partners

    @property
    def lobby_index(self) -> str:
        return match_index(self.game, self.setup, self.options, of_programs=self.person.is_program)


async def tables_to_meet(
    blocks: BlockStore, people: Iterable[Person], tables: list[Table]
) -> list[Table]:
    """Return the tables of these players' own kind from which no block or removal keeps any."""
    for person in people:
        others = (each for table in tables for each in _present_and_awaited(table))
        shunned = (await blocks.between(person.id, others)).either_way
        tables = [
            table
            for table in tables
            if not (table.keeps_out(person.id) or shunned & _present_and_awaited(table))
            and all(other.is_program == person.is_program for other in table.players)
        ]
    return tables


async def is_kept_apart(blocks: BlockStore, person: Person, table: Table) -> bool:
    """Tell whether there is a block, either way, between a player and anyone seated at a table."""
    seated = (seat.present_id for seat in table.seats)
    return bool((await blocks.between(person.id, seated)).either_way)


def _present_and_awaited(table: Table) -> set[str | None]:
    """Return the ids of those who sit at a table, and of those who may yet take a kept seat."""
    return {seat.present_id or seat.told_id for seat in table.seats}


@dataclass(frozen=True)
class Candidates:
    lobby: Lobby
    ratings: RatingStore
    clock: Clock
    settings: Settings
    blocks: BlockStore

    async def tables_for(self, seeker: Seeker) -> list[Table]:
        """Return the tables that suit a player.

        Their own come first, then the closest in rating if it is a rated match, and among equals
        whichever has waited longest.
        """
        waiting = await self.lobby.newest(seeker.lobby_index, Status.WAITING, _CANDIDATES)
        waiting, party_ids = waiting[::-1], {person.id for person in seeker.party}
        own = [
            each.table
            for each in waiting
            if has_together(each.table, party_ids)
            and (seeker.partners or self._suits(seeker, each))
        ]
        others = [
            each.table
            for each in waiting
            if party_ids.isdisjoint(person.id for person in each.table.players)
            and free_for_party(each.table, len(party_ids))
            and self._suits(seeker, each)
        ]
        others = await tables_to_meet(self.blocks, seeker.party, others)
        if seeker.setup.rated and others:
            gaps = await self._rating_gaps(seeker, others)
            near = (table for table in others if self._is_near(seeker, table, gaps[table.id]))
            others = sorted(near, key=lambda table: gaps[table.id])
        return own + others

    def _suits(self, seeker: Seeker, snapshot: Snapshot) -> bool:
        """Tell whether the table would start soon if the player sat down.

        Either bots will fill it within the wait, or it is attended and their party fills it.
        """
        table, now = snapshot.table, self.clock.now()
        if table.repeatable_changes >= MAX_REPEATABLE_CHANGES:
            return False
        if table.setup.offers_hints != seeker.setup.offers_hints:
            return False
        wait_ms = (seeker.setup.fill_after_seconds or 0) * 1000
        if table.starts_at is not None and table.starts_at <= now + wait_ms + _SLACK_MS:
            return True
        is_attended = bool(snapshot.online_seats) or table.created_at > now - _RECENT_MS
        is_last = len(table.free_seats) == len(seeker.party)
        return is_attended and is_last and not table.has_member(seeker.person.id)

    async def _rating_gaps(self, seeker: Seeker, tables: list[Table]) -> dict[str, float]:
        """Return, by table, how far the party's mean rating is from that of those seated there."""
        seated = {t.id: [seat.present_id for seat in t.seats if seat.present_id] for t in tables}
        player_ids = list({person.id for person in seeker.party}.union(*seated.values()))
        stored = await self.ratings.read(seeker.game.key, player_ids)
        points = {
            player_id: (rating.value if rating else Rating()).points
            for player_id, rating in zip(player_ids, stored, strict=True)
        }
        own = fmean(points[person.id] for person in seeker.party)
        return {
            table_id: abs(fmean([points[each] for each in sitters] or [own]) - own)
            for table_id, sitters in seated.items()
        }

    def _is_near(self, seeker: Seeker, table: Table, gap: float) -> bool:
        """Tell whether the longer of the two waits allows this gap.

        If neither side can be moved, they could not meet later, so any gap is allowed now.
        """
        if not (seeker.may_be_relocated or table.may_be_relocated):
            return True
        waited_ms = self.clock.now() - min(seeker.since, table.created_at)
        wait_seconds = seeker.setup.fill_after_seconds or 0
        return gap <= allowed_gap(self.settings.quick_match_rating_gap, waited_ms, wait_seconds)
