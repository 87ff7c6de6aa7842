"""Each transport's usual client follows a game."""

import pytest

from tests.support.client import play, seat_all
from tests.support.node_scripts import script
from tests.support.processes import Node

RECONNECTING = ["graphql-sse", "graphql-ws", "subscriptions-transport-ws"]


@pytest.mark.parametrize("client", [*RECONNECTING, "apollo-multipart", "apollo-persisted"])
def test_a_client_gets_every_event_of_a_game_as_it_is_played(node, guest, spectator, client):
    players = [guest("Añil 🎃"), guest("पानी")]
    table_id = seat_all(players, seed="follow")
    with script("follow", client, node.graphql_url, table_id) as events:
        seen = [next(events)]
        play(players, table_id)
        seen += events
    assert seen == spectator.events(table_id, "version text")


@pytest.mark.parametrize("client", RECONNECTING)
def test_a_client_resumes_by_itself_after_its_node_shuts_down(
    shared_redis, guest, spectator, client
):
    players = [guest(), guest("Bo")]
    table_id = seat_all(players, seed="resume")
    with (
        Node(shared_redis.url, bots=False) as watched,
        script("follow", client, watched.graphql_url, table_id) as events,
    ):
        seen = [next(events)]
        assert watched.stop() == 0
        play(players, table_id, moves=3)
        watched.start()
        play(players, table_id)
        seen += events
    assert seen == spectator.events(table_id, "version text")
