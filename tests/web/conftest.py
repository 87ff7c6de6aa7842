import asyncio
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from service.model.settings import Settings
from service.process.wiring import open_service
from tests.support import backstage
from tests.support.client import PATIENCE_SECONDS

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Chromium would load two pages of its own for every new window, doubling the cost of a test.
NO_ADDRESS_BAR_POPUPS = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"
# The browser itself reports each connection that fails.
OUTAGE_NOISE = ("net::ERR_", "WebSocket connection to", "status of 503")
# A test that wants the usual pace asks for motion, or chooses the pace as a player would.
NO_WAIT_FOR_CAPTIONS = "try { localStorage['sobremesa.pace'] ??= 'instant' } catch {}"


@pytest.fixture(scope="session")
def browser():
    """The Chromium named by CHROMIUM, or the one on PATH, or else Playwright's own."""
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[NO_ADDRESS_BAR_POPUPS])


@pytest.fixture
def visit(browser, node):
    """Opens a page in a browser profile of its own. Any error in its console fails the test."""
    contexts, errors = [], []

    def open_page(
        route="",
        player=None,
        *,
        at=node,
        phone=False,
        outage=False,
        prepare=None,
        tap_guard=False,
        **options,
    ):
        usual = {"reduced_motion": "reduce", "locale": "en-GB"} | (PHONE if phone else {})
        # A script clicks sooner than a person could, so it turns "Ignore double taps" off.
        stored = [] if tap_guard else [{"name": "sobremesa.tapGuard", "value": "off"}]
        if player:
            stored.append({"name": "sobremesa.token", "value": player.token})
        usual["storage_state"] = {"origins": [{"origin": at.url, "localStorage": stored}]}
        contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)

        def note(message):
            excused = outage and any(noise in message.text for noise in OUTAGE_NOISE)
            if message.type == "error" and not excused:
                errors.append(message.text)

        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        if (usual | options)["reduced_motion"] == "reduce":
            page.add_init_script(NO_WAIT_FOR_CAPTIONS)
        if prepare:
            prepare(page)
        page.goto(f"{at.url}/#/{route}")
        return page

    yield open_page
    seen = list(errors)
    for context in contexts:
        # A route that is still being answered would otherwise fail the next test.
        for page in context.pages:
            page.unroute_all(behavior="ignoreErrors")
        context.close()
    assert not seen, json.dumps(seen, indent=2)


@pytest.fixture
def behind_the_scenes(shared_redis):
    """Calls a coroutine function with the service, and then the given arguments."""

    async def call(action, arguments):
        async with open_service(Settings(), shared_redis.url) as service:
            await action(service, *arguments)

    # Playwright's loop has this thread.
    with ThreadPoolExecutor(1) as pool:
        yield lambda action, *arguments: pool.submit(asyncio.run, call(action, arguments)).result()


@pytest.fixture
def run_out_clock(behind_the_scenes):
    return partial(behind_the_scenes, backstage.run_out_clock)
