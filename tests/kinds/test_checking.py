"""`check-game` on each kind of game, sound and broken on purpose."""

import re
from dataclasses import dataclass, replace

import pytest

from sobremesa import (
    BrokenRuleError,
    Event,
    InvalidSetupError,
    MovePlayed,
    Step,
    Turn,
    Window,
    check_game,
)
from tests.kinds import raids
from tests.kinds.bids import Bids
from tests.kinds.examples import EXAMPLES
from tests.kinds.harvest import Harvest, Keep
from tests.kinds.partners import Partners
from tests.kinds.raids import Raids
from tests.kinds.serve import ALL_RULES
from tests.kinds.straws import Straws


@pytest.mark.parametrize("key", ALL_RULES)
def test_each_kind_passes(key):
    assert check_game(ALL_RULES[key], games=1)


def test_brisca_in_pairs_passes_with_its_exchange():
    brisca = EXAMPLES["brisca"]
    # A game without an exchange has 40 moves.
    assert check_game(brisca, options=brisca.options_type(exchange=True), seats=4, games=4) > 160


def test_numbers_of_seats_that_the_rules_refuse_are_passed_over():
    class TwoOrFour(Bids):
        def check_setup(self, seats, options):
            super().check_setup(seats, options)
            if seats == 3:
                raise InvalidSetupError("odd", "it takes two or four", field="seats")

    assert check_game(TwoOrFour(), games=1) == 5 * (2 + 4)


class AsksOnlyHolders(Raids):
    def at_once(self, state):
        turn = super().at_once(state)
        holders = turn and tuple(seat for seat in turn.seats if state.shields[seat])
        return replace(turn, seats=holders) if holders else turn


class WaitsLongerForHolders(Raids):
    def at_once(self, state):
        turn = super().at_once(state)
        return turn and replace(turn, window=Window(1 + sum(state.shields), raids.PASS))


class AsksAHolderInTurn(Raids):
    """The next seat that holds a shield moves next, and the view says so."""

    def apply(self, state, move, dealer):
        step = super().apply(state, move, dealer)
        after = step.state._replace(raid=None)
        able = [seat for seat, left in enumerate(after.raids) if left]
        turn = max(able, key=lambda seat: bool(state.shields[seat]), default=0)
        return replace(step, state=after._replace(turn=turn))


@dataclass(frozen=True)
class Scored(Event):
    kind = "scored"


class SkipsAnEmptyHand(Raids):
    """With two seats, the window opens only for a holder. The view and `resample` agree on it."""

    max_seats = 2
    event_types = (*Raids.event_types, Scored)

    def apply(self, state, move, dealer):
        step = super().apply(state, move, dealer)
        if state.shields[1 - state.turn]:
            return step
        scored = self.apply_at_once(step.state, {}, dealer)
        return replace(scored, events=step.events + scored.events)

    def apply_at_once(self, state, moves, dealer):
        step = super().apply_at_once(state, moves, dealer)
        return replace(step, events=step.events or (Scored(state.turn),))


class SkipsAnEmptyHandInTurn(SkipsAnEmptyHand):
    """The other seat is `to_act` either way: to answer, or else to make a raid of its own."""

    def at_once(self, state):
        return None

    def to_act(self, state):
        return 1 - state.turn if state.raid else super().to_act(state)

    def legal_moves(self, state):
        if state.raid:
            return self.legal_moves_at_once(state, 1 - state.turn)
        return super().legal_moves(state)

    def apply(self, state, move, dealer):
        if not (state.raid and move in self.legal_moves(state)):
            return super().apply(state, move, dealer)
        seat = 1 - state.turn
        step = self.apply_at_once(state, {seat: move}, dealer)
        return replace(step, events=(MovePlayed(seat, move), *step.events))


class OffersByAnothersSecret(Raids):
    def legal_moves_at_once(self, state, seat):
        is_stronger = state.shields[seat] > state.shields[state.turn]
        return (raids.PASS, raids.BLOCK) if is_stronger else (raids.PASS,)


class DefaultsToABlock(Raids):
    def at_once(self, state):
        turn = super().at_once(state)
        return turn and replace(turn, window=Window(1, raids.BLOCK))


class ShowsTheNextPrize(Bids):
    def view(self, state, viewer, *, reveal=False):
        return super().view(state, viewer)._replace(prizes_to_come=state.prizes[1:])


class AsksASeatTwice(Bids):
    def at_once(self, state):
        return (state.prizes and Turn((*range(len(state.hands)), 0))) or None

    def apply_at_once(self, state, moves, dealer):
        return Step(state._replace(prizes=state.prizes[1:]), (), dealer)


class Miscounts(Harvest):
    def next_parts(self, state, seat, chosen):
        return super().next_parts(state, seat, chosen) if chosen else {"keep": 100}


class DrawsAnIllegalMove(Harvest):
    def random_legal_move(self, state, seat, dealer):
        return Keep(("z",))


class ForgetsASeat(Partners):
    def seat_teams(self, seats, options):
        return (0, 2), (1,)


class OutTooSoon(Straws):
    def seats_out(self, state):
        return (0,)


class KeepsAnEndingQuiet(Straws):
    endings = ()


FAULTS = {
    KeepsAnEndingQuiet: "`endings` do not list 'last_one_in'",
    AsksOnlyHolders: "Who is asked.*by a secret. Ask every seat",
    WaitsLongerForHolders: "Who is asked, for how long.*seconds=",
    AsksAHolderInTurn: "Who is asked.*a secret that no event tells",
    SkipsAnEmptyHand: "asked only when it can react.*as if the answer were pass",
    SkipsAnEmptyHandInTurn: "asked only when it can react.*as if the answer were pass",
    OffersByAnothersSecret: "may play block depends on a secret",
    DefaultsToABlock: "may not play block",
    ShowsTheNextPrize: "View.prizes_to_come",
    AsksASeatTwice: "names each seat once",
    Miscounts: "keep is said to have 100, but has 65536",
    DrawsAnIllegalMove: "keep:z was drawn at random",
    ForgetsASeat: "exactly one team",
    OutTooSoon: "Seat 0 was out",
}


@pytest.mark.parametrize("game", FAULTS)
def test_a_fault_is_named(game):
    with pytest.raises(BrokenRuleError, match=re.compile(FAULTS[game], re.DOTALL)):
        check_game(game())
