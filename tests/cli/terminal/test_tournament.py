"""A tournament from the lobby's menu to the podium, through real terminals."""

import re

from ...support.moves import claim
from ...support.processes import QUICK, racing, wait_until
from ...support.terminals import DOWN, ENTER, ESCAPE, window
from ..ssh.ssh_host import SshHost
from .test_pages import assert_is_tidy, choose, hosting, lay


def test_a_player_opens_one_from_the_lobby_another_is_invited_and_both_are_moved(party):
    ana, address = hosting(party, "--target", 6)
    ben = window(party, "join", address, "--name", "ben", "--port", 0, home="ben", size=(20, 60))
    choose(ana.sees("ben"), "The party", "Open a tournament")
    assert re.search(r"First to +6\b", ana.sees("┌ A new tournament", "3 heats and a final").text)
    assert "Press E to" not in ben.text
    ana.type(ENTER)
    assert_is_tidy(ben.sees("Press E to enter"))
    choose(ana, "Run the tournament")
    ana.sees("› Wait for two to enter").type(ENTER)
    assert "Carry it on" not in ben.text
    ben.type("e")
    choose(ana.sees("You are in the tournament, with 2 in all"), "Run the tournament")
    ana.sees("› Start the first heat").type(ENTER)
    ana.sees("heat 1 of 3, at", "› Ready")
    ben.sees("heat 1 of 3, at", "Your table for this heat").type(ENTER)
    choose(ana.sees("heat 1 of 3, at", "Your table for this heat"), "Ready")
    lay(ana.sees("24 left")).type("d")
    lay(ben.sees("LAST MINUTE")).type("d")
    ben.sees("heat 2 of 3, at").type("s")
    assert_is_tidy(ben.sees("┌ Tournament", "┌ The evening", " 1 ana", " 2 ben"))


def test_the_organisers_screen_is_the_projector_and_ends_on_a_podium(party):
    peers = [party.peer(name) for name in ("ana", "ben")]
    screen = window(party, "tournament", "--heats", 1, "--target", 6, *QUICK, size=(42, 140))
    screen.sees("taking entries", "Nobody has entered yet", "Enter organise")
    assert all(peer.ask("enter")["ok"] for peer in peers)
    screen.sees("2 have entered: ana and ben").type(ENTER)
    screen.sees("› Start the first heat").type(ENTER)
    assert_is_tidy(screen.sees("heat 1 of 1", "┌ Table "))
    screen.type(ESCAPE)
    screen.sees("› End this heat").type(ENTER)
    screen.sees("End this heat?").type(DOWN + ENTER)
    screen.sees("Tournament: the final")
    for peer in peers:
        peer.wait_for(lambda state: f"Table {state['table']} " in screen.text, phase="lobby")
    claim(racing(peers)[1])
    screen.sees("ben takes the 4 at")
    claim(peers[0])
    screen.sees("ben is the champion!").type(ENTER)
    screen.sees("› Open a tournament")


def test_with_no_options_it_is_set_up_on_screen_with_a_gentle_choice_and_an_estimate(party):
    peers = [party.peer(name) for name in ("ana", "ben")]
    screen = window(party, "tournament").sees("┌ A new tournament", "about 60 minutes")
    assert peers[0].ask("enter")["error"] == "not_now"
    choose(screen, "Make it gentle")
    choose(screen.sees("2 heats and a final: about 50 minutes", "Go back to the usual"), "Heats")
    screen.sees("› 2 · as now").type(DOWN + ENTER)
    screen.sees("1 heat and a final").type(ESCAPE), screen.lacks("A new tournament").type(ENTER)
    choose(screen, "Open a tournament")
    choose(screen.sees("1 heat and a final: about 30 minutes"), "Open it for entries")
    for peer in peers:
        wait_until(lambda peer=peer: peer.ask("enter")["ok"])
    screen.sees("2 have entered").type(ENTER)
    screen.sees("› Start the first heat").type(ENTER)
    screen.sees("heat 1 of 1")
    for peer in peers:
        peer.wait_for(lambda state: f"Table {state['table']} " in screen.text, phase="lobby")
    for peer in peers:
        peer.ask("ready")
    assert 300 < peers[0].wait_for(phase="race")["seconds_left"] <= 360


def test_the_projector_says_how_ssh_guests_join(party):
    server = SshHost(party, party.password)
    window(party, "watch", size=(42, 140)).sees(f"ssh -p {server.port} ")
