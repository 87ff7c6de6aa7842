"""One playout: down the tree, on by the network, and back up with the result."""

from collections.abc import Callable

from ai.search.chance import mix
from ai.search.jit import Array, Record, compiled_for
from ai.search.model import GAME_OVER, Model, share_of
from ai.search.network import pick_by_odds
from ai.search.policy import NO_MOVE, Policy
from ai.search.tree import choose_branch, credit_path, find, grow, is_ripe, pass_through

# A search's worlds: what is known, a deal of the secrets, that deal disguised, and one in play.
KNOWN, DEALT, DISGUISED, PLAYED = range(4)
# A playout stops once this little of its result is still to be decided.
_NEGLIGIBLE = 0.1


def build_playout(game: str, model: Model, policy: Policy, has_critic: bool) -> Callable[..., None]:
    """Returns the compiled function that plays one move out, and credits the tree."""
    play, outlook = model.play, model.outlook
    weigh, estimate, habitual_move = policy.weigh, policy.estimate, policy.habitual_move

    @compiled_for(game)
    def play_out(
        worlds: Array,
        menu: Record,
        search: Record,
        network: Record,
        nodes: Array,
        branches: Array,
        move: int,
        seed: int,
    ) -> None:
        """Plays on in `worlds[PLAYED]`.

        It sets `search.results` to a blend of the estimates on the way and of how it ends.
        """
        own_seat, world = worlds[KNOWN].to_act, worlds[PLAYED]
        path, in_tree, undecided, plies, search.depth = search.seed, True, 1.0, 0, 0
        for seat in range(world.seats):
            search.results[seat] = 0
        while undecided:
            play(world, move)
            path, plies, seat = mix(path, move), plies + 1, world.to_act
            menu.chance = mix(seed, plies)
            if seat == GAME_OVER:
                break
            move = habitual_move(world, menu)
            if move != NO_MOVE:
                continue
            if in_tree:
                node = find(nodes, mix(outlook(world, path), seat), True)
                in_tree = pass_through(search, node, seat)
            if in_tree and is_ripe(nodes[node], search):
                move = choose_branch(nodes[node], branches, search)
                continue
            weigh(world, network, menu)
            move = menu.moves[pick_by_odds(menu)]
            if in_tree:
                grow(nodes[node], branches, search, menu)
                in_tree = menu.count == 1
            if menu.count > 1 and (has_critic or seat == own_seat):
                estimate(world, network, menu)
                part = undecided * search.value_weight
                part = undecided if undecided - part < _NEGLIGIBLE else part
                undecided -= part
                for seat in range(world.seats):
                    search.results[seat] += part * menu.shares[seat]
        for seat in range(world.seats):
            search.results[seat] += undecided * share_of(world, seat)
        search.simulated_moves += plies
        search.plies = plies
        credit_path(nodes, branches, search)

    return play_out
