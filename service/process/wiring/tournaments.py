"""Builds the use cases and the job for tournaments."""

from service.actions.seating.bundle import SeatingActions
from service.actions.tournaments.bundle import TournamentActions
from service.actions.tournaments.directing import Director
from service.actions.tournaments.entering import Entering
from service.actions.tournaments.finding import Finding
from service.actions.tournaments.following import Following
from service.actions.tournaments.hosting import Hosting
from service.actions.tournaments.results import Scoring
from service.actions.tournaments.seating import RoundSeating
from service.model.work import WorkKind
from service.process.wiring.foundation import Foundation
from service.runtime.tournament_feeds import TournamentFeeds
from service.worker.jobs import Job


def actions(base: Foundation, seating: SeatingActions) -> TournamentActions:
    data, players, rates = base.tournament_data, base.players, base.rates
    boards, lists, clock, settings = data.boards, data.lists, base.clock, base.settings
    finding = Finding(
        boards.store, lists, base.invite_codes, players, base.catalogue, rates, clock, settings
    )
    entering = Entering(finding, boards, lists, data, base.blocks, rates, settings)
    scoring = Scoring(boards)
    rounds = RoundSeating(seating.opening, base.tables, base.memberships, lists, scoring)
    director = Director(boards, rounds, lists, base.work, clock, settings)
    feeds = TournamentFeeds(boards, base.channels, settings.heartbeat_seconds)
    return TournamentActions(
        hosting=Hosting(seating.opening, finding, entering, director, boards, base.names),
        entering=entering,
        finding=finding,
        following=Following(boards, feeds, players, base.tables, base.subscribers, settings),
        scoring=scoring,
    )


def jobs(tournaments: TournamentActions) -> dict[WorkKind, Job]:
    return {WorkKind.DIRECT: tournaments.hosting.director.run}
