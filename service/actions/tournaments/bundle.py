"""The use cases of tournaments, together."""

from dataclasses import dataclass

from service.actions.tournaments.entering import Entering
from service.actions.tournaments.finding import Finding
from service.actions.tournaments.following import Following
from service.actions.tournaments.hosting import Hosting
from service.actions.tournaments.results import Scoring


@dataclass(frozen=True, kw_only=True)
class TournamentActions:
    hosting: Hosting
    entering: Entering
    finding: Finding
    following: Following
    scoring: Scoring
