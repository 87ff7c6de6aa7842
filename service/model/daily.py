"""The daily deal: its days, its secret, and what is kept of a try. Days count from 1970, in UTC."""

import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from service.model.errors import invalid

DAY_MS = 86_400_000
# For how long a day's deal and standings are kept.
DAYS_KEPT = 90
# The player always has the first seat.
PLAYERS_SEAT = 0

# A try that is under way at midnight has this long to end.
_GRACE_MS = 30 * 60_000
# Covers commits in flight and shards whose clocks differ, so that no try that counts saw a secret.
_MARGIN_MS = 5 * 60_000
# A day's tables are opened up over this long, so that live games wait for no burst of work.
REVEAL_SPREAD_MS = 5 * 60_000

_FIRST_DAY = date(1970, 1, 1)
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


def day_of(instant: int) -> int:
    return instant // DAY_MS


def ends_at(day: int) -> int:
    """Return when the next day's deal takes this one's place."""
    return (day + 1) * DAY_MS


def closes_at(day: int) -> int:
    """Return when a try must have ended, to count."""
    return ends_at(day) + _GRACE_MS


def reveals_at(day: int) -> int:
    """Return until when the day's secrets are kept."""
    return closes_at(day) + _MARGIN_MS


def forgotten_at(day: int) -> int:
    return ends_at(day + DAYS_KEPT)


def format_day(day: int) -> str:
    return (_FIRST_DAY + timedelta(days=day)).isoformat()


def parse_day(text: str | None, today: int) -> int:
    """Return the day that a date names, or today for none. Refuse any other text, or the future."""
    if not (text := (text or "").strip()):
        return today
    with suppress(ValueError):
        if (
            _DATE.fullmatch(text)
            and 0 <= (day := (date.fromisoformat(text) - _FIRST_DAY).days) <= today
        ):
            return day
    raise invalid("day", "bad_day", today=format_day(today))


class Deal(Struct, frozen=True):
    """What all of a day's tries at one game share."""

    seed: str
    bot_seed: str
    rules_version: int
    seats: int

    def __repr__(self) -> str:
        # The seeds must never reach a log.
        return "<Deal>"


class Daily(Struct, frozen=True, omit_defaults=True):
    """Marks a table as a try at a day's deal."""

    day: int
    is_revealed: bool = False

    def reveal_at(self, table_id: str) -> int:
        return reveals_at(self.day) + zlib.crc32(table_id.encode()) % REVEAL_SPREAD_MS


class Measure(StrEnum):
    SKILL = "skill"
    RESULT = "result"


class TryStatus(StrEnum):
    PLAYING = "playing"
    REVIEWING = "reviewing"
    RANKED = "ranked"
    UNFINISHED = "unfinished"


class Score(Struct, frozen=True):
    # From 0 to 100, to one decimal place.
    points: float
    # The sum of the review's losses, to three decimal places. It breaks ties.
    loss: float = 0
    decisions: int = 0
    ungraded: int = 0


class Try(Struct, frozen=True, omit_defaults=True):
    """One player's try. It outlives its table."""

    game: str
    day: int
    table_id: str
    status: TryStatus
    score: Score | None = None

    @property
    def was_played_out(self) -> bool:
        return self.status in (TryStatus.REVIEWING, TryStatus.RANKED)


class Streak(NamedTuple):
    current: int
    best: int


def runs_of(tries: Iterable[Try]) -> dict[int, int]:
    """Return, for each day whose try was played out, the days in a row that it made."""
    runs: dict[int, int] = {}
    for day in sorted(each.day for each in tries if each.was_played_out):
        runs[day] = runs.get(day - 1, 0) + 1
    return runs


def streak_of(tries: list[Try], today: int) -> Streak:
    """Return a player's streak at one game. A day that can still be played does not break it."""
    runs, statuses = runs_of(tries), {each.day: each.status for each in tries}
    day = today
    while statuses.get(day, TryStatus.PLAYING if day == today else None) is TryStatus.PLAYING:
        day -= 1
    return Streak(runs.get(day, 0), max(runs.values(), default=0))
