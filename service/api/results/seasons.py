"""Seasons."""

from typing import Self

import strawberry

from service.actions.results.seasons import Seasons
from service.api.declare import NEXT_CURSOR, field, optional
from service.model import seasons
from service.model.instants import Instant, instant_or_none


@strawberry.type(description="A stretch of time whose rated games have leaderboards of their own.")
class Season:
    number: int = field("From 1. `leaderboard` takes it as `season`.")
    name: str | None = field("What the operator calls it. Show it as text, never as markup.")
    started_at: Instant = field("When it started.")
    ended_at: Instant | None = field("When the next one started; null while it runs.")

    @classmethod
    def of(cls, season: seasons.Season) -> Self:
        return cls(
            number=season.number,
            name=season.name,
            started_at=Instant(season.started_at),
            ended_at=instant_or_none(season.ended_at),
        )


@strawberry.type(description="A page of the seasons, the latest first.")
class SeasonPage:
    seasons: list[Season] = field("The seasons on this page.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    async def find(cls, listing: Seasons, first: int, after: str | None) -> Self:
        page = await listing.browse(first, after)
        return cls(seasons=list(map(Season.of, page.items)), next_cursor=page.next_cursor)


@strawberry.input(description="A season to start or rename.")
class SeasonInput:
    name: str | None = optional("What players see it called, in up to 40 characters.")
