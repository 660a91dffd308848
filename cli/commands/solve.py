"""`pivit solve`: print a correct grid for each hand, or why it has none."""

from argparse import Namespace

from pivitnet.game.grid import rows_of
from pivitnet.game.notation import read_hands
from pivitnet.game.tiles import Hand
from pivitnet.puzzles import Undecided, decide
from pivitnet.text.commands import reports
from pivitnet.words import ENGLISH, Text

from ..console import files
from ..console.output import NEGATIVE, SUCCESS, emit, say


def run(options: Namespace) -> int:
    hands = files.read(options.file, read_hands)
    status = SUCCESS
    for number, hand in enumerate(hands, start=1):
        solvable, rows, why = _answer(hand, options.young)
        status = status if solvable else NEGATIVE
        if options.json:
            details = {"grid": rows} if solvable else {"why": ENGLISH.say(why)}
            emit({"solvable": solvable, **details})
            continue
        if len(hands) > 1:
            print("#" if number == 1 else "\n#", say(reports.HAND(number=number)))
        failure = reports.UNDECIDED(why=why) if solvable is None else reports.NO_SOLUTION(why=why)
        print("\n".join(rows) or say(failure), flush=True)
    return status


def _answer(hand: Hand, young: bool) -> tuple[bool | None, list[str], Text]:
    try:
        grid, why = decide(hand, young)
    except Undecided as undecided:
        return None, [], undecided.reason
    return grid is not None, rows_of(grid) if grid else [], why or ""
