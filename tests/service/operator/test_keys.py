import hashlib
import re

import pytest
from fastapi.routing import iter_route_contexts

from service import i18n
from service.http.sharing import ChargeClients
from service.model.operator.keys import OperatorKeys
from service.model.settings import load_settings
from service.model.startup import StartupError
from service.pacing import current_share
from service.process.wiring.operator import operator_actions
from service.rest.app import rest_app
from service.rest.operator.access import RequireOperatorKey
from tests.support.operators import KEY, SECOND_KEY, Operator, operator_document
from tests.support.processes import printed_by
from tests.support.rest import Rest


def documented_routes():
    paths = operator_document().raw_schema["paths"]
    return {(m.upper(), path) for path in paths for m in paths[path] if "/operator" in path}


def test_the_document_has_every_operator_route_and_asks_for_the_key(service, node, http):
    app = rest_app(service.actions, service.settings, operator_actions(service))
    routes = [route for route in iter_route_contexts(app.routes) if "/operator" in route.path]
    served = http.get(f"{node.url}/openapi.json").json()

    assert {(m, route.path) for route in routes for m in route.methods} == documented_routes()
    assert len(documented_routes()) > 20
    assert served == operator_document().raw_schema
    operator_document().validate()
    for method, path in documented_routes():
        assert served["paths"][path][method.lower()]["security"] == [{"operatorKey": []}]
    assert "/v1/operator/tokens" in printed_by("schema", "--operator")


def test_every_route_refuses_no_key_a_wrong_key_and_a_players_token(operator, node, http):
    ana, bo = operator.user(), operator.user()
    table = operator.pair([ana, bo])
    values = {"playerId": ana.id, "tableId": table["id"], "game": "KUMBHA", "reportId": "r_1"}
    values |= {"number": 1, "tournamentId": "none"}
    logged = operator.get("/audit")
    tokens = (
        None,
        "wrong" * 8,
        KEY[:-1],
        KEY + "x",
        KEY.upper(),
        f"{KEY}, {SECOND_KEY}",
        ana.token,
    )

    for method, template in documented_routes():
        path = template.format_map(values).removeprefix("/v1/operator")
        for token in tokens:
            # The key is checked before the body is read.
            reply = Operator(node, http, token).request(method, path, content="{")
            assert (reply.status_code, reply.json()["code"]) == (401, "UNAUTHENTICATED"), path
            assert ("invalid_token" in reply.headers["www-authenticate"]) == (token is not None)

    assert operator.get("/audit") == logged
    assert ana.table(table["id"])["version"] == table["version"]


def test_a_server_with_no_key_has_neither_the_routes_nor_their_document(other_node, http):
    for method, template in documented_routes():
        url = other_node.url + re.sub("{.*?}", "x", template)
        for headers in ({}, {"Authorization": f"Bearer {KEY}"}):
            assert http.request(method, url, headers=headers).status_code == 404
    served = http.get(f"{other_node.url}/openapi.json")
    assert not re.search("/operator|operatorKey|Operator[A-Z]|Audit|PairPlayers", served.text)


def test_two_keys_work_side_by_side_and_the_log_tells_them_apart(operator, node, http):
    ana = operator.user(external_id="rotating")
    assert Operator(node, http, SECOND_KEY).user(external_id="rotating").id == ana.id

    key_ids = [entry["keyId"] for entry in operator.get("/audit", playerId=ana.id)["entries"]]
    assert key_ids == [hashlib.sha256(key.encode()).hexdigest()[:8] for key in (SECOND_KEY, KEY)]
    assert KEY not in node.logs


async def test_a_backends_requests_are_not_slowed_as_one_client():
    shares = []

    async def route(*_):
        shares.append(current_share())

    app = ChargeClients(RequireOperatorKey(route, OperatorKeys(KEY)))
    headers = [(b"authorization", f"Bearer {KEY}".encode())]
    for _ in range(2):
        await app({"type": "http", "path": "/v1/operator/archive", "headers": headers}, None, None)
    assert shares[0] is not shares[1]


def test_a_key_is_no_players_token(operator):
    assert Rest(operator.client).problem("GET", "/me")["status"] == 401


@pytest.mark.parametrize(
    "value", ["x" * 31, f"{KEY},tiny", f"{KEY},{KEY},{KEY}", ",", "ñ" * 40, f"{KEY} {KEY}"]
)
def test_a_bad_key_is_refused_at_start_up_without_being_shown(monkeypatch, value):
    monkeypatch.setenv("SOBREMESA_OPERATOR_KEY", value)
    with pytest.raises(StartupError, match=r"^SOBREMESA_OPERATOR_KEY is not valid") as refusal:
        load_settings()
    assert KEY not in str(refusal.value)


@pytest.mark.parametrize("value", ["", " ", "\r"])
def test_a_blank_key_is_no_key(monkeypatch, value):
    monkeypatch.setenv("SOBREMESA_OPERATOR_KEY", value)
    assert load_settings().operator_key is None


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_message_has_its_text_with_the_same_blanks(language):
    def blanks(catalogue):
        own = {key: text for key, text in catalogue.items() if key.startswith("operator.")}
        return {key: set(re.findall("{.*?}", text)) for key, text in own.items()}

    source = "".join(file.read_text("utf-8") for file in i18n.LOCALES.parent.rglob("*.py"))
    texts = blanks(i18n.read_catalogue(language))
    assert texts == blanks(i18n.read_catalogue("en"))
    assert set(re.findall(r'"(operator\.\w+)"', source)) <= texts.keys()
