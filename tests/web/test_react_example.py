"""examples/react, built as its user builds it."""

import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browsers import button

EXAMPLE = Path(__file__).parents[2] / "examples" / "react"


def test_it_stays_short():
    assert len((EXAMPLE / "src" / "app.tsx").read_text("utf-8").splitlines()) < 150


def test_it_plays_a_whole_game_through_a_reload(visit, node, tmp_path):
    build = ["npm", "run", "build", "--", f"--outdir={tmp_path}"]
    subprocess.run(build, cwd=EXAMPLE, check=True, capture_output=True)
    bundle = (tmp_path / "app.js").read_text("utf-8").replace("http://127.0.0.1:8000", node.url)

    def serve_example(page):
        page.route(f"{node.url}/", lambda route: route.fulfill(path=EXAMPLE / "index.html"))
        page.route(
            "**/dist/app.js",
            lambda route: route.fulfill(body=bundle, content_type="text/javascript"),
        )

    page = visit(prepare=serve_example)
    button(page, "Play Kumbha").click()
    moves, result = page.locator("fieldset:enabled button"), page.get_by_role("status")
    expect(moves.first).to_be_visible()
    page.reload()
    button(page, "Resume Kumbha").click()
    ending = result.filter(has_text=" win")
    while True:
        expect(moves.first.or_(ending)).to_be_visible()
        if ending.count():
            break
        moves.first.click()
    expect(page.get_by_role("alert")).to_be_empty()
    button(page, "Back").click()
    expect(button(page, "Resume Kumbha")).to_have_count(0)
