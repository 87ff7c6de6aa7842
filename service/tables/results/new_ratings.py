"""What a finished game does to its people's ratings.

A game counts as a duel between each two teams that have people, and a player's new rating is the
mean of what their duels give. Between equals, a better rank therefore never gains less. Rating the
whole table at once with this library does not keep that order where seats are tied.
"""

from collections.abc import Mapping
from statistics import fmean

from msgspec.structs import replace
from openskill.models import BradleyTerryFull

from service.model.players.player import Rating
from service.model.tables.outcome import Outcome
from service.model.tables.table import Table
from service.tables.results.rating_evidence import opponents_played

# If uncertainty could grow, a win over a far weaker player would lower the cautious estimate.
_MODEL = BradleyTerryFull(limit_sigma=True)


def new_rating(table: Table, outcome: Outcome, seat: int, before: Mapping[int, Rating]) -> Rating:
    """Return a person's rating after the game. `before` has each person's, by seat."""
    old, own, played = before[seat], table.team_of(seat), opponents_played(table, seat)
    duels = []
    for team in table.teams:
        if team != own and (rivals := [each for each in team if each in before]):
            ranks = outcome.ranks[seat], outcome.ranks[rivals[0]]
            partners = [before[each] for each in own if each in before and each != seat]
            size = max(len(own), len(team))
            after = _duel([old, *partners], [before[each] for each in rivals], size, ranks)
            # Giving up later than another is no win, and neither is a game that was not played.
            is_earned = not table.seats[seat].forfeited_at and any(r in played for r in rivals)
            may_gain = is_earned and ranks[0] <= ranks[1]
            duels.append(after if may_gain or after.exact_points < old.exact_points else old)
    return replace(
        old,
        mu=fmean(each.mu for each in duels),
        sigma=fmean(each.sigma for each in duels),
        games=old.games + 1,
        wins=old.wins + (seat in outcome.winners),
    )


def _duel(team: list[Rating], rivals: list[Rating], size: int, ranks: tuple[int, int]) -> Rating:
    """Return the rating of the team's first player after a game between just these two teams."""
    sides = [
        [_MODEL.rating(each.mu, each.sigma) for each in _filled(side, size)]
        for side in (team, rivals)
    ]
    (skill, *_), _ = _MODEL.rate(sides, ranks=[*map(float, ranks)])
    return Rating(skill.mu, skill.sigma)


def _filled(team: list[Rating], size: int) -> list[Rating]:
    """Return a team with its mean player in the places of bots, since the model adds skills up."""
    mean = Rating(fmean(each.mu for each in team), fmean(each.sigma for each in team))
    return team + [mean] * (size - len(team))
