"""Builds the use cases and jobs for hints, reviews and practice."""

from collections.abc import Sequence

from service.actions.coach.bundle import CoachActions
from service.actions.coach.hints import Hints
from service.actions.coach.practising import Practising
from service.actions.coach.reviews import Reviews
from service.actions.play.bundle import PlayActions
from service.actions.seating.bundle import SeatingActions
from service.model.work import WorkKind
from service.process.wiring.foundation import Foundation
from service.worker.bots.moves import BotMoves
from service.worker.coach.hinting import Hinting
from service.worker.coach.reviewing import Reviewing
from service.worker.jobs import Job
from service.worker.results.concluding import ConcludingStep
from service.worker.table_jobs import TableJobs


def actions(base: Foundation, play: PlayActions, seating: SeatingActions) -> CoachActions:
    reader, rates = play.reader, base.rates
    return CoachActions(
        hints=Hints(reader, base.hints, rates),
        reviews=Reviews(reader, base.reviews, rates),
        practising=Practising(
            reader, base.tables, base.committer, seating.opening, seating.my_tables, rates
        ),
    )


def reviewing(
    base: Foundation, play: PlayActions, bots: BotMoves, then: Sequence[ConcludingStep] = ()
) -> Reviewing:
    history, lease = play.reader.history, base.settings.work_lease_seconds
    return Reviewing(base.reviews, base.tables, history, base.work, bots.thinker, lease, then)


def jobs(
    base: Foundation,
    table_jobs: TableJobs,
    play: PlayActions,
    bots: BotMoves,
    after_review: Sequence[ConcludingStep],
) -> dict[WorkKind, Job]:
    hinting = Hinting(base.hints, bots.observer, bots.thinker)
    return {
        WorkKind.HINT: table_jobs.with_table(table_jobs.then_finish(hinting.run)),
        WorkKind.REVIEW: reviewing(base, play, bots, after_review).run,
    }
