"""Practice and the lesson."""

from typing import NamedTuple

from ..play.daily import Attempt
from ..play.lesson import LessonView, Topic
from ..play.practice import Exercise, HandView, PracticeView
from ..play.solo import Ending
from ..words import Phrase, Text
from . import lobby, menus
from .durations import minutes
from .results import day_of
from .status import building_status
from .styled import StyledText

OFFER_LESSON = Phrase("New to Pivit? A lesson takes one minute.")
OFFER_IN_THE_LOBBY = Phrase("New to Pivit? Press L for a one-minute lesson.")
TAKE_THE_LESSON = Phrase("Take the lesson")
SKIP_IT = Phrase("Skip it")
ASK_HOW = Phrase("How do you want to practise?")
AGAINST_BOTS = Phrase("Against one bot"), Phrase("Against two bots"), Phrase("Against three bots")
EXERCISES = {
    Exercise.LESSON: TAKE_THE_LESSON,
    Exercise.LADDER: Phrase("The ladder: 18, 12, then 6 tiles laid"),
    Exercise.HAND: Phrase("Against the clock"),
    Exercise.DAILY: Phrase("The daily hand"),
    Exercise.OWN_GRID: Phrase("Finish your grid"),
}

HEADER = Phrase("practice")
GIVE_UP = Phrase("Give up, and see a solution")
BACK_TO_THE_TABLE = Phrase("Back to the table")
OTHER_PRACTICE = Phrase("Other practice")
BEST_TIMES = Phrase("Your best times")
NO_TIMES_YET = Phrase("None yet.")

# The daily hand
AT_THIS_PARTY = Phrase("At this party")
ASK_HINT = Phrase("Take a hint?")
HINT_COSTS_THE_TIME = Phrase("Your streak can go on, but today's time is not kept.")
ENDS_THE_STREAK = Phrase("That ends your first attempt, and your streak.")
_BLOCK_MS = 60_000
_MOST_BLOCKS = 10

# The lesson
LESSON_HEADER = Phrase("lesson")
END_THE_LESSON = Phrase("End the lesson")
STEP_DONE = Phrase("Good.")
LESSON_DONE = Phrase("That is the whole game. Now try a real hand: most of it is laid for you.")


def heading_of(view: PracticeView) -> tuple[Text, Text]:
    """A title, and a detail."""
    if isinstance(view, LessonView):
        return TOPICS[view.topic].title, menus.STEP_OF(step=view.step, steps=view.steps)
    if view.daily:
        return EXERCISES[Exercise.DAILY], day_of(view.daily.first.day)
    if view.exercise is Exercise.OWN_GRID:
        return EXERCISES[Exercise.OWN_GRID], ""
    laid = lobby.head_start_value(view.solo.head_start) if view.solo.head_start else ""
    return Phrase("The ladder") if view.exercise is Exercise.LADDER else Phrase("Practice"), laid


def about(view: PracticeView) -> Text:
    if isinstance(view, LessonView):
        return TOPICS[view.topic].explanation
    if view.daily and view.daily.is_first:
        return Phrase("Everyone has this hand today. Your first attempt is timed.")
    if view.exercise is Exercise.OWN_GRID:
        return Phrase("For no points, until the next deal.")
    if view.solo.head_start:
        return Phrase("Fit the rest around the tiles that are laid. You can move any of them.")
    return Phrase("Take your time, and ask for a hint if you are stuck.")


def status_of(view: PracticeView) -> StyledText | None:
    """In the lesson, its task stands for a hint to lay tiles."""
    if isinstance(view, LessonView):
        hint = view.builder.hint
        return building_status(view.builder._replace(hint=hint if hint and hint.lift else None))
    if view.solo.builder is None:
        return StyledText(menus.SHUFFLING, "dim")
    return (
        StyledText(_outcome(view), "good")
        if view.solo.ending
        else building_status(view.solo.builder)
    )


def next_step(view: HandView) -> Text:
    if view.exercise is Exercise.OWN_GRID:
        return BACK_TO_THE_TABLE
    if view.daily:
        return Phrase("Play it again")
    if view.next_head_start:
        return Phrase("Next: {tiles} tiles laid")(tiles=view.next_head_start)
    return Phrase("New hand")


def lines_to_share(attempt: Attempt) -> list[Text]:
    """They say how it went, and nothing of the hand. A square is a minute."""
    if not attempt.is_finished:
        return []
    time = minutes(attempt.spent_ms)
    blocks = "🟨" if attempt.was_hinted else "🟩"
    return [
        Phrase("Pivit, the hand of {day}")(day=day_of(attempt.day)),
        Phrase("Done in {time}, with a hint")(time=time)
        if attempt.was_hinted
        else Phrase("Done in {time}")(time=time),
        blocks * min(_MOST_BLOCKS, 1 + attempt.spent_ms // _BLOCK_MS) + "🔁" * len(attempt.given),
        Phrase("Streak: {count} day", "Streak: {count} days")(count=attempt.streak),
    ]


def _outcome(view: HandView) -> Text:
    solo, time = view.solo, minutes(view.solo.elapsed_ms)
    if solo.ending is Ending.GAVE_UP:
        return Phrase("Here is one way to do it.") if solo.advice and solo.advice.grid else ""
    if view.exercise is Exercise.OWN_GRID:
        return Phrase("Done! You have finished your grid.")
    if view.is_a_personal_best:
        return Phrase("Done in {time}. A personal best!")(time=time)
    keeps_times = view.best_times_ms is not None or (view.daily and view.daily.is_first)
    if solo.ending is Ending.DONE_WITH_A_HINT and keeps_times:
        return Phrase("Done in {time}. With a hint, the time is not kept.")(time=time)
    return Phrase("Done in {time}.")(time=time)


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
        Phrase("Lay g3 and b3 in line with r3, as shown."),
    ),
    Topic.WILDS: Teaching(
        Phrase("Wilds"),
        Phrase("A wild stands for any one tile. You never have to say which."),
        Phrase(
            "Lay y1 in line with r1, then press w for the wild.",
            touch="Lay y1 and ** in line with r1, as shown.",
        ),
    ),
    Topic.TRADES: Teaching(
        Phrase("Trades"),
        Phrase(
            "p6 fits nowhere. Twice a round you may trade a tile, "
            "but each token that you keep is worth a point."
        ),
        Phrase(
            "Press t, type p6, press Enter. Then add the new tile to the reds.",
            touch="Tap p6, then Trade. Add the new tile to the reds.",
        ),
    ),
    Topic.TWINS: Teaching(
        Phrase("Identical tiles"),
        Phrase(
            "Twins can never share a run, so they are the hardest to fit. In a real hand, "
            "place identical tiles first."
        ),
        Phrase("Lay r6 and both r5 as shown, with the twins in different runs."),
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
