"""`pivit backup`: copy the store, in use or not."""

from argparse import Namespace

from pivitnet.storage.backup import BackupFailed, back_up
from pivitnet.storage.database import home
from pivitnet.text.commands import reports
from pivitnet.words import UsageError

from ..console.files import to_write
from ..console.output import SUCCESS, emit, say
from ..console.signals import raising_at_stop


def run(options: Namespace) -> int:
    target = to_write(options.file)
    try:
        with raising_at_stop():  # Unwinding removes the unfinished copy.
            back_up(home(), target)
    except BackupFailed as failure:
        raise UsageError(failure.reason) from None
    if options.json:
        emit({"file": str(target), "bytes": target.stat().st_size})
    else:
        print(say(reports.BACKED_UP(file=str(target))))
    return SUCCESS
