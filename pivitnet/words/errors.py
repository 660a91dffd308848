"""Exceptions that carry a reason, and reasons for the system's own errors.

Those reach us as a code and the system's English. Whoever reads English gets that as it is. For the
others, the code picks a phrase of ours.
"""

import errno

from .language import Phrase, Text, Untranslated


class ReasonError(Exception):
    """An error whose `reason` can be said in any language. As a string, it is in English."""

    def __init__(self, reason: Text = "") -> None:
        super().__init__(str(reason))
        self.reason = reason


class BadInput(ReasonError, ValueError):
    """Text that a person gave is not what it should be: a grid, a hand, a name or an address."""


class UsageError(ReasonError):
    """Bad usage, unreadable input or no terminal. The reason names the cause and the way out."""


class SetupError(ReasonError):
    """This machine cannot do what was asked. The reason says why, and the way out."""


_DISK_FULL = Phrase("the disk is full")
_DISK_FAILED = Phrase("the disk could not be read or written")
_NOT_PERMITTED = Phrase("permission was denied")
_READ_ONLY = Phrase("it can only be read")
_IN_USE = Phrase("it is in use")
_NO_MEMORY = Phrase("there is not enough memory")
_TOO_MANY_FILES = Phrase("too many files are open")

_BY_ERRNO = {
    errno.EACCES: _NOT_PERMITTED,
    errno.EADDRINUSE: _IN_USE,
    errno.EADDRNOTAVAIL: Phrase("the address is not one of this machine's"),
    errno.EBADF: Phrase("it is not open for that"),
    errno.EBUSY: _IN_USE,
    errno.EDQUOT: Phrase("your share of the disk is full"),
    errno.EEXIST: Phrase("a file of that name exists"),
    errno.EFBIG: Phrase("the file is too large"),
    errno.EINVAL: Phrase("the system does not accept it"),
    errno.EIO: _DISK_FAILED,
    errno.EISDIR: Phrase("it is a folder"),
    errno.ELOOP: Phrase("its links go round in a circle"),
    errno.EMFILE: _TOO_MANY_FILES,
    errno.ENAMETOOLONG: Phrase("the name is too long"),
    errno.ENETDOWN: Phrase("the network is down"),
    errno.ENFILE: _TOO_MANY_FILES,
    errno.ENOBUFS: _NO_MEMORY,
    errno.ENODEV: Phrase("there is no such device"),
    errno.ENOENT: Phrase("there is no such file or folder"),
    errno.ENOMEM: _NO_MEMORY,
    errno.ENOSPC: _DISK_FULL,
    errno.ENOTDIR: Phrase("part of the path is not a folder"),
    errno.EPERM: _NOT_PERMITTED,
    errno.EROFS: _READ_ONLY,
    10013: _NOT_PERMITTED,  # WSAEACCES, from a socket on Windows.
}
_BY_SQLITE_CODE = {
    "BUSY": _IN_USE,
    "CANTOPEN": Phrase("it cannot be opened"),
    "CORRUPT": Phrase("it is damaged"),
    "FULL": _DISK_FULL,
    "IOERR": _DISK_FAILED,
    "LOCKED": _IN_USE,
    "NOMEM": _NO_MEMORY,
    "NOTADB": Phrase("it is not a database"),
    "PERM": _NOT_PERMITTED,
    "READONLY": _READ_ONLY,
}


def system_cause(error: Exception) -> str:
    """What the operating system or SQLite says went wrong. A rare cause stays in English."""
    if isinstance(error, OSError):
        english = error.strerror or str(error)
        return Untranslated.paraphrased(english, _BY_ERRNO.get(error.errno or 0))
    name: str = getattr(error, "sqlite_errorname", "")  # Such as SQLITE_IOERR_WRITE.
    code = name.removeprefix("SQLITE_").partition("_")[0]
    return Untranslated.paraphrased(str(error), _BY_SQLITE_CODE.get(code))
