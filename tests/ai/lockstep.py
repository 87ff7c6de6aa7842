"""Plays a forward model and the engine side by side."""

from collections import Counter
from dataclasses import dataclass
from itertools import count

from ai.observation import observe
from ai.search.model import GAME_OVER
from engine.dealer import Dealer, seed_from_text
from tests.ai.harness import SampledWorld, bits

_MOVES_PER_COMPARISON = 5


@dataclass
class CopyingDealer:
    """Gives the engine the order that the model's own shuffle came to."""

    order_in_model: object

    def shuffle(self, items):
        items = tuple(items)
        order = self.order_in_model(items)
        assert Counter(order) == Counter(items)
        return order, self


def play_in_lockstep(setup, seed, mirror):
    """Returns the result. `mirror` is a module that translates between the two."""
    game = setup.game
    step = game.start(setup.seats, setup.options, Dealer(seed_from_text(str(seed))))
    state = step.state
    world = SampledWorld(observe(game, setup.seats, setup.options, state, step.events), seed)
    mirror.copy_secrets(state, world.record)
    dealer = CopyingDealer(lambda items: mirror.shuffled(world.record, items))
    for number in count(seed):
        if game.result(state):
            break
        assert world.record["to_act"] == game.to_act(state)
        # Comparing everything is slow, and a difference does not go away.
        if number % _MOVES_PER_COMPARISON == 0:
            assert mirror.of_world(world.record) == mirror.of_state(state)
        legal = {world.encode(move): move for move in game.legal_moves(state)}
        assert sorted(world.legal_moves()) == sorted(legal)
        # Shortlisted moves reach the endings that uniform play seldom does.
        move, shortlist = world.random_move(), world.shortlist() if seed % 2 else []
        assert legal.keys() >= {move, *shortlist}
        if shortlist:
            move = shortlist[world.menu["chance"] % len(shortlist)]
        world.play(move)
        state = game.apply(state, legal[move], dealer).state
    assert world.record["to_act"] == GAME_OVER
    assert tuple(bits(world.record["winners"])) == game.result(state).winners
    return game.result(state)
