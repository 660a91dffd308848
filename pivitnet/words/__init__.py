"""How anything is put into words, and the sentence for each reason that the library gives.

The rest of the library holds no English. It gives a `Reason`: a code and its arguments. A front end
turns that into a sentence with its viewer's `Language`, and `str` gives the English that the public
API carries as `message`.
"""

from .errors import BadInput, ReasonError, SetupError, UsageError, system_cause
from .language import ENGLISH, Language, Phrase, Text
from .reasons import Reason, Why

__all__ = [
    "ENGLISH",
    "BadInput",
    "Language",
    "Phrase",
    "Reason",
    "ReasonError",
    "SetupError",
    "Text",
    "UsageError",
    "Why",
    "system_cause",
]
