"""The terminal's projector, drawn from made-up views."""

from types import SimpleNamespace

from cli.terminal.projector.page import WatchPage
from cli.terminal.widgets.phones import Phones
from pivitnet.play.evening_view import SeatedTogether, Standing, TournamentStage, TournamentView
from pivitnet.play.watching import PartyView, WatchedTable
from pivitnet.play.way_in import PageOffer
from pivitnet.words import ENGLISH

from ...web.test_screens import scanned
from .test_language import Viewer, at_a_table, start, with_a_viewer

URL = "http://192.168.1.7:7400/"


def drawn(viewer, view, size=(45, 160)):
    viewer.language, phones = ENGLISH, Phones(lambda: PageOffer(URL))
    viewer.page = WatchPage(viewer, lambda: view, phones=lambda: phones)
    return viewer.text(size)


@with_a_viewer
def test_the_standings_never_cover_the_code_and_every_place_has_its_turn(viewer):
    for count in 1, 11, 12, 13, 60:
        standings = tuple(Standing(f"p{n}x", 0, 99 - n, None) for n in range(count))
        shown = drawn(viewer, PartyView((), standings, None))
        assert scanned(SimpleNamespace(lines=shown.splitlines())) == URL
        for _ in range(5):
            viewer.press("right")
            shown += viewer.text((45, 160))
        assert [line.name for line in standings if line.name not in shown] == []


@with_a_viewer
def test_three_races_use_the_window_and_are_in_large_type(viewer):
    _, *seats = at_a_table(Viewer(), "ben cho dev")
    start(*seats)
    races = (WatchedTable(seats[0].view.table._replace(name=name), False) for name in "abc")
    lines = drawn(viewer, PartyView(tuple(races), (), None)).splitlines()
    corners = [(row, line.index("┌ ")) for row, line in enumerate(lines) if "· round 1" in line]
    assert [line.count("· round 1") for line in lines if "· round 1" in line] == [2, 1]
    assert corners[1][0] > 20
    assert sum("█" in line[:30] for line in lines) >= 16


@with_a_viewer
def test_a_heats_table_has_one_card_though_it_has_gone_on_under_another_name(viewer):
    _, *seats = at_a_table(viewer, "ben")
    start(*seats)
    seating = SeatedTogether("otter", ("ana", "ben"), False, False, ticket="t")
    heat = TournamentView(TournamentStage.HEAT, 1, 3, None, (), (seating,), (), None, False, None)
    lost, fork = (seats[0].view.table._replace(name=name) for name in ("otter", "otter-2"))
    tables = WatchedTable(lost, True, "t"), WatchedTable(fork, False, "t")
    assert PartyView(tables, (), None, heat).cards == [tables[1]]
