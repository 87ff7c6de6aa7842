"""The generic search, on games that give it only their rules."""

from dataclasses import dataclass, replace

import pytest

from ai.bots import advise, choose_move, think
from ai.budget import Budget
from ai.levels import Level
from ai.observation import observe, observe_opening
from ai.strategy import Strategy, strategy_for
from engine.dealer import Dealer, seed_from_text
from engine.game import EndReason, Game, Knowledge, Move, MovePlayed, NoOptions, Result, Step
from tests.support.playthroughs import SETUPS, playthrough, setup_named
from tests.support.twins import known_to


@dataclass(frozen=True)
class Pile:
    stones: int
    turn: int
    seats: int


@dataclass(frozen=True)
class Take(Move):
    count: int

    @property
    def notation(self):
        return f"take:{self.count}"


class Nim(Game):
    """Whoever takes the last stone wins. Nothing is secret, so it has no `resample`."""

    key, name, rules_version, min_seats, max_seats = "nim", "Nim", 1, 2, 8
    options_type, state_type, view_type = NoOptions, Pile, Pile
    move_types, event_types = (Take,), ()

    def start(self, seats, options, dealer):
        return Step(Pile(10, 0, seats), (), dealer)

    def to_act(self, state):
        return state.turn if state.stones else None

    def legal_moves(self, state):
        return tuple(Take(count) for count in range(1, min(3, state.stones) + 1))

    def parse_move(self, notation):
        return Take(int(notation[-1]))

    def apply(self, state, move, dealer):
        stones = state.stones - move.count
        after = Pile(stones, (state.turn + bool(stones)) % state.seats, state.seats)
        return Step(after, (MovePlayed(state.turn, move),), dealer)

    def view(self, state, viewer, *, reveal=False):
        return state

    def scores(self, state):
        return tuple(int(not state.stones and seat == state.turn) for seat in range(state.seats))

    def result(self, state):
        if state.stones:
            return None
        return Result((state.turn,), EndReason.GOAL_REACHED, self.scores(state))


NIM = strategy_for(Nim())


def facing(stones, seats=2):
    return observe(Nim(), seats, NoOptions(), Pile(stones, 0, seats), ())


@pytest.mark.parametrize("stones", [5, 6, 7, 9, 10, 11])
def test_it_finds_the_winning_move_of_a_game_with_no_secrets(stones):
    move = choose_move(facing(stones), Level.HARD, iterations=3000, seed=1, strategy=NIM)
    assert move == Take(stones % 4)


def test_more_than_five_seats_get_advice_with_chances():
    best, *others = advise(facing(3, seats=8), count=3, iterations=90, seed=1, strategy=NIM)
    assert (best.move, best.win_chance) == (Take(3), 1)
    assert [each.win_chance for each in others] == [0, 0]


def test_with_no_heuristic_the_lower_levels_search_a_little():
    playouts = [
        think(facing(10), level, Budget(0, 300), 2, strategy=NIM).playouts for level in Level
    ]
    assert playouts[0] == 0 < playouts[1] < playouts[2] < playouts[3]


def test_a_heuristic_plays_medium_and_stands_until_the_search_shows_better():
    observation = observe_opening(setup_named("kumbha-2-usual").game, 2, "wide")
    moves = observation.legal_moves
    given = Strategy(lambda seen: range(len(seen.legal_moves)))
    strategy = strategy_for(setup_named("kumbha-2-usual").game, given)

    assert choose_move(observation, Level.MEDIUM, strategy=strategy) == moves[-1]
    ranking = think(observation, Level.HARD, Budget(0, 1), 1, strategy=strategy).ranking
    assert ranking[0].move == moves[-1]


def test_the_search_overrules_a_heuristic_that_throws_the_game_away():
    timid = strategy_for(Nim(), Strategy(lambda seen: [-move.count for move in seen.legal_moves]))
    assert choose_move(facing(11), Level.MEDIUM, strategy=timid) == Take(1)
    assert choose_move(facing(11), Level.HARD, iterations=600, seed=1, strategy=timid) == Take(3)


@pytest.mark.parametrize("stones", [2, 3, 5, 6, 7])
def test_a_near_win_is_proven_with_no_time_at_all(stones):
    for seed in range(5):
        best = advise(facing(stones), count=1, iterations=1, seed=seed, strategy=NIM)[0]
        assert (best.move, best.win_chance, best.uncertainty) == (Take(stones % 4), 1, 0)


def test_evaluate_ends_playouts_that_would_run_long():
    asked = []

    def evaluate(seen):
        asked.append(seen.view.stones)
        return 0.9 if seen.view.stones % 4 else 0.1

    strategy = strategy_for(Nim(), Strategy(evaluate=evaluate))
    move = choose_move(facing(502), Level.HARD, iterations=60, seed=1, strategy=strategy)
    assert move == Take(2)
    assert min(asked) > 450


def test_an_estimate_outside_0_to_1_is_refused_by_name():
    strategy = strategy_for(Nim(), Strategy(evaluate=lambda seen: 7))
    with pytest.raises(ValueError, match="evaluate must return a number from 0 to 1"):
        choose_move(facing(30), Level.HARD, iterations=9, strategy=strategy)


def test_games_that_look_the_same_get_the_same_advice():
    setup = setup_named("kumbha-2-usual")
    game, strategy = setup.game, strategy_for(setup.game)
    steps = playthrough(setup, "a")[:-4]
    events = [event for step in steps for event in step.events]
    seen = observe(game, 2, setup.options, steps[-1].state, events)
    known = Knowledge(seen.seat, 2, setup.options, seen.view, seen.events)
    twin = game.resample(known, Dealer(seed_from_text("twin")))
    assert twin != steps[-1].state

    others = replace(observe(game, 2, setup.options, twin, ()), events=seen.events)
    advice = [advise(o, count=2, iterations=1, seed=3, strategy=strategy) for o in (seen, others)]
    assert advice[0] == advice[1]


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_built_in_games_resample_to_what_the_seat_knows(setup):
    game, events = setup.game, []
    for number, step in enumerate(playthrough(setup, "a")[:-1][:150]):
        events += step.events
        for seat in range(setup.seats):
            seen = tuple(event.seen_by(seat) for event in events)
            known = Knowledge(seat, setup.seats, setup.options, game.view(step.state, seat), seen)
            twin = game.resample(known, Dealer(seed_from_text(str(number))))
            assert known_to(game, twin, seat) == known_to(game, step.state, seat)
