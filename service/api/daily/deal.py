"""A day's deal, its standings, and the viewer's tries."""

from typing import Self

import strawberry

from engine.dealer import hash_seed
from service.actions.bundle import ApiCaller
from service.actions.daily.standings import OwnTry
from service.api.daily.table import CLOSES_AT, DAY
from service.api.declare import NEXT_CURSOR, field, publish_enum
from service.api.games.game_types import GameKind
from service.api.players.player import Player
from service.model import daily
from service.model.daily import Measure, Score, TryStatus
from service.model.instants import Instant
from service.tables.daily.scoring import measure_of
from service.tables.daily.tries import seats_for

WHICH_DAY = f"{DAY} Today if left out."
OF_PROGRAMS = "If true, the programs' standings are given in place of the people's."

_SHARED_SQUARES = 5

publish_enum(
    Measure,
    "DailyMeasure",
    "What ranks the tries at a game's daily deal.",
    SKILL="How much of their chances each player kept, by the review.",
    RESULT="The result alone, because the game's bots cannot judge a move.",
)
publish_enum(
    TryStatus,
    "DailyTryStatus",
    "How far a try at the daily deal has come.",
    PLAYING="Its game is running.",
    REVIEWING="It was played out, and waits for its score. Ask again in a few seconds.",
    RANKED="It has its score.",
    UNFINISHED="It was given up or not played out in time, so it has no score and ends a streak.",
)


@strawberry.input(description="The daily deal to try.")
class StartDailyInput:
    game: GameKind = field("The game.")


@strawberry.type(description="How well a try at the daily deal was played.")
class DailyScore:
    points: float = field("From 0 to 100: how much of their chances the player kept.")
    total_loss: float = field("The sum of what each decision gave up. The lower breaks a tie.")

    @classmethod
    def of(cls, score: Score) -> Self:
        return cls(points=score.points, total_loss=score.loss)


@strawberry.type(description="The viewer's try at a daily deal.")
class DailyTry:
    day: str = field(DAY)
    table_id: strawberry.ID = field("Its table, which may since have expired.")
    status: TryStatus = field("How far it has come.")
    score: DailyScore | None = field("Null unless it is RANKED.")
    ungraded_decisions: int = field("How many could not be judged. Their share costs points.")
    rank: int | None = field(
        "From 1; equals share a rank. It can change while tries are being scored. Null with no "
        f"score, and after {daily.DAYS_KEPT} days."
    )
    ranked_count: int = field("Among how many tries. Programs are ranked apart from people.")
    share_text: str | None = field(
        "A line to share, in the viewer's language, that tells nothing of the deal. Null with no "
        "score."
    )

    @classmethod
    def of(cls, caller: ApiCaller, own: OwnTry) -> Self:
        played, score = own.played, own.played.score
        return cls(
            day=daily.format_day(played.day),
            table_id=strawberry.ID(played.table_id),
            status=played.status,
            score=DailyScore.of(score) if score else None,
            ungraded_decisions=score.ungraded if score else 0,
            rank=own.rank,
            ranked_count=own.ranked_count,
            share_text=_share_text(caller, own, score) if score else None,
        )


def _share_text(caller: ApiCaller, own: OwnTry, score: Score) -> str:
    """Return a line with no move, no length and no result in it."""
    say, filled = caller.translator.text, round(score.points * _SHARED_SQUARES / 100)
    line = say(
        "daily.share",
        game=caller.actions.catalogue[own.played.game].rules.name,
        day=daily.format_day(own.played.day),
        squares="🟩" * filled + "⬜" * (_SHARED_SQUARES - filled),
        points=int(score.points),
    )
    return say("daily.share_with_streak", line=line, days=own.run) if own.run > 1 else line


@strawberry.type(description="Days in a row on which the viewer played a game's daily deal out.")
class DailyStreak:
    current: int = field("Up to today, or up to yesterday while today's can still be played out.")
    best: int = field("The longest so far.")


@strawberry.type(description="One game's deal for one day, at which every player has one try.")
class DailyDeal:
    game: GameKind = field("The game.")
    day: str = field(DAY)
    seats: int = field("The player has the first, and HARD bots have the others.")
    measure: Measure = field("What ranks the tries.")
    ends_at: Instant = field("When the next day's deal takes its place.")
    closes_at: Instant = field(CLOSES_AT)
    reveals_at: Instant = field("When `seed` is given. Its tables follow within five minutes.")
    seed_hash: str | None = field("The SHA-256 of `seed`, in hex. Null until someone has a try.")
    seed: str | None = field(f"Null until `revealsAt`, and after {daily.DAYS_KEPT} days.")
    ranked_count: int = field("How many people's tries have a score.")
    my_try: DailyTry | None = field("Null if the viewer has none on this day.")
    my_streak: DailyStreak | None = field("As it stands today. Null without a token.")

    @classmethod
    async def find(cls, caller: ApiCaller, game: GameKind, date: str | None) -> Self:
        found = await caller.actions.daily.standings.overview(caller, game, date)
        day, deal, streak, hosted = (
            found.day,
            found.deal,
            found.streak,
            caller.actions.catalogue[game],
        )
        return cls(
            game=game,
            day=daily.format_day(day),
            seats=deal.seats if deal else seats_for(hosted),
            measure=measure_of(hosted),
            ends_at=Instant(daily.ends_at(day)),
            closes_at=Instant(daily.closes_at(day)),
            reveals_at=Instant(daily.reveals_at(day)),
            seed_hash=hash_seed(deal.seed) if deal else None,
            seed=deal.seed if deal and found.is_revealed else None,
            ranked_count=found.ranked_count,
            my_try=DailyTry.of(caller, found.own) if found.own else None,
            my_streak=DailyStreak(current=streak.current, best=streak.best) if streak else None,
        )


@strawberry.type(description="A page of the viewer's tries at one game, the latest first.")
class DailyTryPage:
    tries: list[DailyTry] = field("The tries on this page.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    async def find(cls, caller: ApiCaller, game: GameKind, first: int, after: str | None) -> Self:
        page = await caller.actions.daily.standings.my_tries(caller, game, first, after)
        tries = [DailyTry.of(caller, own) for own in page.items]
        return cls(tries=tries, next_cursor=page.next_cursor)


@strawberry.type(description="A player's place at a daily deal.")
class DailyStanding:
    rank: int = field("From 1; equals share a rank.")
    player: Player = field("Whose try it is.")
    score: DailyScore = field("How well it was played.")
    table_id: strawberry.ID | None = field("Its table. Null until the day's tables are revealed.")


@strawberry.type(description="A page of a day's ranked tries, best first.")
class DailyStandingPage:
    standings: list[DailyStanding] = field("The players on this page.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    async def find(
        cls,
        caller: ApiCaller,
        game: GameKind,
        date: str | None,
        programs: bool,
        first: int,
        after: str | None,
    ) -> Self:
        page = await caller.actions.daily.standings.leaders(game, date, programs, first, after)
        standings = [
            DailyStanding(
                rank=place.rank,
                player=Player.of(place.person),
                score=DailyScore.of(place.score),
                table_id=strawberry.ID(place.table_id) if place.table_id else None,
            )
            for place in page.items
        ]
        return cls(standings=standings, next_cursor=page.next_cursor)
