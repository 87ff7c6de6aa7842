"""The use cases for the daily deal, together."""

from dataclasses import dataclass

from service.actions.daily.scoring import DailyScoring
from service.actions.daily.standings import DailyStandings
from service.actions.daily.starting import DailyStarting


@dataclass(frozen=True, kw_only=True)
class DailyActions:
    starting: DailyStarting
    scoring: DailyScoring
    standings: DailyStandings
