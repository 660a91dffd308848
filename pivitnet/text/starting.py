"""Why a bundle cannot start. No catalogue is unpacked by then, so these are plain English.

A bundle holds a copy of this file, which even Python 2.7 must be able to run.
"""

OLD_PYTHON = "this needs Python 3.11 or later, not {}.{}"
NOT_CPYTHON = "this file needs CPython, and this is {}"
FREE_THREADED = "this file needs the usual build of Python, not the free-threaded one"
NOT_64_BIT = "this file needs a 64-bit Python, and this one is 32-bit"
OLD_GLIBC = "on Linux this file needs glibc 2.28 or later, which this system lacks"
OLD_MACOS = "on a Mac this file needs macOS 13 or later"
OTHER_SYSTEM = "this file is for {}, and this system is {}"
DAMAGED = "{} is damaged: copy it again"
CANNOT_UNPACK = "cannot unpack the game ({}): set PIVIT_HOME to a folder that can take 30 MB"
NO_PROGRAMS = "programs may not run from {}"
