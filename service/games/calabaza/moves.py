"""A type for each kind of Calabaza move."""

from engine.calabaza import moves
from service.api.games.family import Family
from service.api.games.game_api import GameMove
from service.games.calabaza.cards import DERIVER

MOVES = Family(GameMove)

DERIVER.member(MOVES, moves.Draw)
DERIVER.member(MOVES, moves.PlayCat, "Cat")
DERIVER.member(MOVES, moves.Look)
DERIVER.member(MOVES, moves.Hide)
DERIVER.member(MOVES, moves.Cover)
DERIVER.member(MOVES, moves.Keep)
DERIVER.member(MOVES, moves.Pick)
DERIVER.member(MOVES, moves.DiscardSack)
DERIVER.member(MOVES, moves.UseJack, "Jack")
DERIVER.member(MOVES, moves.Spray)
DERIVER.member(MOVES, moves.Surrender)
