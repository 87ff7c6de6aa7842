"""Applying the result of a rated game to its players' ratings."""

from dataclasses import dataclass

from msgspec.structs import replace

from service.model.players.player import Person, Rating, RatingChange
from service.model.settings import Settings
from service.model.tables import log
from service.model.tables.outcome import Outcome
from service.model.tables.table import Snapshot, Table, days_to_ms
from service.model.work import Claim
from service.runtime.committer import Committer
from service.store.redis.codec import Stored
from service.store.results.ratings import RatingStore, RatingUpdate
from service.store.results.seasons import SeasonStore
from service.tables.draft import Draft
from service.tables.results import rating_evidence
from service.tables.results.new_ratings import new_rating

# Longer than parked work is kept, so that no retry rates a table twice.
_REMEMBERED_DAYS = 100

_ReadBySeat = dict[int, tuple[Person, Stored[Rating] | None]]


@dataclass(frozen=True)
class RatingJob:
    ratings: RatingStore
    seasons: SeasonStore
    committer: Committer
    settings: Settings

    async def run(self, _claim: Claim, snapshot: Snapshot) -> None:
        """Store the new ratings, and then record the changes at the table.

        It is safe to run twice, or on two workers at once: the first to store the ratings decides.
        """
        table, outcome = snapshot.table, snapshot.table.outcome
        assert outcome, "only a finished table awaits ratings"
        changes = None
        while changes is None:
            changes = await self._store_ratings(table, outcome)

        def announce(draft: Draft) -> None:
            if draft.table.awaits_ratings:
                draft.update(outcome=replace(outcome, rating_changes=changes))
                draft.emit(log.RatingsApplied(None))

        latest = (await self.committer.change(table.id, announce)).table
        # An erasure or a declaration may have passed the ratings before these were stored.
        for was, now in zip(table.seats, latest.seats, strict=True):
            if was.person and now.erased:
                await self.ratings.forget(table.game, was.person.id)
            elif now.person and now.person.is_program:
                await self.ratings.move_to_programs(table.game, now.person.id)

    async def _store_ratings(
        self, table: Table, outcome: Outcome
    ) -> tuple[RatingChange, ...] | None:
        """Rate the people against each other, as if the bots were not there, and store that.

        Return the changes, or None if one of the ratings moved meanwhile.
        """
        if not table.rates_people:
            return ()
        lasting = await self._read(table, None)
        before = _ratings_before(table, lasting)
        updates, changes = [], []
        for seat, (person, as_read) in lasting.items():
            new = new_rating(table, outcome, seat, before)
            new = rating_evidence.with_evidence(new, table, seat, before, self.settings)
            updates.append(RatingUpdate(None, person, as_read, new))
            changes.append(RatingChange(seat, before[seat].points, new.points))
        assert table.ended_at is not None
        if season := await self.seasons.number_at(table.ended_at):
            established = {update.person.id: update.new.established for update in updates}
            seasonal = await self._read(table, season)
            before = _ratings_before(table, seasonal)
            for seat, (person, as_read) in seasonal.items():
                new = new_rating(table, outcome, seat, before)
                # A player's record vouches for them in every season.
                new = replace(new, established=established[person.id])
                updates.append(RatingUpdate(season, person, as_read, new))
        remember_ms = days_to_ms(_REMEMBERED_DAYS)
        return await self.ratings.apply(table, updates, tuple(changes), remember_ms)

    async def _read(self, table: Table, season: int | None) -> _ReadBySeat:
        people = {index: seat.person for index, seat in enumerate(table.seats) if seat.person}
        read = await self.ratings.read(table.game, [each.id for each in people.values()], season)
        return dict(zip(people, zip(people.values(), read, strict=True), strict=True))


def _ratings_before(table: Table, read: _ReadBySeat) -> dict[int, Rating]:
    """Return each person's rating by seat. One who has deleted their data counts as a newcomer."""
    known = {seat: stored.value for seat, (_, stored) in read.items() if stored}
    humans = (index for index, seat in enumerate(table.seats) if seat.is_human)
    return {seat: known.get(seat, Rating()) for seat in humans}
