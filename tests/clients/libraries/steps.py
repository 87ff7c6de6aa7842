"""Steps that many scenarios take."""

import pytest

from tests.clients.libraries.harness import RefusedError
from tests.support.client import PATIENCE_SECONDS, play, seat_all


class Game:
    """A table that the app follows, at which it is the turn of the app's player."""

    def __init__(self, app, me, other, **given):
        self.app, self.me, self.other = app, me, other
        self.id = seat_all([me, other], seed="scenario", **given)
        if not me.table(self.id)["isMyTurn"]:
            self.play_elsewhere(1)
        app.do("follow", tableId=self.id)
        app.until(connection="live")

    def play_elsewhere(self, moves):
        play([self.me, self.other], self.id, moves=moves)

    def start_move(self):
        move = self.app.do("state")["table"]["legalMoves"][0]["notation"]
        return self.app.start("play", move=move)

    @property
    def move_count(self):
        return self.other.table(self.id)["moveCount"]

    def expect_caught_up(self, loads=1):
        """The app was given each event once and in order, and its table never went back."""
        log = [event["text"] for event in self.me.events(self.id)]
        state = self.app.until(seen=log, connection="live", pending=None)
        assert state["table"]["version"] == len(log)
        assert state["versions"] == sorted(state["versions"])
        assert state["loads"] == loads


def revoke(player):
    player.query("mutation { signOut { done } }")


def refusal_of(answer):
    with pytest.raises(RefusedError) as refused:
        answer.result(PATIENCE_SECONDS)
    return refused.value
