"""Builds one process from its capabilities, each of which has a builder in this folder."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from service.actions.bundle import Actions
from service.actions.upkeep.restoring import Restoring
from service.games.registry import default_catalogue
from service.model.catalogue import Catalogue
from service.model.settings import Settings
from service.process.wiring import (
    coach,
    daily,
    matchmaking,
    play,
    players,
    results,
    safety,
    seating,
    tournaments,
    updates,
    upkeep,
    webhooks,
)
from service.process.wiring.foundation import Foundation
from service.runtime.pulse import Pulse
from service.store.redis.connection import Connection
from service.worker import Worker
from service.worker.jobs import Jobs
from service.worker.results.concluding import ConcludingStep
from service.worker.table_jobs import TableJobs
from service.worker.upkeep import Chore


class Service(Foundation):
    """The whole of one process. Only `process/` and `commands/` ever hold it."""

    def __init__(self, settings: Settings, connection: Connection, catalogue: Catalogue) -> None:
        super().__init__(settings, connection, catalogue)
        play_actions, result_actions = play.actions(self), results.actions(self)
        seating_actions = seating.actions(self, play_actions, result_actions)
        self.actions = Actions(
            catalogue=catalogue,
            play=play_actions,
            results=result_actions,
            seating=seating_actions,
            players=players.actions(self, seating_actions),
            matchmaking=matchmaking.actions(self, seating_actions),
            coach=coach.actions(self, play_actions, seating_actions),
            daily=daily.actions(self, seating_actions),
            safety=safety.actions(self, seating_actions),
            tournaments=tournaments.actions(self, seating_actions),
            updates=updates.actions(self, play_actions, seating_actions),
        )

    def new_pulse(self) -> Pulse:
        return Pulse(self.pulse, self.feeds, self.clock)

    def new_worker(self) -> Worker:
        return Worker(self.new_jobs(), self.work, self.channels, self.clock, self.settings)

    def new_chores(self) -> list[Chore]:
        return upkeep.chores(self, self.actions.players)

    def new_restoring(self) -> Restoring:
        return upkeep.restoring(self, self.actions.players)

    def new_jobs(self) -> Jobs:
        table_jobs = TableJobs(self.tables, self.work, self.pulse, self.clock, self.settings)
        bot_moves, delivery = play.bot_moves(self), webhooks.delivery(self)
        by_kind = {
            **play.jobs(self, table_jobs, bot_moves),
            **seating.jobs(self, table_jobs),
            **matchmaking.jobs(table_jobs, self.actions.matchmaking),
            **results.jobs(self, table_jobs, self.concluding_steps()),
            **coach.jobs(
                self, table_jobs, self.actions.play, bot_moves, [self.actions.daily.scoring.settle]
            ),
            **daily.jobs(self, table_jobs),
            **tournaments.jobs(self.actions.tournaments),
            **webhooks.jobs(self, table_jobs, delivery),
        }
        return Jobs(by_kind, bot_moves, delivery)

    def concluding_steps(self) -> list[ConcludingStep]:
        """Return what a worker does when a table has ended."""
        return [
            self.actions.results.scorekeeping.count_table,
            self.opponents.note_game,
            self.actions.tournaments.scoring.note_game,
            self.actions.daily.scoring.settle,
        ]


@asynccontextmanager
async def open_service(
    settings: Settings, redis_url: str, catalogue: Catalogue | None = None
) -> AsyncIterator[Service]:
    """Connect to Redis, and give a service that hosts the catalogue, or else the usual games."""
    connection = Connection(settings, redis_url)
    service = Service(settings, connection, catalogue or default_catalogue())
    try:
        await service.clock.synchronise()
        await service.listener.start()
        yield service
    finally:
        await service.subscribers.settle()
        await service.listener.close()
        await connection.close()
