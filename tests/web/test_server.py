"""The one test of the page that also runs on Windows."""

from ..support.processes import QUICK
from .callers import Caller, assert_serves_every_file, fetch, folder_of
from .phones import url_of


def test_a_host_serves_the_page_and_a_phone_wins_a_stick_through_it(party):
    ana = party.peer("ana", "host", "--web", 0, *QUICK)
    assert_serves_every_file(url_of(ana))
    headers = fetch(url_of(ana), f"{folder_of(url_of(ana))}/main.js")[2]
    assert headers["content-type"].startswith("text/javascript")
    assert "immutable" in headers["cache-control"]
    eva = Caller(url_of(ana), "eva")
    eva.at("lobby"), eva.ask("ready"), ana.ask("ready")
    eva.lay_a_solution(), eva.ask("claim")
    assert ana.until(lambda: ana.player("eva")["stick"])
