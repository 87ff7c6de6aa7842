"""What is particular to the JavaScript library: its types, its package and its examples."""

import json
import shutil
from pathlib import Path

import pytest

from tests.clients.libraries.installing import install_javascript
from tests.support.client import seat_all
from tests.support.doc_examples import examples_in
from tests.support.endings import ENDING
from tests.support.fresh_environment import BRISCA, FreshEnvironment
from tests.support.node_scripts import EXAMPLE, LIBRARY, ROOT, run

TSC = LIBRARY / "node_modules" / ".bin" / "tsc"
STRICT = ("--strict", "--noEmit", "--module", "nodenext", "--target", "es2022")
USUAL_URL = "http://127.0.0.1:8000/graphql"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """A project that has installed the package."""
    _, driver = install_javascript(tmp_path_factory.mktemp("javascript"))
    return Path(driver).parent


@pytest.fixture(scope="module")
def declarations():
    """Type-checks the library, and writes the declarations that the examples use."""
    run(TSC, cwd=LIBRARY)


def printed_by(app, source):
    (app / "program.js").write_text(source)
    return run("node", "program.js", cwd=app)


def test_the_generated_files_follow_the_schema():
    run("node", "generate.js", "--check", cwd=LIBRARY)


def test_the_installed_declarations_accept_right_uses_and_refuse_wrong_ones(app):
    run(TSC, *STRICT, shutil.copy(Path(__file__).with_name("uses.ts"), app), cwd=app)


def test_the_guides_first_program_plays_a_whole_game(app, node):
    source = next(text for language, text in examples_in("client-guide.md") if language == "js")
    assert len(source.splitlines()) <= 22
    source = source.replace(USUAL_URL, node.graphql_url).replace("seats:", "botDelayMs: 0, seats:")
    assert ENDING.search(printed_by(app, source).splitlines()[-1])


def test_the_service_accepts_every_generated_operation(app, node, guest, http):
    source = """
        import { withFragments } from "./node_modules/sobremesa-client/src/documents.js";
        import { OPERATIONS } from "./node_modules/sobremesa-client/src/generated/operations.js";
        console.log(JSON.stringify(Object.values(OPERATIONS).map(withFragments)));
    """
    operations, player = json.loads(printed_by(app, source)), guest()
    assert len(operations) > 50
    for text in operations:
        if text.startswith("subscription"):
            continue
        # Sent without variables, a valid operation can lack only those, and must not cost too much.
        body = http.post(node.graphql_url, json={"query": text}).json()
        for error in body.get("errors", ()):
            has_run = error["extensions"]["code"] in ("UNAUTHENTICATED", "INVALID_INPUT")
            assert has_run or "to be provided" in error["message"], (text, error)
    seat_all([player, guest()])
    pages = (text for text in operations if "$first" in text and "!" not in text)
    for text in pages:
        if text.startswith("query"):
            assert player.query(text, first=50) is not None


def test_mistakes_in_an_app_are_named(app, node):
    source = """
        import { Client } from "sobremesa-client";
        const tell = async (act) => { try { await act() } catch (e) { console.log(e.message) } };
        const url = "URL";
        const inline = "mutation { quickMatch(input: { game: KUMBHA }) { table { id } } }";
        globalThis.WebSocket = undefined;
        await tell(() => new Client({ url: "example.com" }));
        await tell(() => new Client({ url: url.replace("graphql", "nowhere") }).api.games());
        await tell(() => new Client({ url }).table("id"));
        await tell(() => new Client({ url }).request(inline));
    """
    lines = printed_by(app, source.replace("URL", node.graphql_url)).splitlines()
    for line, cause in zip(lines, ("url must", "404", "WebSocket", "requestId"), strict=True):
        assert cause in line


@pytest.mark.parametrize("example", ["typescript", "react"])
def test_the_examples_compile_under_strict(declarations, example):
    run("npm", "run", "check", cwd=ROOT / "examples" / example)


@pytest.mark.parametrize("game", ["calabaza", "kumbha"])
def test_the_typescript_example_prints_a_whole_game(node, game):
    options = ("--url", node.graphql_url, "--game", game, "--bot-delay-ms", "0")
    lines = run("npm", "start", "--silent", "--", *options, cwd=EXAMPLE).splitlines()
    assert [int(line.partition(".")[0]) for line in lines] == list(range(1, len(lines) + 1))
    assert ENDING.search(lines[-1])


def test_an_app_types_its_plug_in_and_a_wheel_serves_the_library(
    declarations, tmp_path, shared_redis, http
):
    installed, project = FreshEnvironment(tmp_path, BRISCA), tmp_path / "project"
    (project / "src").mkdir(parents=True)
    shutil.copy(EXAMPLE / "codegen.yml", project)
    (project / "node_modules").symlink_to(EXAMPLE / "node_modules")
    (project / "package.json").write_text('{"type": "module"}')
    (project / "src" / "fields.graphql").write_text(
        "fragment Mine on GameTable { state { __typename ... on BriscaState { trumps } } }"
    )
    (project / "src" / "main.ts").write_text("""
        import { Client } from "sobremesa-client";
        import { MineFragmentDoc } from "./generated.js";
        const live = new Client({ url: "" }).table("id", { fields: MineFragmentDoc });
        const state = live.getSnapshot().table?.state;
        if (state?.__typename === "BriscaState") state.trumps;
        // @ts-expect-error
        if (state?.__typename === "KumbhaState") state.trumps;
    """)
    with installed.node(shared_redis.url, bots=False) as node:
        served = http.get(f"{node.url}/assets/client/index.js")
        generate = "node_modules/.bin/graphql-codegen"
        run("env", f"SCHEMA={node.graphql_url}", generate, cwd=project)
    assert served.text == (LIBRARY / "src" / "index.js").read_text()
    run(TSC, *STRICT, "--skipLibCheck", "src/main.ts", cwd=project)
