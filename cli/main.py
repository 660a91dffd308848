"""The entry point: parse the command line, run one command, and turn trouble into a message."""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from pivitnet.game.rules import Refused
from pivitnet.words import Language, SetupError, UsageError
from pivitnet.words.language import COMMAND

from .commands.parser.arguments import parse
from .console.output import BAD_USAGE, NEGATIVE, warn
from .console.streams import OutputFailed, checked_output, errors_in_background

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None, command: str = COMMAND) -> int:
    """`command` is what was typed to start the game, which for a bundle is not `pivit`."""
    Language.command = command
    if not sys.warnoptions:  # A library's warnings are for programmers, who can ask with -W.
        warnings.simplefilter("ignore")
    with errors_in_background():
        return _run(sys.argv[1:] if argv is None else argv)


def _run(argv: Sequence[str]) -> int:
    try:
        with checked_output():
            options = parse(argv)
            # Imported on demand, so that each command loads only what it uses.
            status: int = import_module(f".commands.{options.module}", __package__).run(options)
    except (UsageError, SetupError) as error:
        warn(error.reason)
        return BAD_USAGE
    except Refused as refusal:
        warn(refusal.reason)
        return NEGATIVE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OutputFailed as failure:
        if failure.has_reader_left:  # As `head` does, once it has what it wants.
            return NEGATIVE
        warn(failure.reason)
        return BAD_USAGE
    return status
