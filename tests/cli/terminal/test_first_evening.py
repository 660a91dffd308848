"""A newcomer's name, lesson and language, through a real terminal."""

import getpass
import re

import pytest

import pivitnet
from pivitnet.text import building, lobby, menus, practice, rounds
from pivitnet.text.languages import available
from pivitnet.words import Why

from ...support.cases import grid_of
from ...support.moves import names
from ...support.processes import QUICK
from ...support.terminals import CTRL_C, ENTER, ESCAPE, RIGHT, window
from ...support.typist import as_typed, by_typing
from ..ssh.ssh_host import SshHost, needs_ssh
from .test_pages import assert_is_tidy, choose, from_menu, hosting, rivals

OFFER = str(practice.OFFER_IN_THE_LOBBY)


def launch(party, *arguments, **options):
    return window(party, "host", "--port", 0, *QUICK, *arguments, **options)


def leave(player):
    player.type(CTRL_C * 2)
    assert player.exit_status() == 0


def rename(player, name):
    choose(player, "Name, help")
    player.sees("Change your name").type(ENTER + name + ENTER)


def test_the_first_launch_asks_for_a_name_once_and_a_script_keeps_the_login_name(party):
    first = launch(party).sees("Welcome to Pivit!", getpass.getuser())
    first.type(f"  ¿Lucía?{ENTER}")
    leave(first.sees("¿Lucía? you, host"))
    leave(launch(party).sees("¿Lucía? you, host"))
    script = party.start("host", "--json", "--port", 0)
    assert names(script.wait_for()) == [getpass.getuser()]


def test_enter_takes_the_login_name_and_a_given_name_is_not_asked_for(party):
    launch(party, "--name", "ana", home="other").sees("ana you")
    first = launch(party).sees("Your name")
    first.type(ENTER)
    first.sees(f"{getpass.getuser()[:11]}", "you, host", "› Ready")


def test_a_new_name_is_remembered_and_is_the_same_player_after_a_crash(party):
    host = party.peer("ben", "host", *QUICK)
    ana = window(party, "join", host.address, "--port", 0).sees("Your name")
    ana.type("ana" + ENTER)
    rename(ana, "ben")
    rename(ana.sees(str(Why.NAME_TAKEN(name="ben"))), "Anita")
    host.wait_for(lambda state: names(state) == ["ben", "Anita"])
    choose(ana, "Ready"), host.ask("ready")
    hand = ana.sees("24 left").hand()
    ana.process.kill(), ana.exit_status()
    assert window(party, "--port", 0).sees("You are back", "Anita").hand() == hand


def take_the_lesson(player):
    player.sees("step 1 of 6").type("r123g3b3y1wtp6\rr4r5fr2\x1b[Ar56d")
    from_menu(player.sees(" 6 left"), "Back to the table")


def test_the_lesson_is_a_line_in_the_lobby_keeps_the_seat_and_is_offered_until_it_is_taken(party):
    ana, address = hosting(party)
    ana.sees(OFFER, "› Ready").type("l")
    (ben,) = rivals(party, address, "ben")
    take_the_lesson(ana)
    assert OFFER not in ana.sees("› Ready", "ben").text
    ana.type(ENTER)
    assert [player.name for player in ben.wait_for(phase="race").players] == ["ana", "ben"]
    leave(ana)
    assert OFFER not in hosting(party)[0].text


def test_a_lesson_gives_way_to_a_race_but_not_to_one_that_starts_without_its_pupil(party):
    ana, address = hosting(party)
    ana.type("l")
    ben, cho = rivals(party, address, "ben", "cho")
    ben.start()
    ana.sees("Lay the three reds", "starts without you")
    ben.wait_for(phase="race")
    ana.sees(str(rounds.BEGAN_WITHOUT_YOU)).type("r123")
    ana.sees("step 2 of 6")
    for client in ben, cho:
        client.wait_for(phase="race"), client.give_up()
    for client in ben, cho:
        client.wait_for(phase="scored"), client.ready()
    ana.sees(str(rounds.OTHERS_ARE_WAITING)).type("\t")
    ana.sees("round 2", "24 left")


@needs_ssh
@pytest.mark.usefixtures("no_password")
def test_a_guest_is_offered_the_lesson_until_they_have_played(party):
    server = SshHost(party)
    guest = server.guest("gus").sees(OFFER)
    guest.type("l")
    take_the_lesson(guest)
    leave(guest.sees("› Ready"))
    assert OFFER not in server.guest("gus").sees("› Ready").text
    server.guest("hal").sees(OFFER)


def test_the_menu_changes_the_language_which_is_remembered_unless_the_command_names_one(party):
    first = launch(party).sees("Tab Español")
    first.type("\t")
    first.sees("Tu nombre").type("ana" + ENTER)
    leave(first.sees("› Listo"))
    leave(launch(party, "--lang", "en").sees("› Ready"))
    again = launch(party).sees("› Listo")
    choose(again, "Ajustes", " English  ")
    leave(again.sees("Table and rules"))
    launch(party, LANG="es_MX.UTF-8", LC_ALL=None).sees("› Ready")


@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize("size", [(20, 60), (24, 80), (42, 140)])
def test_a_whole_game_has_nothing_cut_off(party, code, size):
    def sees(*phrases):
        assert_is_tidy(ana.sees(*map(available()[code].say, phrases)))
        assert "…" not in ana.text, ana.text

    ana = launch(party, "--lang", code, "--target", 12, "--table", "otter", size=size)
    sees(menus.YOUR_NAME)
    ana.type("Lucía" + ENTER)
    sees(lobby.READY, practice.OFFER_IN_THE_LOBBY, "pivit join")
    ben, cho = rivals(party, re.search(r"pivit join (\S+:\d+)", ana.text)[1], "ben", "cho")
    ana.type(ENTER)
    for round in 1, 2:
        sees(building.HAND(count=24), rounds.ROUND(round=round))
        hand = ana.hand(*map(available()[code].say, (building.HAND(count=24), building.TRADES)))
        ana.type(as_typed(by_typing(grid_of(*pivitnet.solve(hand)))))
        sees(building.PRESS_D)
        ana.type("d")
        sees(rounds.DONE(stick=4))
        ben.claim(pivitnet.solve(ben.wait_for(phase="race").hand))
        sees(*rounds.SCORE_COLUMNS)
        if round == 1:
            ana.type(RIGHT + ESCAPE)
            ana.sees(available()[code].say(rounds.PAUSE)).type(ENTER)
            for client in ben, cho:
                client.wait_for(phase="scored"), client.ready()
    sees(rounds.YOU_WIN, " L ")
    ana.type(RIGHT)
    sees("Lucía · 4")


def test_a_second_window_asks_who_plays_and_leaves_the_remembered_player_alone(party):
    eva = launch(party).sees("Your name")
    eva.type("Eva" + ENTER)
    eva.sees("Eva you, host")
    second = launch(party).sees("Eva is playing in another window")
    second.type(ENTER)
    rename(second.sees("Eva-2 you"), "Luis")
    second.sees("Luis you")
    rename(eva, "Luis")
    eva.sees("Luis is another player on this machine")
    for player in eva, second:
        player.process.kill(), player.exit_status()
    assert "Luis" not in launch(party).sees("Eva you").text


@pytest.mark.parametrize("code", ["en", "es"])
def test_a_pupil_is_told_that_others_wait_and_can_get_ready_even_from_the_help(party, code):
    say = available()[code].say
    ana = launch(party, "--name", "ana", "--lang", code, size=(20, 60)).sees("pivit join")
    address = re.search(r"pivit join (\S+:\d+)", ana.text)[1]
    ana.type("l")
    ben, _cho = rivals(party, address, "ben", "cho")
    ana.sees(say(rounds.OTHERS_ARE_WAITING), say(menus.STEP_OF(step=1, steps=6))).type(ESCAPE)
    ana.sees(f"  {say(lobby.READY)}  ").type("?")
    ben.start()
    ana.sees(say(rounds.STARTS_WITHOUT_YOU(seconds=7))).type("\t")
    assert ben.wait_for(phase="race").players[0].name == "ana"
    ana.sees(say(building.HAND(count=24)))


def test_whoever_starts_anyway_sees_the_seconds_and_keeps_a_harmless_selection(party):
    ana, address = hosting(party)
    party.enter_context(pivitnet.Client(address, "idle", timeout=30))
    rivals(party, address, "ben")
    ana.type(ENTER)
    choose(ana, "Start anyway")
    assert "Starting in" in ana.sees("› About to start").text.splitlines()[0]
