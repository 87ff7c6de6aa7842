"""A seat's legal moves, whether the rules list them or offer them a part at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from engine.dealer import Dealer
from engine.errors import IllegalMoveError
from engine.game import AnyGame, Move

# The beginning of a notation, split at its colons.
Parts = tuple[str, ...]

_FRACTION_BITS = 53


class Branch(NamedTuple):
    """The legal moves that begin with the same parts."""

    parts: Parts
    size: int
    first: Move


class LegalMoves(ABC):
    """What one seat of a turn may play, in the author's order.

    A prefix is whole parts: `a:b` matches `a:b` and `a:b:c`, but not `a:bc`.
    """

    @abstractmethod
    def __contains__(self, move: Move) -> bool: ...

    @abstractmethod
    def count(self, prefix: Parts = ()) -> int:
        """Return how many moves begin with the prefix."""

    @abstractmethod
    def page(self, start: int, stop: int, prefix: Parts = ()) -> tuple[Move, ...]:
        """Return a slice of the moves that begin with the prefix."""

    @abstractmethod
    def branches(self, prefix: Parts = ()) -> list[Branch]:
        """Group the moves under a prefix by their next part. One that ends there stands alone."""

    @abstractmethod
    def random(self, dealer: Dealer) -> Move:
        """Return one of the moves, by chance."""

    @abstractmethod
    def at_most(self, limit: int) -> tuple[Move, ...]:
        """Return all of a list that the rules gave, and otherwise the first `limit` moves."""

    def require(self, move: Move) -> None:
        """Raise IllegalMoveError unless the move is one of these."""
        if move not in self:
            raise IllegalMoveError("not_a_choice", "that is not one of your choices now")


def legal_moves_for(game: AnyGame, state: Any, seat: int) -> LegalMoves:
    """Return the legal moves of a seat that is in the state's turn."""
    if (first_parts := game.next_parts(state, seat, ())) is not None:
        return SteppedMoves(game, state, seat, first_parts)
    if game.at_once(state):
        return ListedMoves(game.legal_moves_at_once(state, seat))
    return ListedMoves(game.legal_moves(state))


class ListedMoves(LegalMoves):
    """Moves that the rules gave all together."""

    def __init__(self, moves: tuple[Move, ...]) -> None:
        self.moves = moves
        self._found: dict[Parts, tuple[Move, ...]] = {(): moves}

    def __contains__(self, move: Move) -> bool:
        return move in self.moves

    def count(self, prefix: Parts = ()) -> int:
        return len(self._under(prefix))

    def page(self, start: int, stop: int, prefix: Parts = ()) -> tuple[Move, ...]:
        return self._under(prefix)[start:stop]

    def branches(self, prefix: Parts = ()) -> list[Branch]:
        groups: dict[Parts, list[Move]] = {}
        for move in self._under(prefix):
            groups.setdefault(parts_of(move)[: len(prefix) + 1], []).append(move)
        return [Branch(parts, len(moves), moves[0]) for parts, moves in groups.items()]

    def random(self, dealer: Dealer) -> Move:
        return self.moves[dealer.below(len(self.moves))[0]]

    def at_most(self, limit: int) -> tuple[Move, ...]:
        return self.moves

    def _under(self, prefix: Parts) -> tuple[Move, ...]:
        if prefix not in self._found:
            matching = (move for move in self.moves if parts_of(move)[: len(prefix)] == prefix)
            self._found[prefix] = tuple(matching)
        return self._found[prefix]


class SteppedMoves(LegalMoves):
    """Moves that are found by asking `Game.next_parts`, only as far as they are needed."""

    def __init__(self, game: AnyGame, state: Any, seat: int, first: Mapping[str, int]) -> None:
        self._game = game
        self._state = state
        self._seat = seat
        self._asked: dict[Parts, Mapping[str, int]] = {(): first}

    def __contains__(self, move: Move) -> bool:
        return "" in self._after_any(parts_of(move))

    def count(self, prefix: Parts = ()) -> int:
        return sum(self._after_any(prefix).values())

    def page(self, start: int, stop: int, prefix: Parts = ()) -> tuple[Move, ...]:
        if not self._after_any(prefix):
            return ()
        return tuple(map(self._move, islice(self._walk(prefix, start), max(0, stop - start))))

    def branches(self, prefix: Parts = ()) -> list[Branch]:
        return [
            Branch((*prefix, part), size, self._move(next(self._walk((*prefix, part), 0))))
            if part
            else Branch(prefix, 1, self._move(prefix))
            for part, size in self._after_any(prefix).items()
        ]

    def random(self, dealer: Dealer) -> Move:
        move: Move | None = self._game.random_legal_move(self._state, self._seat, dealer)
        if move is not None:
            return move
        # There may be more moves than a dealer can count to.
        place, bits = 0, 0
        while bits < self.count().bit_length() + _FRACTION_BITS // 2:
            fraction, dealer = dealer.below(1 << _FRACTION_BITS)
            place, bits = place << _FRACTION_BITS | fraction, bits + _FRACTION_BITS
        return self._move(next(self._walk((), place % self.count())))

    def at_most(self, limit: int) -> tuple[Move, ...]:
        return self.page(0, limit)

    def _after(self, chosen: Parts) -> Mapping[str, int]:
        """Return what may follow parts that the rules have offered. The end is the empty part."""
        if chosen not in self._asked:
            self._asked[chosen] = self._game.next_parts(self._state, self._seat, chosen) or {"": 1}
        return self._asked[chosen]

    def _after_any(self, prefix: Parts) -> Mapping[str, int]:
        """Return what may follow any text. The rules are asked only about what they offer."""
        for depth, part in enumerate(prefix):
            if not part or part not in self._after(prefix[:depth]):
                return {}
        return self._after(prefix)

    def _walk(self, chosen: Parts, skip: int) -> Iterator[Parts]:
        """Yield the moves that begin with the chosen parts, but for the first `skip`."""
        for part, size in self._after(chosen).items():
            if skip >= size:
                skip -= size
                continue
            yield from self._walk((*chosen, part), skip) if part else (chosen,)
            skip = 0

    def _move(self, parts: Parts) -> Move:
        move: Move = self._game.parse_move(":".join(parts))
        return move


def parts_of(move: Move) -> Parts:
    return tuple(move.notation.split(":"))
