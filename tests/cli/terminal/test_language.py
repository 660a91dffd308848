"""Every word on a screen comes through its viewer's language, and none is cut off.

Each screen is read in a language that has no Latin letters, so any that are drawn were left out.
Then it is read in every real language, in windows from the smallest up.
"""

import asyncio
import re
from gettext import NullTranslations

import pytest
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from cli.terminal.application import Terminal
from cli.terminal.draw.canvas import Canvas
from cli.terminal.draw.grid_list import GridCard, draw_grid_list
from cli.terminal.feedback import telling
from cli.terminal.page import WaitingPage
from cli.terminal.pages.lobby import Surroundings
from cli.terminal.pages.practice import PracticePage
from cli.terminal.pages.replay import ReplayPage
from cli.terminal.pages.table import TablePage
from cli.terminal.projector.page import WatchPage
from cli.terminal.theme import theme_for
from cli.terminal.widgets.phones import Phones
from cli.terminal.widgets.questions import Chooser, NamePrompt, PasswordPrompt
from pivitnet.core.table import opening
from pivitnet.play.evening_view import Standing, TournamentStage
from pivitnet.play.replay import steps_of
from pivitnet.play.seat.view import Skill, Stage, Trouble
from pivitnet.play.watching import PartyView, WatchedTable, WatchModel
from pivitnet.play.way_in import PageOffer, Wifi
from pivitnet.text import guests, keys, lobby, menus, practice, rounds
from pivitnet.text.languages import available
from pivitnet.words import ENGLISH, Language

from ...core.scenes import RULES
from ...sim.tournaments import Party
from ...sim.world import World
from ...support.cases import HOPELESS_HANDS
from ...support.seats import Desk, SimulatedSeat, Times, lay_a_solution, lay_one_long_row

_SAME_IN_ANY_LANGUAGE = re.compile(
    r"pivit join|pivit|easy-bot|English|Eng\w*(?=│)|Ctrl-L|[roygbp][1-6]|\b\w\b"
)
"""The command, a bot's name, a language's own, tiles and keys. Players are named by numbers."""
_SIZES = (20, 60), (23, 79), (24, 80), (42, 140)


class Marking(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "¤", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)

    def npgettext(self, context, singular, plural, count):
        return self.ngettext(singular, plural, count)


class Viewer(Terminal):
    """Reads the screen after every key."""

    def __init__(self):
        super().__init__(theme_for({}, "utf-8"), Language(Marking()), DummyInput(), DummyOutput())

    def text(self, size=(50, 200)):
        cells = self.draw(*size).cells
        assert not self._stopped.done(), self._stopped.exception()
        return "\n".join("".join(text for _, text in row) for row in cells)

    def read(self, *keys):
        for key in None, *keys:
            if key:
                self.messages.clear()
                self.press(key)
            while self.page.work():
                pass
            for text in self.text(), self.text((24, 80)), self.text((5, 30)):
                assert "¤" in text
                assert not re.findall("[A-Za-z]+", _SAME_IN_ANY_LANGUAGE.sub("", text)), text
            self._read_in_real_languages()

    def _read_in_real_languages(self):
        marking = self.language
        for self.language in available().values():
            for size in _SIZES:
                text = self.text(size)
                for trailing_off in menus.FINDING_A_SEAT, menus.SHUFFLING:
                    text = text.replace(self.language.say(trailing_off), "")
                assert "…" not in text, f"\n{text}"
        self.language = marking

    def pick(self, *labels):
        """From the menu on show, by arrows and Enter."""
        for label in labels:
            choices = (self.dialog or self.page._stage)._choices
            for _ in choices.items():
                if (shown := choices.items()[choices.selected].label)[0] == label[0]:
                    break
                self.read("down")
            assert shown[0] == label[0]
            self.read("enter")

    def sit(self, process):
        seat = SimulatedSeat(process, tell=telling(self))
        self.page = TablePage(self, seat.model, Surroundings)
        seat.runner.listeners.append(lambda _: self.page.follow())
        self.page.follow()
        return seat


def with_a_viewer(scenario):
    """A terminal needs a running loop, though nothing here waits on it."""

    def test():
        async def run():
            scenario(Viewer())

        asyncio.run(run())

    return test


def at_a_table(viewer, names, rules=RULES):
    world = World()
    ana = viewer.sit(world.add("101", rules=rules, opens=True, seed=1, table_name="201").start())
    others = []
    for name in names.split():
        others.append(SimulatedSeat(world.add(name, address=ana.process.address).start()))
        others[-1].until(bool)
    ana.until(lambda view: len(view.table.players) == len(others) + 1)
    return world, ana, *others


def start(*seats):
    for seat in seats:
        seat.model.do("ready")
    seats[0].until(lambda view: view.race)


@with_a_viewer
def test_a_word_that_is_left_out_is_noticed(viewer):
    viewer.page = WaitingPage(viewer, "Wait")
    with pytest.raises(AssertionError, match="Wait"):
        viewer.read()


def practise(viewer, exercise):
    desk = Desk(times=Times(), tell=telling(viewer))
    desk.do(exercise)
    viewer.page = PracticePage(viewer, desk.practice, desk.do, menus.LEAVE)
    return desk


@with_a_viewer
def test_a_message_and_a_menu_follow_a_change_of_language(viewer):
    practise(viewer, "lesson")
    viewer.read("escape")
    viewer.page.key("u")
    viewer.language = ENGLISH
    assert "End the lesson" in viewer.text()
    assert "There is nothing to undo." in viewer.text()


@with_a_viewer
def test_the_lobby_and_its_menus(viewer):
    world, ana, ben = at_a_table(viewer, "102")
    world.add("104", opens=True, pinned=True, table_name="202").start()
    world.until(ana.model.other_tables)
    viewer.read("?", "enter", "escape", "/", "escape", "t", "escape", "enter")
    ana.until(lambda view: view.you.ready)
    viewer.pick(lobby.ADD_A_BOT, lobby.SKILLS[Skill.EASY])
    ben.model.do("say", "r1")
    ana.until(lambda view: view.table.chat and len(view.table.players) == 3)
    for item in lobby.REMOVE_A_BOT, lobby.CHANGE_THE_RULES:
        viewer.pick(menus.TABLE_AND_RULES, item), viewer.read("escape", "escape")
    viewer.pick(menus.SETTINGS, menus.RENAME), viewer.read("escape")
    viewer.pick(rounds.START_ANYWAY)
    ana.until(lambda view: view.table.start_left_ms)
    viewer.pick(menus.TABLE_AND_RULES, rounds.PAUSE)
    ana.until(lambda view: view.table.paused)
    viewer.pick(lobby.PRACTISE, practice.EXERCISES["hand"]), viewer.read("escape")
    assert "●●" in viewer.text()  # The tokens of a practice hand.


@with_a_viewer
def test_the_ways_in_for_phones(viewer):
    """The address is the longest that there can be, with digits for its letters."""
    url, wifi = "1234://192.168.100.100:65535/#23456789", Wifi("1" * 32, "2" * 63)
    offer = PageOffer(url, wifi, True, 65535, True, "1" * 64)
    phones = Phones(lambda: offer, lambda: None, open_the_projector=lambda: None)
    _, ana = at_a_table(viewer, "")
    viewer.page = TablePage(viewer, ana.model, lambda: Surroundings(True, phones=phones))
    viewer.page.follow()
    viewer.read("p"), viewer.pick(guests.SERVE_THE_PAGE)
    assert offer.url in viewer.text((20, 60))
    viewer.read("w"), viewer.read("escape")
    viewer.pick(menus.THE_PARTY, guests.NAME_THE_WIFI), viewer.read("1", "enter", "1", "enter")
    viewer.read("escape"), viewer.read("escape")
    viewer.page = WatchPage(viewer, lambda: PartyView((), (), "10.0.0.1"), phones=lambda: phones)
    viewer.read()


@with_a_viewer
def test_every_page_of_the_help_and_the_questions_before_a_seat(viewer):
    viewer.page = WaitingPage(viewer, menus.FINDING_A_SEAT)
    viewer.read("?", *["enter"] * 5, "escape")
    viewer.dialog = NamePrompt(viewer, menus.ASK_FIRST_NAME, "101", print, (keys.LEAVE, print))
    viewer.read()
    for question in menus.ASK_PASSWORD, menus.ASK_PASSWORD_TO_RETURN:
        viewer.dialog = PasswordPrompt(viewer, question, keys.STAY_HERE, print)
        viewer.read()


@pytest.mark.parametrize("tokens", [2, 0])
def test_the_reasons_why_a_hand_is_hopeless(tokens):
    @with_a_viewer
    def read(viewer):
        _, ana, *others = at_a_table(viewer, "102 103 104")
        start(ana, *others)
        ana.until(lambda view: view.race.builder)
        for hand in HOPELESS_HANDS:
            ana.builder.editor.change_hand(hand)
            ana.builder.tokens = tokens
            viewer.read()
            assert ana.view.race.builder.no_grid

    read()


@with_a_viewer
def test_a_game_from_the_countdown_to_its_replay(viewer):
    rules = RULES._replace(countdown_ms=1_000, target=6)
    _, ana, ben, cho = at_a_table(viewer, "102 103", rules)
    start(ana, ben, cho)
    viewer.read()
    tile = ana.until(lambda view: view.race.builder).race.builder.hand[0]
    viewer.read("1", "d", "enter", "enter", "enter", "escape", "f", *tile, "enter", "escape")
    viewer.read(*["right"] * 30, "t", "enter", *tile, "escape", "escape", "down", "down", "enter")
    viewer.read("escape", "escape", "up", "enter", "escape", "u")
    lay_one_long_row(ana.builder)
    viewer.read("d", "down", "enter")
    ana.until(lambda view: view.race.stick)
    viewer.read("d", "escape", "escape", "escape")
    lay_a_solution(ben.builder), ben.model.race.claim()
    ana.until(lambda view: view.table.phase == "last_minute")
    viewer.read("left")
    racing = WatchedTable(ana.view.table, False)
    ana.model.do("give_up")
    ana.until(lambda view: view.race.gave_up)
    viewer.read("right")
    cho.model.do("give_up")
    scored = ana.until(lambda view: view.stage is Stage.SCORE).table
    viewer.read("escape", "escape", "right", "right", "right")

    tables = racing, racing._replace(has_lost_its_host=True), WatchedTable(scored, False)
    for view in PartyView((), (), None), PartyView(tables, (Standing("102", 1, 6, 5),), "10.0.0.1"):
        viewer.page = WatchPage(viewer, lambda view=view: view)
        viewer.read()
    viewer.page = ReplayPage(viewer, steps := list(steps_of([ana.process.table])))
    viewer.read(*["right"] * len(steps))


@with_a_viewer
def test_a_latecomer_and_a_table_in_trouble(viewer):
    world, ana, ben = at_a_table(Viewer(), "102")
    start(ana, ben)
    cho = viewer.sit(world.add("103", address=ana.process.address).start())
    viewer.read()
    cho.until(lambda view: view.stage is Stage.WATCHING)
    viewer.read("escape", "escape")
    world.run(500), ana.process.kill(), ben.process.kill()
    cho.until(lambda view: view.trouble is Trouble.PEERS_MISSING)
    viewer.read("escape")


@with_a_viewer
def test_practice_and_the_lesson(viewer):
    viewer.page = Chooser(viewer, menus.ASK_LEAVE, [(menus.STAY, None)])
    viewer.read()
    practise(viewer, "lesson")
    viewer.read(*"r123g3b3y1wtp6", "enter", *"r4r5fr2", "up", *"r56d")
    for exercise in "ladder", "hand":
        practise(viewer, exercise)
        viewer.read("h", "escape", "down", "down", "down", "enter", "escape")
    desk = practise(viewer, "daily")
    viewer.read("h", "escape")
    desk.finish(after_ms=200_000)
    viewer.read("escape")


@pytest.mark.parametrize("size", [(6, 30), (12, 60), (40, 200)])
def test_every_tile_of_a_grid_is_on_some_page_however_large_the_grid(size):
    grid = {(row, column): "r1" for row in range(15) for column in (row, row + 1, 23)}
    cards, page, shown = [GridCard("101", grid, note="r2 " * 20)], 0, ""
    while page < draw_grid_list(canvas := Canvas(*size, ENGLISH), canvas.box, cards, page):
        page, shown = page + 1, shown + "".join(text for row in canvas.cells for _, text in row)
    assert (shown.count("r1"), shown.count("r2")) == (len(grid), 20)


@pytest.fixture(autouse=True)
def _name_tables_by_numbers(monkeypatch):
    monkeypatch.setattr(opening, "_ANIMALS", " ".join(map(str, range(301, 331))))


@with_a_viewer
def test_a_tournament_for_a_player_and_on_the_projector(viewer):
    party = Party(world := World())
    players = [party.add_player(str(101 + number)) for number in range(6)]
    party.idle = set(players)
    seat = viewer.sit(players[0].start())
    for player in players[1:]:
        player.start()
    screen = world.add("screen", "watcher").start()
    model, table_page = WatchModel(screen.machine), viewer.page
    projector = WatchPage(viewer, lambda: model.view(screen.now_ms()))

    def read_when(condition):
        seat.until(lambda view: view.evening.tournament and condition(view), 60_000)
        viewer.read("s", "down", "escape")
        viewer.page = projector
        viewer.read()
        viewer.page = table_page

    party.add_organiser(starts_at=6)
    read_when(bool)
    party.idle, party.plays = set(), False
    read_when(lambda view: view.evening.tournament.are_you_in)
    read_when(lambda view: view.table.is_reserved)
    party.plays = True
    read_when(lambda view: view.race and view.race.builder)
    read_when(lambda view: view.stage is Stage.SCORE)
    read_when(lambda view: view.evening.tournament.stage is TournamentStage.FINAL)
    read_when(lambda view: view.evening.tournament.champion)


@pytest.mark.parametrize("tables", [1, 2, 5, 12])
def test_the_projector_shows_every_table_whole_from_one_to_twelve(tables):
    @with_a_viewer
    def read(viewer):
        _, *seats = at_a_table(Viewer(), "102 103 104")
        start(*seats)
        table = seats[0].until(lambda view: view.race.builder).table
        watched = [WatchedTable(table._replace(name=str(201 + n)), False) for n in range(tables)]
        viewer.page = WatchPage(viewer, lambda: PartyView(tuple(watched), (), "10.0.0.1:7480"))
        viewer.read()
        text = viewer.text((42, 140))
        assert (text.count("┌ 2"), text.count("104")) == (tables, tables)

    read()
