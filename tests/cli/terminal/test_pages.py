"""The real program, played through a pseudo-terminal."""

import re
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import pivitnet
from pivitnet.text.columns import width

from ...support.cases import grid_of
from ...support.processes import QUICK
from ...support.terminals import DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP, pasted, window
from ...support.typist import as_typed, by_arrows_and_enter, by_typing

SIZES = [(24, 80), (50, 200)]


def hosting(party, *rules, name="ana", **options):
    ana = window(party, "host", "--name", name, "--port", 0, *QUICK, *rules, home="ana", **options)
    return ana, re.search(r"pivit join (\S+:\d+)", ana.sees("Ready", "pivit join").text)[1]


def rivals(party, address, *names):
    clients = [party.enter_context(pivitnet.Client(address, name, timeout=30)) for name in names]
    for client in clients:
        client.ready()
    return clients


def in_a_race(party, *rules, others=("ben",), **options):
    ana, address = hosting(party, *rules, **options)
    clients = rivals(party, address, *others)
    ana.type(ENTER)
    for client in clients:
        client.wait_for(phase="race")
    return ana.sees("24 left"), *clients


def solution(player):
    return grid_of(*pivitnet.solve(player.hand()))


def lay(player):
    player.type(as_typed(by_typing(solution(player))))
    return player.sees(" 0 left")


def choose(player, label, *further):
    """Pick an item by arrows and Enter, and then any others from the submenus that open."""

    def both_in_one_frame():
        top, left = player.places("› ")[0]
        return top, player.places(label, left)[0][0]

    top, row = player.until(both_in_one_frame)
    rows = row - top
    player.type(DOWN * rows + UP * -rows + ENTER)
    if further:
        choose(player.sees(f"┌ {label.strip()}"), *further)


def from_menu(player, label, *further):
    player.type(ESCAPE)
    choose(player.sees("Menu"), f" {label}  ", *further)


def test_escape_goes_back_one_menu_at_a_time(party):
    ana, _ = hosting(party)
    choose(ana, "Table and rules", "Change the rules")
    ana.sees("┌ Change the rules").type(ESCAPE)
    ana.sees("┌ Table and rules").type(ESCAPE)
    assert "Esc back" not in ana.sees("› Ready").text


def test_two_screens_play_a_round_one_by_typed_tiles_and_one_by_arrows_enter_and_escape(party):
    ana, address = hosting(party)
    ben = window(party, "join", address, "--name", "ben", "--port", 0, home="ben").sees("Ready")
    ana.type(ENTER), ben.type(ENTER)
    lay(ana.sees("24 left")).type("d")
    ben.sees("LAST MINUTE", "ana is done").type(as_typed(by_arrows_and_enter(solution(ben))))
    from_menu(ben.sees(" 0 left"), "Done")
    for player in ana, ben:
        assert re.search(
            r"ana .* 4 +\+ +2 += +6 .*\n ben .* 2 +\+ +2 += +4 ", player.sees("= points").text
        )
        player.type(ENTER)
    ana.sees("round 2", "24 left")


def test_a_round_is_played_by_mouse_alone(party):
    ana, address = hosting(party, size=(34, 120))
    (ben,) = rivals(party, address, "ben")
    ana.click(*ana.find("Ready"))
    grid = solution(ana.sees("24 left"))
    _, hand_column = ana.find("┌ Hand")
    for left, ((row, column), tile) in zip(range(23, -1, -1), grid.items(), strict=True):
        ana.click(*ana.find(tile, hand_column))
        ana.click(6 + row, 6 + 4 * column)
        ana.sees(f" {left} left")
    ana.click(*ana.find("d done"))
    assert ben.wait_for(phase="last_minute").players[0].stick == 4


def assert_is_tidy(player):
    """Every box's right border stands in the column of its corner."""
    for row, next_row in pairwise([*player.cells, None]):
        for column, cell in enumerate(row):
            if cell.data in ("┐", "│"):
                assert next_row, player.text
                assert next_row[column].data in tuple("│└┘←→"), player.text


@pytest.mark.parametrize("size", SIZES)
def test_every_screen_of_a_game_keeps_awkward_names_in_their_columns(party, size):
    names = ("R&D <b>", "李雷 👩‍💻", "e\u0301" * 3 + "long" * 48)
    ana, address = hosting(party, "--countdown", 2, "--target", 7, name="José", size=size)
    watcher = window(party, "watch", address, size=size)
    wrong, *others = rivals(party, address, *names)
    wrong.say("<b>\x1b[2J&amp;\n李雷")
    assert_is_tidy(ana.sees("José", "R&D <b>: <b>�[2J&amp; 李雷", "ééélonglong…"))
    ana.type(ENTER)
    assert_is_tidy(ana.sees("Get ready").sees("24 left", "R&D <b>"))
    columns = {width(line[: line.index("0 pt")]) for line in ana.lines if "0 pt" in line}
    assert len(columns) == 1
    hand = wrong.wait_for(phase="race").hand
    wrong.claim([" ".join(hand[start : start + 6]) for start in range(0, 24, 6)])
    for client in others:
        client.claim(pivitnet.solve(client.wait_for(phase="race").hand))
    assert_is_tidy(ana.sees("LAST MINUTE", "R&D <b> had a wrong grid"))
    assert_is_tidy(watcher.sees("last minute", "done: 4"))
    wrong.give_up()
    from_menu(ana, "Give up")
    ana.sees("Give up?").type(DOWN + ENTER)
    assert_is_tidy(ana.sees("= points", "Lost the stick.", "Your hand, solved"))
    assert re.search(r"[roygbp][1-6]!", ana.text)
    assert_is_tidy(watcher.sees("Standings", "R&D <b> · wrong" if size[0] > 24 else "scored"))
    ana.type("?")
    assert_is_tidy(ana.sees("A run is a line"))
    ana.type(ENTER)
    assert_is_tidy(ana.sees("pivot it"))


@pytest.mark.parametrize("size", SIZES)
def test_the_game_ends_with_a_winner_and_a_rematch_is_one_key(party, size):
    ana, ben = in_a_race(party, "--target", 6, size=size)
    assert re.search("▲ ▲" if size[0] > 24 else "▲[roygbp]2", ana.text)
    lay(ana).type("d")
    ben.wait_for(phase="last_minute")
    ben.give_up()
    assert_is_tidy(ana.sees("game over", "ana wins!"))
    ben.ready()
    ana.type(ENTER)
    assert [player.total for player in ben.wait_for(phase="race").players] == [0, 0]


def test_faults_are_marked_a_faulty_claim_asks_first_and_a_stick_can_be_returned(party):
    ana, ben, _ = in_a_race(party, others=("ben", "cho"))
    ana.type("d")
    ana.sees("You still have 24 tiles to place.").type(
        "".join(ana.hand()).upper().replace("**", "W") + "d"
    )
    ana.sees("Claim a faulty grid?", "six is the most").type(DOWN + ENTER)
    assert re.search(r"![roygbp][1-6]!", ana.sees("You hold the 4").text)
    ana.type("d")
    choose(ana, " Return the stick  ")
    ben.wait_for(lambda state: state.players[0].stick is None)
    ana.lacks("You hold")
    ana.type("u")
    ana.sees(" 1 left")


def test_a_trade_takes_a_choice_and_a_confirmation(party):
    ana, ben = in_a_race(party)
    tile = ana.hand()[0]
    ana.type(f"{tile}t{ENTER}")
    ana.sees("Choose a tile first").type(tile + ENTER)
    ana.sees(f"You traded {tile}", "●○")
    assert ben.wait_for(lambda state: state.players[0].tokens < 2).players[0].tokens == 1


def test_a_paste_or_a_held_key_cannot_trade_claim_or_leave(party):
    ana, ben, _ = in_a_race(party, others=("ben", "cho"))
    tile = ana.hand()[0]
    lay(ana).type(
        pasted(f"d\rt{tile}\r\x03\x03")
        + "t" * 30
        + ENTER * 30
        + "\x03" * 30
        + "/"
        + pasted("d\nt")
        + ENTER
    )
    ana.sees("ana: d t")
    assert (ben.state.players[0].stick, ben.state.players[0].tokens) == (None, 2)
    ana.type("u\x12" + "d" * 30 + ENTER + "/again" + ENTER)
    ana.sees("ana: again", "done: 4")


def test_the_lobby_sets_rules_adds_and_removes_bots_and_offers_a_practice_hand(party):
    ana, address = hosting(party)
    choose(ana, "Add a bot")
    ana.sees("Easy: about 6 minutes").type(ENTER)
    choose(ana.sees("easy-bot"), "Table and rules", "Remove a bot")
    ana.sees("┌ Remove a bot").type(ENTER)
    choose(ana.lacks("┌ Remove a bot"), "Table and rules")
    choose(ana.sees("┌ Table and rules").lacks("Remove a bot"), "Change the rules")
    ana.sees("┌ Change the rules").type(DOWN * 2 + ENTER)
    ana.sees("› no · as now", "nobody is ready").type(DOWN + ENTER)
    ana.sees("ana changes the rules (Runs of two: yes)")
    choose(ana.sees("Runs of two     yes"), "Ready")
    choose(ana.sees("Not ready"), "Practise meanwhile", "Against the clock")
    ana.sees("Take your time", "24 left")
    rivals(party, address, "ben")
    ana.sees("round 1", "ben")


def test_a_key_lists_the_partys_tables_and_moves_to_another_or_a_new_one(party):
    other = party.peer("ben", "host", "--table", "heron")
    other.wait_for()
    ana, _ = hosting(party, "--table", "otter")
    ana.sees("heron (lobby): ben").type("t")
    ana.sees("Stay at otter").type(DOWN + ENTER)
    other.wait_for(lambda state: len(state["players"]) == 2)
    ana.sees("Table heron").type("t")
    ana.sees("Open a new table").type(UP + ENTER)
    other.wait_for(lambda state: len(state["players"]) == 1)
    ana.lacks("Table heron")


def test_a_latecomer_watches_and_at_a_full_table_waits_for_a_seat(party):
    ana, ben, cho = party.table("ana ben cho")
    table = "--table", ana.state["table"]
    late = window(party, "join", ana.address, *table, "--name", "dev", "--port", 0)
    late.sees("has no free seat").type(ENTER)
    late.sees("as soon as a seat is free", "sticks 4 2")
    cho.ask("leave")
    late.sees("Watching", "play from the next round")
    for peer in ana, ben:
        peer.ask("give_up")
    late.sees("did not play").type(ENTER)
    ana.ask("ready"), ben.ask("ready")
    late.sees("round 2", "24 left")


def test_the_host_goes_in_one_calm_line_and_a_killed_player_has_their_grid_back(party):
    ana = party.peer("ana", "host", "--players", 3, *QUICK)
    cho = party.peer("cho", "join", ana.address)
    cho.wait_for()
    arguments = "--name", "ben", "--port", 0
    ben = window(party, "join", ana.address, *arguments).sees("Ready")
    ana.ask("ready"), cho.ask("ready"), ben.type(ENTER)
    keys = by_typing(solution(ben.sees("24 left")))
    ana.kill()
    ben.type(as_typed(keys))
    ben.sees("ana is away", "is hosting", " 0 left").process.kill()
    ben.exit_status()
    window(party, *arguments).sees("You are back", " 0 left").type("d")
    cho.wait_for(lambda state: cho.player("ben")["stick"] == 4)


def test_after_a_while_the_menu_offers_to_go_on_without_a_missing_peer(party):
    ana, address = hosting(party)
    ben = party.peer("ben", "join", address)
    ben.ask("ready"), ana.type(ENTER)
    ana.sees("24 left")
    ben.kill()
    lay(ana.sees("Waiting for ben", "  waiting")).type("d")
    from_menu(ana.sees("sent", "Esc offers to go on"), "Go on without ben")
    choose(ana.lacks("┌ Menu").sees("› Keep waiting"), " Go on without ben  ")
    ana.sees("done: 4")


def test_a_screen_left_untouched_reports_its_player_away_until_the_next_key(party):
    hasty = (
        "import cli.main, cli.terminal.flows.table as flow; "
        "import pivitnet.play.seat.idleness as idleness; "
        "idleness.IDLE_MS, flow.TICK_S = 1_000, 0.05; cli.main.main()"
    )
    ana, ben = in_a_race(party, program=[sys.executable, "-c", hasty])
    ben.wait_for(lambda state: state.players[0].away)
    ana.sees("shown as away").type(LEFT)
    ben.wait_for(lambda state: not state.players[0].away)


@pytest.mark.parametrize("size", SIZES)
def test_the_first_practice_offers_a_lesson_and_later_ones_do_not(party, size):
    ana = window(party, "practice", size=size).sees("New to Pivit?")
    ana.type(ENTER)
    moves = [ENTER * 6, "g3b3", "y1w", f"tp6{ENTER}r4", f"r5fr2{UP}r56", "d"]
    for number, keys in enumerate(moves, start=1):
        assert_is_tidy(ana.sees(f"step {number} of 6"))
        ana.type(keys)
    assert_is_tidy(ana.sees("That is the whole game", "The ladder", " 6 left"))
    window(party, "practice", size=size).sees("How do you want to practise?")


@pytest.mark.parametrize("size", SIZES)
def test_practice_against_the_clock_keeps_a_best_time_unless_there_was_a_hint(party, size):
    ana = window(party, "practice", "--bots", 0, "--seed", 1, size=size).sees("None yet.")
    lay(ana).type("d")
    assert_is_tidy(ana.sees("A personal best!", "1. 0:"))
    ana.type(ENTER)
    ana.sees("24 left").type("h")
    run = re.search(r"Hint: lay (.*) as shown", ana.sees("as shown").text)[1].split()
    hand = ana.hand()
    assert set(run) <= set(hand)
    ana.type(next(tile for tile in hand if tile not in run) + "u")
    ana.lacks("as shown").sees("24 left")
    lay(ana).type("d")
    assert "2. 0:" not in ana.sees("the time is not kept").text


def test_a_practice_game_against_bots_opens_no_socket_and_is_stored(party):
    options = "--bots 3 --skill instant --countdown 0 --target 6 --name ana"
    ana = window(party, "practice", *options.split())
    ana.sees("game over", "instant-bot")
    if sys.platform == "linux":
        assert "libzmq" not in Path(f"/proc/{ana.process.pid}/maps").read_text()
    for size in SIZES:
        replay = window(party, "replay", size=size).sees("round 1 is dealt", "step 1 of 5")
        assert_is_tidy(replay)
        replay.type(RIGHT * 9)
        assert_is_tidy(replay.sees("step 5 of 5", "= points"))
