"""Where a bundle begins. Any Python must be able to run this, even 2.7, to be told why not."""

import sys

from ..text import starting as words

OLDEST = (3, 11)

if sys.version_info[:2] < OLDEST:
    sys.stderr.write("pivit: " + words.OLD_PYTHON.format(*sys.version_info) + "\n")
    sys.exit(2)
