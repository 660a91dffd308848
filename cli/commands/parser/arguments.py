"""Reads the command line, and the config file that it names."""

import argparse
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NoReturn

from pivitnet.text import errors
from pivitnet.text.commands import usage
from pivitnet.words import BadInput, Language, Phrase, UsageError

from ...console.output import choose_language, say, saying_errors
from .commands import COMMANDS, add_language
from .values import wifi_of

_QUESTIONS = frozenset({"-h", "--help", "--version"})
"""Only these options make the parser print. Whatever else it says is an error."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(errors.SEE_HELP(cause=message, command=self.prog))

    def settings(self) -> dict[str, Action]:
        """The options that a config file may set, by their long names."""
        return {
            word.removeprefix("--"): action
            for word, action in self._option_string_actions.items()
            if word not in (*_QUESTIONS, "--config")
        }


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # Slow to import.

        from pivitnet.net.codec import PROTOCOL

        print(say(usage.VERSION(version=version("pivitnet"), protocol=PROTOCOL)))
        parser.exit()


def parse(argv: Sequence[str]) -> Namespace:
    """Read the command line, and choose the language of whoever ran it."""
    language, argv = take_language(argv)
    choose_language(language)
    with translating_argparse(), saying_errors() if _QUESTIONS.isdisjoint(argv) else nullcontext():
        return _parse(argv, is_language_typed=language is not None)


def _parse(argv: Sequence[str], *, is_language_typed: bool) -> Namespace:
    parser = _Parser(
        prog=Language.command.replace("%", "%%"),
        allow_abbrev=False,
        description=say(usage.DESCRIPTION),
        epilog=say(usage.EPILOG),
    )
    parser.add_argument("--version", action=_Version, nargs=0, help=say(usage.SHOW_VERSION))
    add_language(parser)
    commands = parser.add_subparsers(dest="command", metavar=say(usage.A_COMMAND))
    if not argv or (argv[0].startswith("-") and argv[0] not in _QUESTIONS):
        argv = ["play", *argv]
    if "join" in argv[2:4] and argv[1] in ("pivit", "py", "python3"):  # The lobby's line, pasted.
        argv = [argv[0], *argv[argv.index("join", 2) + 1 :]]
    for name, (module, job, groups) in COMMANDS.items():
        command = commands.add_parser(name, help=say(job), description=say(job), allow_abbrev=False)
        command.set_defaults(module=module)
        for add_group in (add_language, *groups) if name == argv[0] else ():
            add_group(command)
    options, unknown = parser.parse_known_args(argv)
    if unknown:
        commands.choices[options.command].error(say(_why_unknown(unknown)))
    if getattr(options, "config", None) is not None:
        words = _configured(commands.choices[options.command], options)
        options = parser.parse_args([argv[0], *words, *argv[1:]])
        if options.lang and not is_language_typed:
            choose_language(options.lang)
    if "wifi" in options:
        options.wifi = wifi_of(options)
    if getattr(options, "head_start", 0) and not getattr(options, "head_starts", True):
        raise UsageError(errors.HEAD_START_IS_RULED_OUT)
    if getattr(options, "headless", False):
        options.module = "headless"
        if options.head_start:
            raise UsageError(errors.HEAD_START_NEEDS_A_PLAYER)
    elif options.command == "host":
        _refuse_what_needs_headless(options)
    return options


def _configured(command: _Parser, typed: Namespace) -> list[str]:
    """The words that the config file stands for. Of a repeated option, the last counts."""
    from ...console import files
    from .config import read_config

    def read(text: str) -> dict[str, str]:
        words = read_config(text, command.settings())
        try:
            command.parse_args(list(words.values()))
        except UsageError as error:
            raise BadInput(error.reason) from None
        return words

    words = files.read(typed.config, read)
    overridden = ("web", "no-web") if typed.no_web or typed.web is not None else ()
    return [word for key, word in words.items() if key not in overridden]


def _refuse_what_needs_headless(options: Namespace) -> None:
    given = {
        "--lock-rules": options.lock_rules,
        "--log-format": options.log_format is not None,
        "--metrics": options.metrics is not None,
    }
    for option in filter(given.get, given):
        raise UsageError(errors.NEEDS_HEADLESS(option=option))


def _why_unknown(words: Sequence[str]) -> Phrase:
    """Refuse unknown words without repeating them, since one may be a mistyped password."""
    if words[0] in COMMANDS:
        return errors.COMMAND_COMES_FIRST(command=words[0])
    flags = [word.partition("=")[0] for word in words if word.startswith("--")]
    return errors.UNKNOWN_OPTION(option=flags[0]) if flags else errors.TOO_MANY_ARGUMENTS


def take_language(argv: Sequence[str]) -> tuple[str | None, list[str]]:
    """The value of the last `--lang`, wherever it stands, and the other words.

    One that has no value is left among them, for argparse to refuse.
    """
    value, others, waiting = None, [], list(argv)
    while waiting and waiting[0] != "--":
        word = waiting.pop(0)
        if word.startswith("--lang="):
            value = word.removeprefix("--lang=")
        elif word == "--lang" and waiting and not waiting[0].startswith("-"):
            value = waiting.pop(0)
        else:
            others.append(word)
    return value, others + waiting


@contextmanager
def translating_argparse() -> Iterator[None]:
    """argparse passes its words through its own `_`, and offers no other way to give it ours."""
    phrases = {phrase.english: phrase for phrase in usage.ARGPARSE}
    namespace = vars(argparse)
    usual = namespace["_"]
    namespace["_"] = lambda text: say(phrases[text]) if text in phrases else usual(text)
    try:
        yield
    finally:
        namespace["_"] = usual
