"""`--config`: a TOML file of options, turned into words to put before those that were typed."""

import re
import tomllib
from argparse import Action
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from pivitnet.text import errors
from pivitnet.words import BadInput
from pivitnet.words.language import Untranslated

_TEXTS = frozenset({"lang", "log-format", "name", "password", "table", "wifi"})
"""These keys must be text: as a number, `password = 1.10` would silently become another."""
_EXAMPLES = 'table = "club"', "lock-rules = true"


def read_config(text: str, options: Mapping[str, Action]) -> dict[str, str]:
    """Return the command-line word for each key that is set. `options` has their long names."""
    try:
        settings = tomllib.loads("\n".join(re.split(r"\r\n?|\n", text)))
    except tomllib.TOMLDecodeError as error:
        where = re.search(r"at line (\d+)", str(error))
        line = int(where[1]) if where else len(text.splitlines())
        cause = Untranslated.paraphrased(str(error), errors.TOML_FAULT_ON_LINE(line=line))
        raise BadInput(errors.NOT_TOML(cause=cause, examples=list(_EXAMPLES))) from None
    return {key: word for key, value in settings.items() if (word := _word(key, value, options))}


def _word(key: str, value: Any, options: Mapping[str, Action]) -> str | None:
    if isinstance(value, dict):
        raise BadInput(errors.NO_SECTIONS(key=key))
    if key not in options:
        if guesses := get_close_matches(key.lower(), options, 1, 0.75):
            raise BadInput(errors.MISSPELT_KEY(key=key, guess=guesses[0]))
        raise BadInput(errors.UNKNOWN_KEY(key=key))
    if options[key].nargs == 0:
        if not isinstance(value, bool):
            raise BadInput(errors.KEY_TAKES_A_SWITCH(key=key))
        opposites = [word for word in options[key].option_strings if word != f"--{key}"]
        return f"--{key}" if value else next(iter(opposites), None)
    if key in _TEXTS and not isinstance(value, str):
        raise BadInput(errors.KEY_TAKES_TEXT(key=key))
    if type(value) not in (str, int, float):
        raise BadInput(errors.KEY_TAKES_A_NUMBER(key=key))
    return f"--{key}={value}"
