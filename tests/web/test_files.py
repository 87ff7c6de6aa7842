"""What is served, and what can be checked without a browser."""

import json
import re
import subprocess
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from graphql import build_schema, parse, validate

from tests.support.browsers import npm_file
from tests.support.processes import Node

ROOT = Path(__file__).parents[2]
WEB = ROOT / "service" / "web"
LIBRARY = ROOT / "clients" / "javascript"


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def exports_of(page, module):
    return page.evaluate(f"import('./assets/js/{module}').then(m => JSON.stringify(m))")


def test_the_modules_type_check():
    run(npm_file(".bin/tsc"), "--project", WEB)


def test_the_sources_are_formatted():
    run(npm_file(".bin/prettier"), "--check", WEB, LIBRARY / "src", LIBRARY / "generate.js")


def test_no_modules_import_each_other_in_a_circle():
    statement = re.compile(r'^(?:import|(?:import|export) [^;]*? from) "([^"]+)";', re.MULTILINE)
    scripts = (WEB / "static" / "js").resolve()
    imports = {
        module: {
            (module.parent / name).resolve()
            for name in statement.findall(module.read_text(encoding="utf-8"))
        }
        for module in scripts.rglob("*.js")
    }
    assert scripts / "ui" / "dialog.js" in imports[scripts / "main.js"]
    # It raises CycleError, which lists the circle.
    TopologicalSorter(imports).prepare()


def test_every_operation_is_valid_in_the_public_schema(visit):
    schema = build_schema((ROOT / "schema.graphql").read_text(encoding="utf-8"))
    operations = json.loads(exports_of(visit(), "api/operations.js"))
    assert "CREATE_TABLE" in operations
    for name, text in operations.items():
        assert validate(schema, parse(text)) == [], name


def test_both_catalogues_fill_in_the_same_values(visit):
    page = visit()
    english, spanish = (
        {
            key: set(re.findall(r"\{\w+\}", text))
            for key, text in json.loads(exports_of(page, f"i18n/{tag}/index.js"))[tag].items()
        }
        for tag in ("en", "es")
    )
    assert english["table.their_turn"] == {"{name}"}
    assert spanish == english


def test_the_page_may_load_only_from_its_own_host(node, http):
    reply = http.get(node.url)
    assert reply.headers["content-type"] == "text/html; charset=utf-8"
    policy = reply.headers["content-security-policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_assets_revalidate_against_any_node(node, other_node, http):
    reply = http.get(f"{node.url}/assets/js/main.js")
    assert reply.headers["cache-control"] == "no-cache"
    address = f"{other_node.url}/assets/js/main.js"
    assert http.get(address, headers={"If-None-Match": reply.headers["etag"]}).status_code == 304
    assert http.get(address, headers={"If-None-Match": 'W/"older"'}).text == reply.text


@pytest.mark.parametrize("path", ["assets/", "assets/nothing.js", "assets/%2e%2e/files.py"])
def test_only_its_own_files_are_served(node, http, path):
    assert http.get(f"{node.url}/{path}").status_code == 404


def test_files_can_only_be_read(node, http):
    reply = http.post(node.url)
    assert (reply.status_code, reply.headers["allow"]) == (405, "GET, HEAD")


def test_an_operator_can_turn_it_off(shared_redis, http):
    with Node(shared_redis.url, web=False, bots=False) as bare:
        assert http.get(bare.url).status_code == 404
        assert http.get(f"{bare.url}/assets/js/main.js").status_code == 404
