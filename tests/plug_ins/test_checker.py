"""`check-game` on games that are broken on purpose."""

import re

import pytest
from typer.testing import CliRunner

from engine.replay import replay
from service.cli import app
from sobremesa import BrokenRuleError, Calabaza, Kumbha, check_game, seed_from_text

NEXT_HAND = "state.hands[(state.turn + 1) % len(state.hands)]"
NOTATION = 'return f"play:{self.card}"'
FAULTS = {
    "a view that leaks": (
        "View(hand, trick, state.played, state.points, state.turn)",
        "View(hand, state.hands[-1], state.played, state.points, state.turn)",
        "A view shows nothing.*View.trick",
    ),
    "a spectator who sees a hand": (
        "None if viewer is None else state.hands[viewer]",
        "state.hands[viewer or 0]",
        "A spectator sees View.hand",
    ),
    "an event that leaks": (
        "self if viewer == self.seat else replace(self, cards=None)",
        "self",
        "Events show a viewer no more.*Dealt.cards",
    ),
    "a refusal that tells a secret": (
        '"not_in_hand"',
        f'"theirs" if move.card in {NEXT_HAND} else "not_in_hand"',
        "The refusal of play:.* depends on a secret",
    ),
    "a use of random": (
        "deck, dealer = dealer.shuffle(DECK)",
        "deck = __import__('random').sample(DECK, 40)",
        "All chance comes from the dealer.*`random` module",
    ),
    "chance from elsewhere": (
        "deck, dealer = dealer.shuffle(DECK)",
        "deck = __import__('random').SystemRandom().sample(DECK, 40)",
        "All chance comes from the dealer.*again",
    ),
    "a move that is accepted but not listed": (
        "if move.card not in state.hands[seat]:",
        "if False:",
        "accepted but not listed",
    ),
    "a list in a state": ("played, tuple(points), turn)", "played, points, turn)", "frozen.*list"),
    "an undeclared event": ("(Dealt, TrickWon)", "(Dealt,)", "TrickWon is not declared"),
    "a wrong annotation": ("hand: tuple[int, ...] | None", "hand: tuple[int, ...]", "annotations"),
    "a concealed move that its type cannot hold": (
        NOTATION,
        f"{NOTATION}\n    def concealed(self): return Play(None)",
        "also when concealed.*Play.card holds a NoneType",
    ),
    "a concealed move that keeps its secret in a field": (
        NOTATION,
        'return f"play:{self.card}" if self.card > 0 else "play"\n'
        "    def concealed(self): return Play(-self.card)",
        "its fields tell no more.*are both play",
    ),
    "a revealed view that its type cannot hold": (
        "View(hand, trick,",
        "View(hand, state.hands if reveal else trick,",
        "View.trick holds a tuple",
    ),
    "a number beyond 32 bits": ("(turn, min(trick))", "(turn, 2**40)", "TrickWon.points.*32-bit"),
    "a score beyond 32 bits": ("+= min(trick)", "+= 7_000_000_000", "32-bit"),
    "ranks that deny the winners": (
        "EndReason.BEST_AT_END, state.points)",
        "EndReason.BEST_AT_END, state.points, state.points)",
        "`ranks` puts others first",
    ),
    "scores that are not whole": (
        "        return state.points\n",
        "        return tuple(map(float, state.points))\n",
        "scores match their annotations",
    ),
    "a game that never ends": ("if card != move.card) for", "if card) for", "still going"),
    "no resample": ("def resample", "def unused", "has a `resample` method"),
    "a crash": ("+= min(trick)", "+= 1 // 0", r"ZeroDivisionError at .*rules.py:\d+"),
}


@pytest.mark.parametrize(("old", "new", "report"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named(package, old, new, report):
    package.edit(old, new)
    with pytest.raises(BrokenRuleError, match=re.compile(report, re.DOTALL)):
        check_game(package.rules())


def test_a_legal_move_that_depends_on_a_secret_comes_with_a_seed_and_moves_that_show_it(package):
    # Once a trick has been played, nobody may go above the next seat's highest card.
    package.edit(
        "Play(card) for card in state.hands[state.turn]", "Play(c) for c in _allowed(state)"
    )
    package.edit("not in state.hands[seat]:", "not in _allowed(state):")
    package.edit(
        "DECK = range(1, 41)",
        "DECK = range(1, 41)\n\ndef _allowed(state):\n    hand = state.hands[state.turn]\n"
        f"    low = [card for card in hand if card < max({NEXT_HAND}, default=0)]\n"
        "    return low if low and any(state.points) else hand",
    )
    done = CliRunner().invoke(app, ["check-game", package.key])

    assert done.exit_code == 1
    assert "A seat's legal moves, and the reasons for refusing others" in done.stderr
    seats, seed, moves = re.search(
        r"Seats: (.*)\n  Seed: (.*)\n  Moves: (.*)", done.stderr
    ).groups()
    game = package.rules()
    *_, shown = replay(game, int(seats), game.options_type(), seed_from_text(seed), moves.split())
    assert any(shown.state.points)
    assert f"Whether seat {shown.state.turn} may play" in done.stderr


def test_a_game_that_the_lowest_score_wins_is_told_to_give_ranks(package):
    package.edit("best_seats(state.points)", "best_seats([-each for each in state.points])")
    done = CliRunner().invoke(app, ["check-game", package.key])
    assert done.exit_code == 0
    assert done.stderr.count("give the Result `ranks`") == 1


def test_a_glimpse_may_show_what_no_view_holds(package):
    package.edit(*FAULTS["an event that leaks"][:2])
    package.edit('kind = "dealt"', 'kind = "dealt"\n    is_a_glimpse = True')
    assert check_game(package.rules(), seats=2, games=1) == 8


@pytest.mark.parametrize(("game", "seats"), [(Kumbha, 3), (Calabaza, 1), (Calabaza, 3)])
def test_the_built_in_games_pass(game, seats):
    assert check_game(game(), seats=seats, games=2) > 20
