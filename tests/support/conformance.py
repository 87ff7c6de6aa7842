"""What every game must do. A game's test class inherits the suite and fills in its three hooks."""

from collections import Counter

import msgspec
import pytest

from engine.dealer import Dealer, seed_from_text
from engine.errors import InvalidSetupError, MalformedMoveError
from engine.game import MovePlayed
from engine.replay import replay
from service.checking import conformance
from service.checking.runs import Run
from tests.support.notations import refusal_of
from tests.support.playthroughs import move_of, playthrough


def reloaded(value, value_type):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=value_type)


class Conformance:
    seeds = ("a", "b", "c")
    # Trying every move is slow, so it is done in about this many positions of a game.
    positions_to_exhaust = 40

    @pytest.fixture
    def setup(self):
        """A playthroughs.Setup; parametrise it over seat counts and options."""
        raise NotImplementedError

    def pieces(self, state) -> Counter:
        """Every piece or card, wherever it is."""
        raise NotImplementedError

    def notations(self, state):
        """Well-formed moves: all the legal ones and many others, found without the rules."""
        raise NotImplementedError

    @pytest.fixture
    def games(self, setup):
        return [playthrough(setup, seed) for seed in self.seeds]

    def hold(self, setup, games, rule):
        """Holds each game to one of the rules that `sobremesa check-game` applies."""
        for seed, steps in zip(self.seeds, games, strict=True):
            turns = [(move_of(step),) for step in steps[1:]]
            Run(setup.game, setup.seats, setup.options, seed, list(steps), turns).check(rule)

    def test_pieces_are_conserved(self, games):
        at_start = self.pieces(games[0][0].state)
        for steps in games:
            for step in steps:
                assert self.pieces(step.state) == at_start

    def test_every_listed_move_applies_and_no_other_does(self, setup, games):
        game, steps = setup.game, games[0]
        for step in steps[:: 1 + len(steps) // self.positions_to_exhaust]:
            accepted = {
                game.parse_move(notation).notation
                for notation in self.notations(step.state)
                if refusal_of(game, step, notation) is None
            }
            assert [move.notation for move in game.legal_moves(step.state)] == sorted(accepted)

    def test_notation_reads_back_whatever_its_case_and_spaces(self, setup, games):
        self.hold(setup, games, conformance.notation_reads_back)

    def test_a_concealed_move_holds_no_more_than_its_notation(self, setup, games):
        self.hold(setup, games, conformance.concealed_moves_hold_no_more)

    def test_one_seat_decides_until_the_game_ends_with_a_result(self, setup, games):
        self.hold(setup, games, conformance.seats_decide_until_the_end)

    def test_a_move_opens_its_events_and_the_rest_are_declared(self, setup, games):
        self.hold(setup, games, conformance.events_are_declared)

    def test_values_are_immutable(self, setup, games):
        self.hold(setup, games, conformance.values_are_immutable)

    def test_other_text_is_malformed(self, setup):
        for text in ("", "{0}", "\x00", "南瓜", "9" * 5000):
            with pytest.raises(MalformedMoveError):
                setup.game.parse_move(text)

    def test_what_is_stored_reloads_equal(self, setup, games):
        game = setup.game
        assert reloaded(setup.options, game.options_type) == setup.options
        for step in games[0]:
            # A plain tuple equals a named one, and a string an enum's member; their reprs differ.
            assert repr(reloaded(step.state, game.state_type)) == repr(step.state)
            assert reloaded(step.dealer, Dealer) == step.dealer
            for event in step.events:
                if not isinstance(event, MovePlayed):
                    assert repr(reloaded(event, type(event))) == repr(event)

    def test_seed_and_moves_replay_exactly(self, setup, games):
        for seed, steps in zip(self.seeds, games, strict=True):
            notations = [move_of(step).notation for step in steps[1:]]
            again = replay(setup.game, setup.seats, setup.options, seed_from_text(seed), notations)
            assert tuple(again) == steps

    def test_seat_counts_out_of_range_are_refused(self, setup):
        for seats in (setup.game.min_seats - 1, setup.game.max_seats + 1):
            with pytest.raises(InvalidSetupError) as refusal:
                setup.game.start(seats, setup.options, Dealer(bytes(32)))
            assert (refusal.value.reason, refusal.value.field) == ("seat_count", "seats")
