"""What the small games here have in common."""

from sobremesa import Game, MalformedMoveError, normalise_notation


class SmallGame(Game):
    """A game whose moves can all be listed in `all_moves`, and whose state keeps its `points`."""

    rules_version = 1
    all_moves = ()
    event_types = ()

    def parse_move(self, notation):
        for move in self.all_moves:
            if move.notation == normalise_notation(notation):
                return move
        raise MalformedMoveError(self.all_moves[0].notation)

    def scores(self, state):
        return state.points


def changed(values, index, value):
    return (*values[:index], value, *values[index + 1 :])


def without(values, value):
    return tuple(each for each in values if each != value)
