"""examples/react, built as its user builds it."""

import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.clients.libraries.serve import PROGRAM
from tests.support.browsers import button
from tests.support.endings import ENDING
from tests.support.processes import Node
from tests.support.redis_server import RedisServer

EXAMPLE = Path(__file__).parents[2] / "examples" / "react"


def test_it_stays_short():
    assert len((EXAMPLE / "src" / "app.tsx").read_text("utf-8").splitlines()) < 150


@pytest.fixture
def open_example(visit, tmp_path):
    """Opens the built app, served from an origin of its own, for a node."""
    build = ["npm", "run", "build", "--", f"--outdir={tmp_path / 'dist'}"]
    subprocess.run(build, cwd=EXAMPLE, check=True, capture_output=True)
    shutil.copy(EXAMPLE / "index.html", tmp_path)
    bundle = tmp_path / "dist" / "app.js"

    def open_for(node):
        bundle.write_bytes(bundle.read_bytes().replace(b"http://127.0.0.1:8000", node.url.encode()))
        return visit(at=SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}"))

    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever).start()
        yield open_for
        server.shutdown()


def test_it_offers_a_step_at_a_time_where_moves_are_too_many_to_list(open_example):
    with RedisServer() as redis, Node(redis.url, program=PROGRAM) as node:
        page = open_example(node)
        button(page, "Play Harvest").click()
        expect(page.locator("fieldset button")).to_have_count(1)
        page.locator("fieldset button").click()
        # The very last of the 65,536 moves.
        button(page, "p").click()
        expect(page.get_by_role("listitem").filter(has_text="keep:p").first).to_be_visible()
        page.close()


def test_it_plays_a_whole_game_through_a_reload(open_example, node):
    page = open_example(node)
    button(page, "Play Kumbha").click()
    moves, result = page.locator("fieldset:enabled button"), page.get_by_role("status")
    expect(moves.first).to_be_visible()
    page.reload()
    button(page, "Resume Kumbha").click()
    ending = result.filter(has_text=ENDING)
    while True:
        expect(moves.first.or_(ending)).to_be_visible()
        if ending.count():
            break
        moves.first.click()
    expect(page.get_by_role("alert")).to_be_empty()
    button(page, "Back").click()
    expect(button(page, "Resume Kumbha")).to_have_count(0)
