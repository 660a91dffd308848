"""The commands, and the options that each takes. `docs/commands.md` describes them."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from collections.abc import Callable, Sequence
from functools import partial

from pivitnet.core.table import limits
from pivitnet.core.table.links import HIGHEST_PORT
from pivitnet.core.table.player_text import read_name
from pivitnet.game.rules import (
    FEWEST_PLAYERS,
    HEAT_ROUNDS,
    HEAT_RULES,
    HIGHEST_TARGET,
    MOST_PLAYERS,
)
from pivitnet.text import languages
from pivitnet.text.commands import usage
from pivitnet.words import Phrase

from ...console.output import say
from . import values

_Add = Callable[..., object]
"""The `add_argument` of a parser, or of a group of its options."""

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


SKILLS = ("easy", "normal", "hard", "instant")


def add_language(parser: ArgumentParser) -> None:
    """List `--lang` in the help. `take_language` has already read it."""
    parser.add_argument("--lang", metavar="|".join(languages.codes()), help=say(usage.LANGUAGE))


def _number(add: _Add, flag: str, least: int, most: int, job: Phrase, **more: object) -> None:
    add(flag, type=values.whole(least, most), metavar="N", help=say(job), **more)


def _seconds(add: _Add, flag: str, dest: str, job: Phrase, **more: object) -> None:
    add(flag, dest=dest, type=values.milliseconds, metavar="S", help=say(job), **more)


def _single_port(add: _Add, flag: str, job: Phrase) -> None:
    """Unlike the game's own port, this one needs no second above it."""
    add(flag, type=values.whole(0, HIGHEST_PORT + 1), metavar=say(usage.A_PORT), help=say(job))


def _json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=say(usage.JSON))


def _name(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--name", type=values.checked(read_name), metavar=say(usage.A_NAME), help=say(usage.NAME)
    )


def _table(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--table", type=values.checked(read_name), metavar=say(usage.A_NAME), help=say(usage.TABLE)
    )


def _password(parser: ArgumentParser) -> None:
    parser.add_argument("--password", metavar=say(usage.A_TEXT), help=say(usage.PASSWORD))


def _address(parser: ArgumentParser, nargs: str | None = None) -> None:
    add, read = parser.add_argument, values.checked(values.address)
    add("address", nargs=nargs, type=read, metavar=say(usage.AN_ADDRESS), help=say(usage.ADDRESS))


_optional_address = partial(_address, nargs="?")


def _wifi(parser: ArgumentParser) -> None:
    parser.add_argument("--wifi", metavar=say(usage.A_NAME), help=say(usage.WIFI))


def _serving(parser: ArgumentParser) -> None:
    _number(parser.add_argument, "--port", 0, HIGHEST_PORT, usage.PORT)
    _single_port(parser.add_argument, "--ssh", usage.SSH)
    add = parser.add_mutually_exclusive_group().add_argument
    _single_port(add, "--web", usage.WEB)
    add("--no-web", action="store_true", help=say(usage.NO_WEB))


def _seed(parser: ArgumentParser) -> None:
    _number(parser.add_argument, "--seed", -(10**20), 10**20, usage.SEED)


def _rules(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(say(usage.RULES), argument_default=SUPPRESS).add_argument
    _number(add, "--players", FEWEST_PLAYERS, MOST_PLAYERS, usage.PLAYERS)
    _rules_of_play(add, usage.TARGET, usage.ROUND_LIMIT)
    _seed(parser)


def _tournament(parser: ArgumentParser) -> None:
    add = parser.add_argument
    _number(add, "--heats", 1, limits.HEATS, usage.HEATS)
    _number(add, "--rounds", 1, limits.HEAT_ROUNDS, usage.HEAT_ROUNDS(rounds=HEAT_ROUNDS))
    _number(add, "--players", FEWEST_PLAYERS, limits.ENTRANTS, usage.ENTRANTS, dest="entrants")
    _number(add, "--plan", FEWEST_PLAYERS, limits.ENTRANTS, usage.PLAN)
    _rules_of_play(
        parser.add_argument_group(say(usage.HEAT_RULES), argument_default=SUPPRESS).add_argument,
        usage.HEAT_TARGET(target=str(HEAT_RULES.target)),
        usage.HEAT_ROUND_LIMIT(seconds=(HEAT_RULES.round_limit_ms or 0) // 1000),
    )
    _seed(parser)


def _rules_of_play(add: _Add, target: Phrase, round_limit: Phrase) -> None:
    add("--young", action="store_true", help=say(usage.YOUNG))
    add("--assist", action=BooleanOptionalAction, help=say(usage.ASSIST))
    add("--solvable", action=BooleanOptionalAction, help=say(usage.SOLVABLE))
    add("--same-hand", action="store_true", help=say(usage.SAME_HAND))
    add("--head-starts", action=BooleanOptionalAction, help=say(usage.HEAD_STARTS))
    _number(add, "--target", 1, HIGHEST_TARGET, target)
    _seconds(add, "--countdown", "countdown_ms", usage.COUNTDOWN)
    _seconds(add, "--last-minute", "last_minute_ms", usage.LAST_MINUTE)
    _seconds(add, "--round-limit", "round_limit_ms", round_limit)


def _headless(parser: ArgumentParser) -> None:
    parser.add_argument("--headless", action="store_true", help=say(usage.HEADLESS))
    parser.add_argument("--config", metavar=say(usage.A_FILE), help=say(usage.CONFIG))
    add = parser.add_argument_group(say(usage.FOR_A_HEADLESS_HOST)).add_argument
    add("--lock-rules", action="store_true", help=say(usage.LOCK_RULES))
    add("--log-format", choices=("text", "json"), help=say(usage.LOG_FORMAT))
    _single_port(add, "--metrics", usage.METRICS)


def _skill(parser: ArgumentParser) -> None:
    parser.add_argument("--skill", choices=SKILLS, default="normal", help=say(usage.SKILL))


def _practice(parser: ArgumentParser) -> None:
    _number(parser.add_argument, "--bots", 0, MOST_PLAYERS - 1, usage.BOTS)
    parser.add_argument("--lesson", action="store_true", help=say(usage.LESSON))
    parser.add_argument("--daily", action="store_true", help=say(usage.DAILY))


def _head_start(parser: ArgumentParser) -> None:
    read = values.checked(values.head_start)
    parser.add_argument(
        "--head-start", type=read, default=0, metavar="N", help=say(usage.HEAD_START)
    )


def _bot(parser: ArgumentParser) -> None:
    _number(parser.add_argument, "--count", 1, 256, usage.COUNT, default=1)


def _watch(parser: ArgumentParser) -> None:
    parser.add_argument("--live", action="store_true", help=say(usage.LIVE))
    _single_port(parser.add_argument, "--web", usage.WEB_PROJECTOR)


def _puzzle(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar=say(usage.A_FILE), help=say(usage.FILE))
    parser.add_argument("--young", action="store_true", help=say(usage.YOUNG))


def _loadtest(parser: ArgumentParser) -> None:
    add = parser.add_argument
    _number(add, "--tables", 1, limits.TABLES, usage.LOAD_TABLES, default=4)
    add("--rounds", type=values.whole(1, 10**9), metavar="R", help=say(usage.LOAD_ROUNDS))
    _seconds(add, "--seconds", "duration_ms", usage.LOAD_SECONDS)
    _number(add, "--processes", 1, 64, usage.LOAD_PROCESSES, default=1)
    add(
        "--mix",
        type=values.mixes,
        default=frozenset(),
        metavar=say(usage.A_LIST),
        help=say(usage.LOAD_MIX(mixes=",".join(values.MIXES))),
    )
    _seconds(add, "--timeout", "patience_ms", usage.LOAD_TIMEOUT, default=20_000)
    _seconds(add, "--ramp", "ramp_ms", usage.LOAD_RAMP, default=0)
    add(
        "--max-p99",
        dest="max_p99_ms",
        type=values.latency_ms,
        metavar=say(usage.A_LATENCY),
        help=say(usage.LOAD_MAX_P99),
    )
    for name, least, job in ("stagger", 1, usage.LOAD_STAGGER), ("lag", 0, usage.LOAD_LAG):
        add(
            f"--{name}",
            type=values.whole(least, 1_000),
            metavar=say(usage.A_LATENCY),
            help=say(job),
        )
    add("--junit", metavar=say(usage.A_FILE), help=say(usage.LOAD_JUNIT))
    add("--samples", metavar=say(usage.A_FILE), help=say(usage.LOAD_SAMPLES))
    add("--peers", action="store_true", help=say(usage.LOAD_PEERS))
    add("--kill-host", action="store_true", help=say(usage.KILL_HOST))
    _seed(parser)


def _replay(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", type=values.text, metavar=say(usage.A_GAME), help=say(usage.GAME)
    )
    parser.add_argument("--list", action="store_true", help=say(usage.LIST))


def _since(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--since", type=values.moment, metavar=say(usage.A_TIME), help=say(usage.SINCE)
    )


def _results(parser: ArgumentParser) -> None:
    add, end = parser.add_argument, partial(values.moment, is_an_end=True)
    add("file", nargs="?", metavar=say(usage.A_FILE), help=say(usage.RESULTS_FILE))
    _since(parser)
    add("--until", type=end, metavar=say(usage.A_TIME), help=say(usage.UNTIL))


def _stats(parser: ArgumentParser) -> None:
    parser.add_argument("--party", action="store_true", help=say(usage.STATS_PARTY))
    _since(parser)
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help=say(usage.STATS_JSON))
    formats.add_argument("--csv", action="store_true", help=say(usage.STATS_CSV))


def _backup(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar=say(usage.A_FILE), help=say(usage.BACKUP_FILE))


def _bundle(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar=say(usage.A_FILE), help=say(usage.BUNDLE_FILE))


_PEER = (_name, _head_start, _table, _password, _serving, _wifi, _json)
COMMANDS: dict[str, tuple[str, Phrase, Sequence[Callable[[ArgumentParser], None]]]] = {
    "play": ("play", usage.PLAY, (*_PEER, _rules)),
    "join": ("play", usage.JOIN, (_address, *_PEER)),
    "host": ("play", usage.HOST, (_headless, *_PEER, _rules)),
    "practice": ("practice", usage.PRACTICE, (_name, _head_start, _practice, _skill, _rules)),
    "bot": ("bot", usage.BOT, (_optional_address, _bot, _skill, _name, _table, _password, _json)),
    "watch": ("watch", usage.WATCH, (_optional_address, _watch, _table, _wifi, _password, _json)),
    "tournament": (
        "tournament",
        usage.TOURNAMENT,
        (_optional_address, _tournament, _wifi, _password, _json),
    ),
    "tables": ("tables", usage.TABLES, (_optional_address, _password, _json)),
    "check": ("check", usage.CHECK, (_puzzle, _json)),
    "solve": ("solve", usage.SOLVE, (_puzzle, _json)),
    "loadtest": ("loadtest", usage.LOADTEST, (_optional_address, _loadtest, _password, _json)),
    "results": ("results", usage.RESULTS, (_results, _json)),
    "replay": ("replay", usage.REPLAY, (_replay, _json)),
    "stats": ("stats", usage.STATS, (_stats,)),
    "backup": ("backup", usage.BACKUP, (_backup, _json)),
    "bundle": ("bundle", usage.BUNDLE, (_bundle, _json)),
    "admin": ("admin", usage.ADMIN, (_json, add_verbs)),
    "doctor": ("doctor", usage.DOCTOR, (_optional_address, _password, _json)),
}
