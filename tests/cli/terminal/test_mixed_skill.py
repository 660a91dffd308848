"""An expert and a beginner at one table, and the daily hand, by keys in a real terminal."""

import pivitnet

from ...support.terminals import DOWN, ENTER, window
from .test_pages import hosting, lay, rivals


def test_an_expert_keeps_her_stick_and_practises_and_a_beginner_finishes_after_the_score(party):
    ana, address = hosting(party)
    options = "--name", "bea", "--port", 0, "--head-start", 18
    bea = window(party, "join", address, *options, home="bea", size=(20, 60)).sees("Ready")
    (cho,) = rivals(party, address, "cho")
    ana.sees("head start 18").type(ENTER), bea.type(ENTER)
    bea.sees(" 6 left").type("h")
    bea.sees("No hints in a race")

    lay(ana.sees("24 left")).type("d")
    ana.sees("k keep it").type("k")
    ana.sees("Keep the stick for good?").type(DOWN + ENTER)
    ana.sees("n practise").type("n")
    ana.sees("24 left", "called back")
    cho.claim(pivitnet.solve(cho.wait_for(phase="race").hand)), cho.pause()
    ana.sees("bea +18", "score")

    bea.sees("score").type("f")
    bea.sees("Finish your grid", " 6 left").type("h")
    bea.sees("Hint: lay")


def test_the_daily_hand_gives_lines_for_a_chat_and_is_remembered(party):
    first = window(party, "practice", "--daily")
    lay(first.sees("24 left")).type("d")
    first.sees("Pivit, the hand of", "Streak: 1 day")
    window(party, "practice", "--daily").sees("Streak: 1 day", "Play it again")
