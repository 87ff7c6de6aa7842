"""Positions written in a few words, and a way to play on from them."""

from dataclasses import dataclass

from engine.calabaza import state as calabaza
from engine.calabaza.cards import Card, CardKind, Direction, Pumpkin, pumpkin_card
from engine.dealer import Dealer, seed_from_text
from engine.game import AnyGame, Step
from engine.kumbha import state as kumbha
from engine.kumbha.board import PlacedPyramid, sort_board
from engine.kumbha.pieces import Color, Palette, Pyramid, Size, sort_pyramids
from engine.registry import GAMES
from tests.support.notations import refusal_of


@dataclass(frozen=True)
class Position:
    game: AnyGame
    step: Step

    @property
    def state(self):
        return self.step.state

    @property
    def to_act(self):
        return self.game.to_act(self.state)

    @property
    def result(self):
        return self.game.result(self.state)

    @property
    def moves(self):
        return [move.notation for move in self.game.legal_moves(self.state)]

    def play(self, *notations):
        step = self.step
        for notation in notations:
            step = self.game.apply(step.state, self.game.parse_move(notation), step.dealer)
        return Position(self.game, step)

    def refusal(self, notation):
        """The reason why the move is illegal, or None."""
        refusal = refusal_of(self.game, self.step, notation)
        return refusal and refusal.reason

    def view(self, viewer, reveal=False):
        return self.game.view(self.state, viewer, reveal=reveal)

    def events(self, event_type):
        """Those of the last move."""
        return [event for event in self.step.events if isinstance(event, event_type)]


def started(key, seats, seed="a", **options):
    game = GAMES[key]
    dealer = Dealer(seed_from_text(str(seed)))
    return Position(game, game.start(seats, game.options_type(**options), dealer))


def _position(key, state, seed):
    return Position(GAMES[key], Step(state, (), Dealer(seed_from_text(str(seed)))))


def pyramids(text):
    """As in "red-large blue-small"."""
    pairs = (word.split("-") for word in text.split())
    return tuple(Pyramid(Color(color), Size(size)) for color, size in pairs)


def board_of(text):
    """As in "red-large:0,0 red-medium:1,0"."""
    pairs = (word.split(":") for word in text.split())
    return sort_board(
        PlacedPyramid(*map(int, cell.split(",")), *pyramids(name)[0]) for name, cell in pairs
    )


def kumbha_at(board, *hands, bag="", goals="red yellow green blue black", turn=0, seed="a"):
    state = kumbha.State(
        Palette.RAINBOW,
        board_of(board),
        pyramids(bag),
        tuple(sort_pyramids(pyramids(hand)) for hand in hands),
        tuple(map(Color, goals.split())),
        (),
        turn,
    )
    return _position("kumbha", state, seed)


def cards(text):
    """As in "lemon jack monster-lemon> swapper<", where > is clockwise."""
    return tuple(map(_card, text.split()))


def _card(word):
    arrow = {">": Direction.CLOCKWISE, "<": Direction.COUNTERCLOCKWISE}.get(word[-1])
    kind, _, wants = word.rstrip("<>").partition("-")
    if kind in set(Pumpkin):
        return pumpkin_card(Pumpkin(kind))
    return Card(CardKind(kind), Pumpkin(wants) if wants else None, arrow)


def seat_of(text):
    """As in "onion: lemon jack [apple]": the shield, face-up cards, and what is in sacks."""
    shield, _, held = text.partition(":")
    face_up = cards(" ".join(word for word in held.split() if word[0] != "["))
    return calabaza.Seat(
        Pumpkin(shield),
        calabaza.sort_held(card.pumpkin for card in face_up if card.pumpkin),
        calabaza.sort_held(card.kind for card in face_up if not card.pumpkin),
        calabaza.sort_held(Pumpkin(word[1:-1]) for word in held.split() if word[0] == "["),
    )


def calabaza_at(deck, *seats, discards="", turn=0, turns_left=20, open_sacks=False):
    state = calabaza.State(
        open_sacks,
        tuple(map(seat_of, seats)),
        cards(deck),
        cards(discards),
        calabaza.Phase.TURN,
        turn,
        turns_left,
    )
    return _position("calabaza", state, "a")
