"""Measures whether a table fits its window, and taps it as a hurried finger would."""

import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

PORTRAIT, LANDSCAPE = {"width": 360, "height": 640}, {"width": 640, "height": 360}
PHONE_SIZES = (PORTRAIT, LANDSCAPE)
MEASURE = Path(__file__).with_name("fit.js").read_text(encoding="utf-8")


def misfits(page: Page, *selectors):
    """Says what does not fit as the page is now; an empty list means that all does.

    The page and the cloth must not scroll, and no text may leave its button or break in mid-word.
    Each selector must match something, all of which must be wholly in view and uncovered.
    """
    return page.evaluate(MEASURE, [".bar", *selectors])


def misfits_on_phones(page: Page, *selectors):
    """`misfits` with the phone upright and on its side. The page then gets its own size back."""
    before, found = page.viewport_size, []
    for size in sorted(PHONE_SIZES, key=lambda size: size != before):
        resize(page, size)
        found += [f"{size['width']}x{size['height']}: {each}" for each in misfits(page, *selectors)]
    resize(page, before)
    return found


def resize(page: Page, size):
    if page.viewport_size != size:
        page.set_viewport_size(size)
        page.wait_for_function("(height) => innerHeight === height", arg=size["height"])
        _next_frames(page)


def settle(page: Page):
    """Waits until the tap guard would let any tap through."""
    expect(page.locator("html[data-settling]")).to_have_count(0)


def tap(target: Locator):
    """One deliberate tap, on a page that was opened with `tap_guard=True`."""
    target.wait_for()
    settle(target.page)
    target.tap()


@contextmanager
def double_tap(target: Locator, apart_ms=200, spot=None):
    """Taps `target`, or a `spot` of the window, runs the block, and taps the same spot again.

    The block waits for what the first tap brings, so the second lands on the new choices. Both
    carry their own times, so they are `apart_ms` apart however slow the machine is.
    """
    page = target.page
    target.wait_for()
    settle(page)
    box = target.bounding_box()
    spot = spot or {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session, start = page.context.new_cdp_session(page), time.time()

    def touch(at):
        for kind, points, when in (("touchStart", [spot], at), ("touchEnd", [], at + 0.02)):
            event = {"type": kind, "touchPoints": points, "timestamp": when}
            session.send("Input.dispatchTouchEvent", event)

    touch(start)
    yield
    page.wait_for_timeout(max(0, apart_ms - (time.time() - start) * 1000))
    touch(start + apart_ms / 1000)
    _next_frames(page)
    session.detach()


def _next_frames(page: Page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
