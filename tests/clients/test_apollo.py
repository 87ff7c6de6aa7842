from tests.support.node_scripts import run_script


def test_apollo_client_normalises_replies_and_updates_into_the_same_objects(node, guest):
    [keys] = run_script("apollo", node.graphql_url, guest().token)
    normalised = sorted(key.partition(":")[0] for key in keys if ":" in key)
    assert normalised == ["GameTable", "Player", "Seat", "Seat"]
