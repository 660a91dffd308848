"""`pivit bundle`: write the one file that runs the game with nothing installed."""

import sys
from argparse import Namespace
from pathlib import Path

from pivitnet.bundle import digest, remember
from pivitnet.bundle.build import build
from pivitnet.bundle.launcher import command_for
from pivitnet.text.commands import reports as words

from ..console.files import to_write
from ..console.output import SUCCESS, emit, say
from ..console.signals import raising_at_stop


def run(options: Namespace) -> int:
    target = to_write(options.file)
    if not options.json and sys.stdout.isatty():
        print(say(words.FETCHING), flush=True)
    with raising_at_stop():  # Unwinding removes the unfinished file.
        build(target, Path(__file__).parents[1])
    remember(target)
    size = target.stat().st_size
    if options.json:
        emit({"file": str(target), "bytes": size, "sha256": digest(target)})
    else:
        megabytes, command = round(size / 1e6), command_for(str(target))
        print(say(words.WRITTEN(file=str(target), megabytes=megabytes, command=command)))
        print(say(words.HASH(digest=digest(target))))
    return SUCCESS
