"""What the options that several commands share come to, with their defaults."""

import os
from argparse import Namespace

from pivitnet.core.table.text import plain, read_name, read_password
from pivitnet.game.rules import Rules
from pivitnet.words import BadInput, UsageError


def name_of(options: Namespace) -> str:
    return options.name or login_name()


def login_name() -> str:
    import getpass

    try:
        return read_name(plain(getpass.getuser()))
    except (OSError, KeyError, ValueError):
        return "player"


def password_of(options: Namespace) -> str | None:
    given = os.environ.get("PIVIT_PASSWORD") if options.password is None else options.password
    try:
        return read_password(given)
    except BadInput as error:
        raise UsageError(error.reason) from None


def rules_of(options: Namespace, defaults: Rules = Rules()) -> Rules:
    return defaults._replace(
        **{name: getattr(options, name) for name in Rules._fields if name in options}
    )


def has_rules(options: Namespace) -> bool:
    return options.seed is not None or any(name in options for name in Rules._fields)
