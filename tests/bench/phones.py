"""The page: `phones [size] [taps] [fairness] [picture]`."""

import json
import sys
import time
from random import Random
from threading import Timer

import pivitnet

from ..support.moves import claim
from ..support.processes import QUICK, ROOT, racing
from ..web.callers import Caller, clock_ms
from ..web.phones import Phone, chromium, solution, url_of
from . import percentile, report, scratch_party

_BETWEEN_TAPS_MS = 250
_ONE_BUTTON = """<meta name="viewport" content="width=device-width">
<button style="touch-action: none" onclick="this.style.color = this.style.color ? '' : 'red'">tap"""
_TIME_TAPS = """() => {
  addEventListener("pointerup", ({timeStamp}) => addEventListener("click", () =>
    requestAnimationFrame(() => setTimeout(() => console.log(performance.now() - timeStamp))),
    {once: true}));
}"""


class SlowCaller(Caller):
    """40 to 60 ms each way."""

    random = Random(1)

    def post(self, **changes):
        sent_ms = clock_ms()
        time.sleep(self.random.uniform(0.04, 0.06))
        answer = super().post(sent=sent_ms, **changes)
        time.sleep(self.random.uniform(0.04, 0.06))
        return answer


def racing_phone(browser, peers, **options):
    for peer in peers:
        peer.wait_for()
    eva = Phone(browser, url_of(peers[0]), **options).join("eva")
    eva.tap("Ready"), racing(peers)
    return eva.at("race")


def size(party):
    """All that crosses the wire until the page shows, headers included, as Chromium counts it."""
    url = url_of(party.headless("--web", 0))
    with chromium(party.folder) as browser:
        for path, shown in ("", "form"), ("projector", ".scan"):
            page, sizes = Phone(browser, "about:blank", locale="es").page, []
            network = page.context.new_cdp_session(page)
            network.on(
                "Network.loadingFinished", lambda end, to=sizes: to.append(end["encodedDataLength"])
            )
            network.send("Network.enable")
            for visit in "first", "second":
                page.goto("about:blank"), sizes.clear()
                page.goto(url.replace("#", f"{path}#")), page.locator(shown).first.wait_for()
                count, total_kb = sum(map(bool, sizes)), sum(sizes) / 1000
                print(f"/{path}, {visit} visit: {count} requests, {total_kb:.0f} kB")


def taps(party):
    """A page of one button shows how much of the time is the browser's and the machine's."""
    with chromium(party.folder) as browser:
        eva = racing_phone(browser, [party.peer("ana", "host", "--web", 0, *QUICK)])
        moves = solution(eva.hand())
        on_the_page = [part for cell, tile in moves for part in (eva.held(tile), eva.cell(cell))]
        bare = Phone(browser, "about:blank")
        bare.page.set_content(_ONE_BUTTON)
        on_the_button = [bare.button("tap")] * len(on_the_page)
        for name, phone, targets in ("one button", bare, on_the_button), ("page", eva, on_the_page):
            phone.page.evaluate(_TIME_TAPS)
            throttle = phone.page.context.new_cdp_session(phone.page)
            throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            times = [_tap_ms(phone.page, target) for target in targets]
            throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            report(f"{name}, slowed four times (p90 {percentile(times, 0.9):.0f})", times, "ms")
        eva.tap(*["Undo"] * len(moves))
        browser.start_tracing(
            page=eva.page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"]
        )
        for target in on_the_page:
            _tap_ms(eva.page, target)
        events = json.loads(browser.stop_tracing())["traceEvents"]
    report("page, unthrottled, in CPU time of its thread", list(_cpu_ms(events)), "ms")


def _tap_ms(page, target):
    """From the lifted finger to the painted frame.

    A locator's `tap` runs scripts of its own in the page, which would be slowed and timed too.
    """
    page.wait_for_timeout(_BETWEEN_TAPS_MS)
    box = target.bounding_box()
    with page.expect_console_message() as told:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return float(told.value.text)


def _cpu_ms(events):
    """From each lifted finger to the frame after its click. A busy machine hardly changes it."""
    lifted, has_clicked = None, False
    for event in sorted(events, key=lambda event: event["ts"]):
        kind = event["args"]["data"]["type"] if event["name"] == "EventDispatch" else event["name"]
        if kind == "pointerup":
            lifted, has_clicked = event, False
        elif kind == "click":
            has_clicked = True
        elif kind == "Commit" and lifted and has_clicked and event["tid"] == lifted["tid"]:
            yield (event["tts"] + event.get("tdur", 0) - lifted["tts"]) / 1000
            lifted = None


def fairness(party, races=100):
    ana = party.peer("ana", "host", "--web", 0, *QUICK, "--last-minute", 0)
    eva, won = SlowCaller(url_of(ana), "eva"), 0
    eva.at("lobby")
    for _ in range(10):
        eva.call()
    for _ in range(races):
        eva.fields["seen"] = ""
        ana.ask("ready"), eva.intend("ready"), eva.lay_a_solution()
        grid = pivitnet.solve(ana.wait_for(phase="race")["hand"])
        eva.intend("claim")
        (rival := Timer(0.025, ana.ask, ["claim"], {"grid": grid})).start()
        players = eva.at("score")["table"]["players"]
        rival.join()
        sticks = {player["name"]: player["sum"]["stick"] for player in players}
        won += sticks["eva"] > sticks["ana"]
    print(f"a phone on a slow link, 25 ms before the host's own player, won {won} of {races}")


def picture(party):
    ana = party.peer("ana", "host", "--web", 0, *QUICK)
    with chromium(party.folder) as browser:
        peers = [ana, party.peer("ben", "join", ana.address)]
        eva = racing_phone(browser, peers, device_scale_factor=1.5, color_scheme="dark")
        moves = solution(eva.hand())
        claim(ana), eva.lay(moves[:12]), eva.held(moves[12][1]).tap()
        eva.page.locator(".alert:empty").wait_for()
        eva.page.screenshot(path=ROOT / "docs/phone.png", animations="disabled")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["size", "taps", "fairness"]:
        with scratch_party() as scratch:
            globals()[name](scratch)
