"""The `sobremesa` command, hosting a third version of Stand or Swap, which has faults."""

from sobremesa import Catalogue, HostedGame, Strategy, main
from tests.third_game.rules import StandOrSwap
from tests.third_game.serve import SWAP

DEAL_THROWS, SWAP_THROWS = 2, 3


class Throwing(StandOrSwap):
    """The option `lowest` chooses the fault. It forgets its earlier rules too."""

    rules_version = 3

    def start(self, seats, options, dealer):
        step = super().start(seats, options, dealer)
        if options.lowest == DEAL_THROWS:
            raise KeyError(f"secret {step.state.numbers}")
        return step

    def apply(self, state, move, dealer):
        if min(state.numbers) == SWAP_THROWS and state.turn == 1 and move.swaps:
            raise ZeroDivisionError(f"secret {state.numbers}")
        return super().apply(state, move, dealer)

    def parse_move(self, notation):
        if notation == "boom":
            raise IndexError(notation)
        return super().parse_move(notation)


def always_swap(observation):
    return [move.swaps for move in observation.legal_moves]


if __name__ == "__main__":
    game = HostedGame(Throwing(), SWAP.api, Strategy(always_swap), words=SWAP.words)
    main(Catalogue([game]))
