"""Builds the use cases and jobs for playing at a table."""

from service.actions.play.aborting import Aborting
from service.actions.play.bundle import PlayActions
from service.actions.play.game_pausing import GamePausing
from service.actions.play.playing import Playing
from service.actions.play.reading import TableReader
from service.model.work import WorkKind
from service.process.wiring.foundation import Foundation
from service.runtime.history import History
from service.tables.play import absence
from service.worker.bots.moves import BotMoves
from service.worker.bots.observing import Observer
from service.worker.bots.reserve import sparing_the_reserve
from service.worker.bots.thinking import Thinker
from service.worker.jobs import Job
from service.worker.table_jobs import TableJobs
from service.worker.timers import timer_job


def actions(base: Foundation) -> PlayActions:
    tables, committer, settings = base.tables, base.committer, base.settings
    return PlayActions(
        reader=TableReader(tables, History(tables), base.clock, settings, base.pulse),
        playing=Playing(committer, tables, base.feeds, base.subscribers, base.rates, base.blocks),
        pausing=GamePausing(committer, base.rates),
        aborting=Aborting(committer, base.aborts, settings),
    )


def bot_moves(base: Foundation) -> BotMoves:
    thinker = Thinker(base.settings.bot_threads, base.catalogue, base.settings.plug_in_memory_mb)
    return BotMoves(Observer(base.tables), thinker, base.committer, base.clock)


def jobs(base: Foundation, table_jobs: TableJobs, moves: BotMoves) -> dict[WorkKind, Job]:
    abandon = timer_job(base.committer, base.settings, absence.end_idle_table)
    return {
        WorkKind.MOVE: table_jobs.when_due(sparing_the_reserve(base.rates.memory, moves.run)),
        WorkKind.ABANDON: table_jobs.when_due(abandon),
    }
