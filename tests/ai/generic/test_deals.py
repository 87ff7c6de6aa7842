"""Sampled deals follow what the other seats' moves say of their secrets."""

from random import Random
from statistics import fmean

from ai.generic.deals import Deals
from ai.generic.guides import guide_for
from ai.observation import observe
from ai.strategy import Strategy
from engine.game import MovePlayed, NoOptions
from tests.kinds import partners

RULES = partners.Partners()


def plays_its_highest(seen):
    return [move.card - max(seen.view.hand) for move in seen.legal_moves]


def rates_only_what_it_holds(seen):
    return [seen.view.hand.index(move.card) for move in seen.legal_moves]


def leaders_highest_card(heuristic):
    """Gives its mean in the deals of the next seat, after a lead of the 6."""
    state = partners.State(((4, 5), (1, 2, 3), (7, 8, 9), (10, 11, 12)), (6,), (0,) * 4, 1)
    seen = observe(RULES, 4, NoOptions(), state, [MovePlayed(0, partners.Play(6))])
    guide = guide_for(Strategy(heuristic, rules=RULES), seen, ((0, 2), (1, 3)))
    deals = Deals(RULES, seen, guide, Random(1))
    dealt = [deals.next() for _ in range(200)]
    assert {each.hands[1] for each in dealt} == {(1, 2, 3)}
    return fmean(max(each.hands[0]) for each in dealt)


def test_a_seat_that_leads_its_highest_card_is_dealt_lower_ones():
    assert leaders_highest_card(plays_its_highest) < 8


def test_a_heuristic_that_cannot_rate_a_past_move_leaves_the_deals_even():
    assert 9.7 < leaders_highest_card(rates_only_what_it_holds) < 10.5
