from tests.support.node_scripts import run_script


def test_graphql_https_server_audit_passes_in_full(node):
    results = run_script("audit", node.graphql_url)
    assert [result for result in results if result["status"] != "ok"] == []
    assert len(results) == 61
