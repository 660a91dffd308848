"""The page in Chromium, with touch."""

import os
import shlex
import shutil
from contextlib import contextmanager

import pytest

import pivitnet
from pivitnet.game.grid import pieces
from pivitnet.game.notation import read_grid

from ..support.processes import PATIENCE_S

PHONE = {"width": 360, "height": 640}
# Only for double_tap.js: the link needs its timers. The clock stops late enough that earlier taps
# are no longer watched.
STOP_THE_GUARDS_CLOCK = """() => {
    const [later, now, held] = [setTimeout, performance.now.bind(performance), []];
    const stopped = now() + 2000;
    const isTheGuard = () => /double_tap/.test(new Error().stack.split("\\n")[3]);
    performance.now = () => (isTheGuard() ? stopped : now());
    window.setTimeout = (act, ms) => (isTheGuard() ? -held.push(act) : later(act, ms));
    return () => {
        [window.setTimeout, performance.now] = [later, now];
        held.forEach((act) => act());
    };
}"""


def program(*names):
    """The first that is installed. Without any, a test is skipped, or in CI fails."""
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found


def url_of(peer):
    return peer.until(lambda: peer.of_type("listening"))[0].get("web")


def solution(hand):
    """Cells and tiles from 0,0, in an order in which each is beside an earlier one."""
    grid = read_grid("\n".join(pivitnet.solve(hand)))
    cells = pieces(grid)[0]
    top, left = cells[0]
    return [(f"{row - top},{column - left}", grid[row, column]) for row, column in cells]


@contextmanager
def chromium(folder, within=()):
    """Playwright talks to it through pipes, so it can be in another network namespace."""
    command = shlex.join([*within, program("chromium", "chromium-browser", "google-chrome")])
    from playwright.sync_api import expect, sync_playwright

    launcher = folder / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    launcher.chmod(0o700)
    expect.set_options(timeout=1000 * PATIENCE_S)
    with sync_playwright() as playwright:  # It turns background networking off.
        yield playwright.chromium.launch(executable_path=launcher, args=["--disable-gpu"])


class Phone:
    def __init__(self, browser, url, **options):
        usual = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
        self.page = browser.new_context(**usual | options).new_page()
        self.sheet, self.errors = self.page.locator("dialog"), []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.goto(url)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def cell(self, cell):
        return self.page.locator(f'[data-cell="{cell}"]')

    def held(self, tile):
        return self.page.locator(f'[data-hand] [data-tile="{tile}"]').first

    def tap(self, *names):
        for name in names:
            self.button(name).last.tap()

    def double_tap(self, element, sheet):
        """The second tap falls where the first did, once the sheet is `visible` or `hidden`.

        The guard's clock stands still meanwhile, so a slow machine does not make two taps of it.
        """
        resume = self.page.evaluate_handle(STOP_THE_GUARDS_CLOCK)
        self.page.locator(".cover:not([hidden])").first.wait_for(state="detached")
        element.tap(trial=True)
        place = _middle(element)
        self.page.touchscreen.tap(*place)
        self.sheet.wait_for(state=sheet)
        self.page.touchscreen.tap(*place)
        resume.evaluate("resume => resume()")

    def join(self, name):
        self.page.get_by_label("Name").fill(name)
        self.tap("Join")
        return self

    def sees(self, text):
        self.page.get_by_text(text).first.wait_for()

    def at(self, stage):
        self.page.locator(f'[data-stage="{stage}"]').wait_for()
        return self

    def run(self, script, argument=None):
        """Evaluate a function, in which `load` imports a module of the page."""
        folder = "document.querySelector('link[rel=icon]').href"
        loading = f"const load = (name) => import(new URL(name, {folder}));"
        return self.page.evaluate(f"(given) => {{ {loading} return ({script})(given); }}", argument)

    def hand(self):
        tiles = self.page.locator("[data-hand] [data-tile]")
        return tiles.evaluate_all("all => all.map(tile => tile.dataset.tile)")

    def grid(self):
        tiles = self.page.locator("[data-cell] [data-tile]")
        pairs = "all => all.map(tile => [tile.parentNode.dataset.cell, tile.dataset.tile])"
        return dict(tiles.evaluate_all(pairs))

    def lay(self, moves):
        for cell, tile in moves:
            self.held(tile).tap()
            self.cell(cell).tap()

    def swipe(self, *paths):
        """A finger for each path, from the middle of one element to that of another."""
        touch = self.page.context.new_cdp_session(self.page)
        ends = [[_middle(element) for element in path] for path in paths]
        for step in range(5):
            points = [
                {"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4}
                for (x, y), (to_x, to_y) in ends
            ]
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def _middle(element):
    element.element_handle().wait_for_element_state("stable")
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
