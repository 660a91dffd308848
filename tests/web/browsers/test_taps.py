"""A tap does what was meant, once, and says so: in Chromium, with touch."""

from collections import Counter

from ...support.moves import claim
from ...support.processes import QUICK, racing
from ..phones import solution, url_of


def in_a_race(lan, phones, *rivals):
    ana = lan.peer("ana", "host", "--web", 0, *QUICK, "--players", 2 + len(rivals))
    others = [lan.peer(name, "join", ana.address) for name in rivals]
    for peer in others:
        peer.wait_for()
    eva = phones(url_of(ana)).join("eva")
    eva.tap("Ready"), racing([ana, *others])
    return eva.at("race"), ana, *others


def test_a_trade_takes_the_chosen_twin_shows_while_offline_and_counts_once(lan, phones):
    eva, ana = in_a_race(lan, phones)
    ((twin, _),) = Counter(eva.hand()).most_common(1)
    eva.lay([("0,0", twin), ("0,1", twin)])
    eva.page.context.set_offline(True), eva.sees("No connection")
    eva.cell("0,0").tap(), eva.double_tap(eva.button("Trade"), "visible")
    assert (eva.sheet.is_visible(), len(eva.grid())) == (True, 2)
    eva.tap("Trade"), eva.sees("waiting for the table")
    eva.cell("0,1").tap(), eva.tap("Trade"), eva.sees("Your trade is still waiting")
    eva.page.context.set_offline(False), eva.sees("You traded")
    assert (eva.grid(), len(eva.hand())) == ({"0,1": twin}, 23)
    assert ana.until(lambda: ana.player("eva")["tokens"] < 2)
    assert ana.player("eva")["tokens"] == 1


def test_offline_done_counts_the_tiles_left_and_a_claim_is_taken_back(lan, phones):
    eva, ana = in_a_race(lan, phones)
    first, *rest = solution(eva.hand())
    eva.page.context.set_offline(True), eva.sees("No connection")
    eva.lay([first]), eva.tap("Done"), eva.sees("You still have 23 tiles to place")
    eva.lay(rest), eva.tap("Done", "Take the claim back", "Undo")
    eva.page.context.set_offline(False), eva.tap("Done"), eva.sees("You still have 1 tile")
    ana.until(lambda: ana.player("eva")["placed"] == 23)
    assert ana.player("eva")["stick"] is None


def test_a_lost_stick_and_a_late_claim_are_each_told(lan, phones):
    eva, ana, ben = in_a_race(lan, phones, "ben")
    eva.page.keyboard.type("".join(eva.hand()).replace("**", "w"))
    eva.double_tap(eva.button("Done"), "visible")
    assert eva.sheet.is_visible()
    eva.tap("Claim anyway"), eva.sees("You hold the 4"), claim(ana)
    eva.sees("You lost your stick at the check. The run")
    eva.page.context.set_offline(True), eva.tap("Done"), claim(ben)
    eva.page.context.set_offline(False)
    eva.at("score").sees("Your claim arrived after the round was scored")


def test_in_the_lobby_no_tap_falls_through_and_a_rule_is_chosen_and_told(lan, phones):
    ana = lan.peer("ana", "host", "--web", 0)
    eva, fay = (phones(url_of(ana)).join(name) for name in ("eva", "fay"))
    fay.tap("Ready"), eva.tap("Add a bot")
    eva.double_tap(eva.button("Hard: about 90 seconds a grid"), "hidden")
    eva.double_tap(eva.page.get_by_role("button", name="First to"), "visible")
    ana.until(lambda: len(ana.state["players"]) == 4 and ana.player("fay")["ready"])
    assert (ana.player("eva")["ready"], eva.sheet.is_visible()) == (False, True)
    eva.tap("12"), eva.sees("eva changes the rules (First to: 12)")
    fay.sees("eva has changed the rules (First to: 12), so you are no longer ready")


def test_only_what_was_chosen_moves_and_never_past_the_edge(lan, phones):
    eva, _ = in_a_race(lan, phones)
    one, other, third = list(dict.fromkeys(eva.hand()))[:3]
    eva.lay([("0,0", one), ("0,1", other)])
    laid = eva.grid()
    for tool in "To hand", "Pivot":
        eva.held(third).tap(), eva.tap(tool), eva.sees("Tap a tile on the grid first")
        assert eva.grid() == laid
    eva.cell("0,0").tap(), eva.tap("Pivot")
    eva.page.locator(".slot:has([hidden])").first.tap()
    assert eva.grid() == {"0,0": one, "1,0": other}

    eva.page.locator(".board").dispatch_event("wheel", {"deltaX": 60_000})
    eva.held(third).tap(), eva.page.locator(".board").tap(), eva.sees("past the edge")
    eva.page.add_init_script(
        f"""const kept = JSON.parse(localStorage.pivit);
        Object.assign(kept.draft.grid, {{"0,1000": "{third}", "nowhere": 7}});
        localStorage.pivit = JSON.stringify(kept);"""
    )
    eva.page.reload(), eva.cell("1,0").wait_for()
    assert eva.grid() == {"0,0": one, "1,0": other}


def test_fixed_rules_are_shown_and_a_muted_phone_reads_why_above_its_chat(party, lan, phones):
    hub = party.headless("--web", 0, "--lock-rules", "--target", 12, **lan.machine("hub"))
    eva = phones(url_of(hub)).join("eva").at("lobby")
    eva.sees("First to: 12")
    assert party.run("admin", "mute", "eva", home="hub").returncode == 0
    eva.sees("muted"), eva.tap("Chat")
    eva.page.get_by_label("Message").fill("hello"), eva.tap("Send")
    eva.sheet.get_by_text("muted").wait_for()
