"""What a racer sees and hears of the others, through a real terminal."""

import re

import pivitnet

from ...support.terminals import DOWN, ENTER, LEFT, UP, window
from .test_pages import choose, from_menu, hosting, in_a_race, lay, rivals

BELL = b"\a"
_FACE = re.compile(r"[roygbp][1-6]")


def card_of(player, name):
    """The lines of a rival's card, which is below the board."""

    def card():
        top, left = player.find(f"┌ {name} ")
        right = player.lines[top].index("┐", left)
        return "\n".join(line[left : right + 1] for line in player.lines[top:-2])

    return player.until(card)


def squares(card):
    return 2 * card.count("█") + card.count("▀") + card.count("▄")


def screens_in_a_race(party, *rules):
    ana, address = hosting(party, *rules)
    ben = window(party, "join", address, "--name", "ben", "--port", 0, home="ben").sees("Ready")
    (cho,) = rivals(party, address, "cho")
    ana.type(ENTER), ben.type(ENTER)
    return ana.sees("24 left"), ben.sees("24 left"), cho


def test_a_rival_grows_as_a_silhouette_and_only_who_is_out_of_the_round_sees_faces(party):
    ana, ben, _ = screens_in_a_race(party)
    laid = [tile for tile in dict.fromkeys(ben.hand()) if tile != "**"][:5]
    ben.type("".join(laid))
    ana.until(lambda: squares(card_of(ana, "ben")) == 5 and "leads: 5" in ana.text)
    assert re.search(r"►ben ■+·+ +5 ", ana.text)
    assert re.search(r"►ben ■+·+ +5 ", ben.sees("►ben").text)
    lay(ana).type("d")
    assert not _FACE.search(card_of(ana.sees("You hold the 4"), "ben"))
    ana.type("d")
    choose(ana, " Return the stick  ")
    ana.lacks("You hold")
    from_menu(ana, "Give up")
    ana.sees("Give up?").type(DOWN + ENTER)
    ana.sees("You have given up").until(
        lambda: _FACE.findall(card_of(ana, "ben")[:200])[:5] == laid
    )


def test_a_claim_the_last_minute_and_a_win_each_ring_once_and_outlast_a_key(party):
    ana, ben, cho = in_a_race(party, "--target", 6, others=("ben", "cho"))
    assert re.search(r"sticks left: +4 +2 ", ana.text)
    ben.claim(pivitnet.solve(ben.state.hand))
    ana.sees("ben IS DONE, and takes the 4!").type(LEFT + "d")
    assert ana.sees("You still have 24", "ben IS DONE").output.count(BELL) == 1
    cho.claim([" ".join(cho.state.hand)])
    assert re.search(r"sticks left: +· +2 ", ana.sees("LAST MINUTE").text)
    assert ana.output.count(BELL) == 2
    lay(ana).sees("LAST MINUTE", "Press d: done!").type("d")
    assert ana.sees("ben wins!", " B ▌ E ▌ N ▌").output.count(BELL) == 3


def test_the_bell_can_be_turned_off(party):
    ana, address = hosting(party)
    choose(ana, "Name, help")
    ana.sees("Bell: on").type(UP + ENTER)
    ana.sees("Bell: off").type("\x1b")
    ana.lacks("Bell: off")
    (ben,) = rivals(party, address, "ben")
    choose(ana, "Ready")
    ben.claim(pivitnet.solve(ben.wait_for(phase="race").hand))
    assert BELL not in ana.sees("LAST MINUTE").output


def test_a_correct_grid_that_was_never_claimed_is_scored_as_that(party):
    ana, ben = in_a_race(party)
    from_menu(lay(ana).sees("Press d: done!"), "Give up")
    ana.sees("Give up?").type(DOWN + ENTER)
    ben.give_up()
    ana.sees("= points").until(lambda: "ana · not claimed" in ana.text or ana.type(DOWN))


def test_the_menu_starts_without_an_idle_player_and_pauses_between_rounds(party):
    ana, address = hosting(party)
    (ben,) = rivals(party, address, "ben")
    idle = window(party, "join", address, "--name", "cho", "--port", 0, home="cho").sees("Ready")
    ana.sees("cho").type(ENTER)
    choose(ana, "Start anyway")
    idle.sees("The game starts without you in").sees("play from the next round")
    from_menu(ana.sees("24 left"), "Give up")
    ana.sees("Give up?").type(DOWN + ENTER)
    ben.give_up()
    from_menu(idle.sees("did not play"), "Pause the table")
    ben.wait_for(lambda state: state.paused), ben.ready()
    ana.sees("paused").type(ENTER), idle.type(ENTER)
    ben.wait_for(lambda state: all(player.ready for player in state.players))
    from_menu(ana, "Resume")
    idle.sees("round 2", "24 left")


def test_tiles_are_dragged_from_the_hand_around_the_grid_and_back(party):
    ana = window(party, "practice", "--lesson").sees("step 1 of 6")
    row, column = ana.find("[r1]")
    for number, tile in enumerate(["●r1", "▲r2"]):
        ana.drag(ana.find(tile, 50), (row - 2, 30), (row, column + 4 * number))
        ana.sees(f" {2 - number} left")
    ana.drag((row, column), (row + 2, column - 8), button=2)
    ana.until(lambda: "r2" in ana.lines[row + 2][column - 8 : column])
    ana.drag((row + 2, column - 4), ana.find("no wild"))
    assert "r2" in ana.sees(" 2 left").lines[ana.find("■r3", 50)[0]]


def test_a_claim_that_waits_on_a_missing_peer_is_taken_back_with_undo(party):
    ana, address = hosting(party)
    ben = party.peer("ben", "join", address)
    ben.ask("ready"), ana.type(ENTER)
    ana.sees("24 left"), ben.kill()
    lay(ana.sees("Waiting for ben")).type("d")
    assert "keep building" not in ana.sees("sent", "u take the claim back").text
    ana.type("uu")
    ana.sees(" 1 left")
