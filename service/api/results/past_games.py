"""A player's finished games and statistics."""

from typing import Self

import strawberry

from service.actions.bundle import ApiCaller
from service.actions.play.reading import Viewer
from service.api.declare import NEXT_CURSOR, field
from service.api.enums import Level
from service.api.games.game_types import GameKind
from service.api.play.table import GameTable
from service.api.play.wording import TableWording
from service.api.results.result import Standing, standings_of
from service.model import results
from service.model.instants import Instant
from service.model.tables.table import Snapshot

_WON = "Games won, alone or jointly."
_DRAWN = "Games that ended level."


@strawberry.type(description="A finished game, and how it went for the viewer.")
class FinishedGame:
    table_id: strawberry.ID = field("The table's id.")
    game: GameKind = field("The game.")
    ended_at: Instant = field("When it ended.")
    won: bool = field("Whether the viewer won, alone or jointly.")
    forfeited: bool = field("Whether the viewer gave up their seat.")
    standing: Standing = field("The viewer's seat, rank, score and change of rating.")
    standings: list[Standing] = field("Where every seat came, in the order of the seats.")
    seat_names: list[str] = field("What texts call each seat, in order. See `Seat.name`.")
    table: GameTable | None = field("Null if it is private and the viewer left it.")

    @classmethod
    def of(cls, viewer: Viewer, snapshot: Snapshot) -> Self:
        table = snapshot.table
        seat = table.seat_showing(viewer.player_id)
        assert seat is not None, "the viewer sat at this table"
        assert table.outcome, "the table is finished"
        standings = standings_of(table)
        return cls(
            table_id=strawberry.ID(table.id),
            game=GameKind(table.game),
            ended_at=Instant(table.ended_at or 0),
            won=seat in table.outcome.winners,
            forfeited=table.seats[seat].gave_up,
            standing=standings[seat],
            standings=standings,
            seat_names=list(TableWording(table, viewer.translator).narrator.seat_names),
            table=GameTable.of(viewer, snapshot) if table.is_visible_to(viewer.player_id) else None,
        )


@strawberry.type(description="A page of finished games, the latest ended first.")
class FinishedGamePage:
    games: list[FinishedGame] = field("The games. A page may be short and still have a next.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    async def find(
        cls, caller: ApiCaller, game: GameKind | None, first: int, after: str | None
    ) -> Self:
        page = await caller.actions.results.past_games.browse(caller, game, first, after)
        viewer = await caller.viewer()
        games = [FinishedGame.of(viewer, snapshot) for snapshot in page.items]
        return cls(games=games, next_cursor=page.next_cursor)


@strawberry.type(description="How some of a player's games went.")
class GameTally:
    played: int = field("Games finished.")
    won: int = field(_WON)
    drawn: int = field(_DRAWN)

    @classmethod
    def of(cls, tally: results.Tally) -> Self:
        return cls(played=tally.played, won=tally.won, drawn=tally.drawn)


@strawberry.type(description="How often a player's games have ended in one way.")
class EndingTally:
    ending: str = field("The game's own name for it, as in `GameResult.ending`.")
    played: int = field("Games that ended so.")
    won: int = field(_WON)


@strawberry.type(description="How a player's games against one kind of bot went.")
class BotTally:
    level: Level = field("The bots' level.")
    strength: int | None = field("Their strength; null for bots that were chosen by level.")
    played: int = field("Games finished with at least one such bot. Stand-ins do not count.")
    won: int = field(_WON)
    drawn: int = field(_DRAWN)


@strawberry.type(description="A player's lasting totals at one game, rated or not.")
class GameStatistics:
    game: GameKind = field("The game.")
    played: int = field("Games finished.")
    won: int = field(_WON)
    drawn: int = field(_DRAWN)
    mean_payoff: float | None = field("The mean of their standings' `payoff`; null with no games.")
    current_streak: int = field("Games won in a row, up to the latest.")
    best_streak: int = field("The most games ever won in a row.")
    current_streak_against_people: int = field(
        "Games against people won in a row, up to the latest. Other games do not end it."
    )
    best_streak_against_people: int = field("The longest that that streak has been.")
    solo: GameTally = field("Games with one seat.")
    cooperative: GameTally = field("Games in which several seats were all one team.")
    against_people: GameTally = field("Games with at least one person who was not a partner.")
    endings: list[EndingTally] = field("One for each of the game's own endings that was reached.")
    against_bots: list[BotTally] = field("One for each kind of bot that was met, weakest first.")

    @classmethod
    def of(cls, totals: results.Statistics) -> Self:
        return cls(
            game=GameKind(totals.game),
            played=totals.played,
            won=totals.won,
            current_streak=totals.current_streak,
            best_streak=totals.best_streak,
            drawn=totals.drawn,
            mean_payoff=totals.mean_payoff,
            current_streak_against_people=totals.current_streak_against_people,
            best_streak_against_people=totals.best_streak_against_people,
            solo=GameTally.of(totals.solo),
            cooperative=GameTally.of(totals.cooperative),
            endings=[
                EndingTally(ending=ending, played=tally.played, won=tally.won)
                for ending, tally in totals.endings.items()
            ],
            against_people=GameTally.of(totals.against_people),
            against_bots=[
                BotTally(
                    level=bot.level,
                    strength=bot.strength,
                    played=bot.played,
                    won=bot.won,
                    drawn=bot.drawn,
                )
                for bot in totals.against_bots
            ],
        )


async def statistics_of(caller: ApiCaller) -> list[GameStatistics]:
    return list(map(GameStatistics.of, await caller.actions.results.past_games.statistics(caller)))
