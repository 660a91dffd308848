"""The verbs of `pivit admin`."""

from argparse import SUPPRESS, ArgumentParser

from pivitnet.core.table.text import read_name
from pivitnet.text.commands import usage

from ...console.output import say
from . import values

_VERBS = {
    "status": (usage.ADMIN_STATUS, None),
    "say": (usage.ADMIN_SAY, usage.A_TEXT),
    "kick": (usage.ADMIN_KICK, usage.A_NAME),
    "mute": (usage.ADMIN_MUTE, usage.A_NAME),
    "unmute": (usage.ADMIN_UNMUTE, usage.A_NAME),
    "ban": (usage.ADMIN_BAN, usage.A_NAME),
    "unban": (usage.ADMIN_UNBAN, usage.A_NAME),
    "close": (usage.ADMIN_CLOSE, usage.A_TABLE),
    "drain": (usage.ADMIN_DRAIN, None),
}
_AT_ONE_TABLE = ("say", "kick", "mute", "ban")


def add_verbs(parser: ArgumentParser) -> None:
    verbs = parser.add_subparsers(dest="verb", metavar=say(usage.A_COMMAND), required=True)
    name = values.checked(read_name)
    for word, (job, argument) in _VERBS.items():
        verb = verbs.add_parser(word, help=say(job), description=say(job), allow_abbrev=False)
        verb.set_defaults(words=[], table=None)
        if word == "say":
            verb.add_argument("words", nargs="+", type=values.text, metavar=say(usage.A_TEXT))
        elif argument:
            verb.add_argument("words", nargs=1, type=name, metavar=say(argument))
        if word in _AT_ONE_TABLE:
            verb.add_argument(
                "--table", type=name, metavar=say(usage.A_TABLE), help=say(usage.ADMIN_TABLE)
            )
        verb.add_argument("--json", action="store_true", default=SUPPRESS, help=say(usage.JSON))
