"""Practice and the lesson."""

from typing import NamedTuple

from ..play.lesson import Topic
from ..play.solo import Ending
from ..words import Phrase

OFFER_LESSON = Phrase("New to Pivit? A lesson takes one minute.")
OFFER_IN_THE_LOBBY = Phrase("New to Pivit? Press L for a one-minute lesson.")
TAKE_THE_LESSON = Phrase("Take the lesson")
SKIP_IT = Phrase("Skip it")
ASK_HOW = Phrase("How do you want to practise?")
BY_NUMBER_OF_BOTS = (
    Phrase("Against the clock"),
    Phrase("Against one bot"),
    Phrase("Against two bots"),
    Phrase("Against three bots"),
)
THE_LESSON = Phrase("The one-minute lesson")

# Against the clock
HEADER = Phrase("practice")
NEW_HAND = Phrase("New hand")
GIVE_UP = Phrase("Give up, and see a solution")
BACK_TO_THE_TABLE = Phrase("Back to the table")
BEST_TIMES = Phrase("Your best times")
NO_TIMES_YET = Phrase("None yet.")
JUST_PRACTICE = Phrase("Just practice")
ENDS_WITH_THE_WAIT = Phrase("This ends when the game starts.")


def ending(ending: Ending, time: str) -> Phrase:
    match ending:
        case Ending.DONE:
            return Phrase("Done in {time}.")(time=time)
        case Ending.PERSONAL_BEST:
            return Phrase("Done in {time}. A personal best!")(time=time)
        case Ending.DONE_WITH_A_HINT:
            return Phrase("Done in {time}. With a hint, the time is not kept.")(time=time)
        case Ending.GAVE_UP:
            return Phrase("Press Enter for a new hand.")


# The lesson
LESSON_HEADER = Phrase("lesson")
END_THE_LESSON = Phrase("End the lesson")
STEP_DONE = Phrase("Good.")
LESSON_DONE = Phrase("That is the whole game. Now try a real hand.")


class Teaching(NamedTuple):
    title: Phrase
    explanation: Phrase
    task: Phrase


TOPICS = {
    Topic.RUNS: Teaching(
        Phrase("Runs"),
        Phrase(
            "A run is three or more tiles in a line: one colour with no design twice, "
            "or one design with no colour twice."
        ),
        Phrase(
            "Lay the three reds: press Enter twice for each, or type r123.",
            touch="Lay r1 r2 r3 in a row: tap a tile, then its place.",
        ),
    ),
    Topic.CROSSINGS: Teaching(
        Phrase("Crossings"),
        Phrase(
            "All your tiles must join up, as in a crossword. r3 is in a red run, "
            "and can be in a run of 3s as well."
        ),
        Phrase("Lay g3 and b3 below r3."),
    ),
    Topic.WILDS: Teaching(
        Phrase("Wilds"),
        Phrase("A wild stands for any one tile. You never have to say which."),
        Phrase(
            "Lay y1 below r1, then press w for the wild.",
            touch="Lay y1 below r1, and ** below that.",
        ),
    ),
    Topic.TRADES: Teaching(
        Phrase("Trades"),
        Phrase(
            "p6 fits nowhere. Twice a round you may trade a tile, "
            "but each token that you keep is worth a point."
        ),
        Phrase(
            "Press t, type p6, press Enter. Then lay the new tile after r3.",
            touch="Tap p6, then Trade. Lay the new tile after r3.",
        ),
    ),
    Topic.TWINS: Teaching(
        Phrase("Identical tiles"),
        Phrase(
            "Twins can never share a run, so they are the hardest to fit. In a real hand, "
            "place identical tiles first."
        ),
        Phrase(
            "Lay one r5 after r4. Then go above r2, and lay the other r5 and r6.",
            touch="Lay one r5 after r4. Lay the other r5 and r6 above r2.",
        ),
    ),
    Topic.DONE: Teaching(
        Phrase("Done", context="a lesson's title"),
        Phrase(
            "A real hand has 24 tiles. The first to finish takes the 4-point stick, "
            "the next the 2, then the 1."
        ),
        Phrase("Press d to claim done.", touch="Tap Done to claim."),
    ),
}
