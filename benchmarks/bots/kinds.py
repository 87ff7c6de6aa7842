"""Rules of thumb for two of the tests' games, and the `sobremesa` command that hosts them.

python -m benchmarks.bots.kinds train lanterns --minutes 1 --seats 2
python -m benchmarks.bots.kinds arena lanterns benchmarks.bots.kinds:Careful --seats 2
python -m benchmarks.bots.kinds arena bids hard benchmarks.bots.kinds:Matching
"""

from sobremesa import Catalogue, HostedGame, Move, Observation, main
from tests.kinds.bids import Bid, Bids
from tests.kinds.lanterns import Discard, Lanterns, Play, Tell


class Matching:
    """Bids the card that is nearest to the prize."""

    def choose_move(self, observation: Observation) -> Move:
        hand, prize = observation.view.hands[observation.seat], observation.view.prize
        return Bid(min(hand, key=lambda card: abs(card - prize)))


class Careful:
    """Plays a card that it knows to fit, or tells one that fits, or discards what is safest."""

    def choose_move(self, observation: Observation) -> Move:
        view = observation.view

        def rate(move: Play | Discard | Tell) -> float:
            card = view.hands[move.to_seat if isinstance(move, Tell) else observation.seat][
                move.place
            ]
            early_by = card.number - view.rows[card.row] - 1 if card else None
            if isinstance(move, Discard):
                return 1 if early_by is None else 3 if early_by < 0 else -card.number
            if isinstance(move, Play):
                return 5 if early_by == 0 else -9
            return 4 if early_by == 0 else 2 if card.number == 3 else 0

        return max(observation.legal_moves, key=rate)


if __name__ == "__main__":
    main(Catalogue([HostedGame(Bids()), HostedGame(Lanterns())]))
