"""The commands, and the options that each takes. `docs/commands.md` describes them."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from collections.abc import Callable, Sequence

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


def _required_address(parser: ArgumentParser) -> None:
    parser.add_argument(
        "address",
        type=values.checked(values.address),
        metavar=say(usage.AN_ADDRESS),
        help=say(usage.ADDRESS),
    )


def _optional_address(parser: ArgumentParser) -> None:
    parser.add_argument(
        "address",
        nargs="?",
        type=values.checked(values.address),
        metavar=say(usage.AN_ADDRESS),
        help=say(usage.ADDRESS),
    )


def _serving(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=values.whole(0, HIGHEST_PORT), metavar="N", help=say(usage.PORT))
    add(
        "--ssh",
        type=values.whole(0, HIGHEST_PORT + 1),
        metavar=say(usage.A_PORT),
        help=say(usage.SSH),
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--web",
        type=values.whole(0, HIGHEST_PORT + 1),
        metavar=say(usage.A_PORT),
        help=say(usage.WEB),
    )
    add("--no-web", action="store_true", help=say(usage.NO_WEB))


def _seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=values.whole(-(10**20), 10**20), metavar="N", help=say(usage.SEED)
    )


def _rules(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(say(usage.RULES), argument_default=SUPPRESS).add_argument
    add(
        "--players",
        type=values.whole(FEWEST_PLAYERS, MOST_PLAYERS),
        metavar="N",
        help=say(usage.PLAYERS),
    )
    _rules_of_play(add, usage.TARGET, usage.ROUND_LIMIT)
    _seed(parser)


def _tournament(parser: ArgumentParser) -> None:
    add, players = parser.add_argument, values.whole(FEWEST_PLAYERS, limits.ENTRANTS)
    add("--heats", type=values.whole(1, limits.HEATS), metavar="N", help=say(usage.HEATS))
    add(
        "--rounds",
        type=values.whole(1, limits.HEAT_ROUNDS),
        metavar="N",
        help=say(usage.HEAT_ROUNDS(rounds=HEAT_ROUNDS)),
    )
    add("--players", dest="entrants", type=players, metavar="N", help=say(usage.ENTRANTS))
    add("--plan", type=players, metavar="N", help=say(usage.PLAN))
    _rules_of_play(
        parser.add_argument_group(say(usage.HEAT_RULES), argument_default=SUPPRESS).add_argument,
        usage.HEAT_TARGET(target=str(HEAT_RULES.target)),
        usage.HEAT_ROUND_LIMIT(seconds=(HEAT_RULES.round_limit_ms or 0) // 1000),
    )
    _seed(parser)


def _rules_of_play(add: Callable[..., object], target: Phrase, round_limit: Phrase) -> None:
    add("--young", action="store_true", help=say(usage.YOUNG))
    add("--assist", action=BooleanOptionalAction, help=say(usage.ASSIST))
    add("--solvable", action=BooleanOptionalAction, help=say(usage.SOLVABLE))
    add("--same-hand", action="store_true", help=say(usage.SAME_HAND))
    add("--target", type=values.whole(1, HIGHEST_TARGET), metavar="N", help=say(target))
    for flag, job in (
        ("countdown", usage.COUNTDOWN),
        ("last-minute", usage.LAST_MINUTE),
        ("round-limit", round_limit),
    ):
        add(
            f"--{flag}",
            dest=f"{flag.replace('-', '_')}_ms",
            type=values.milliseconds,
            metavar="S",
            help=say(job),
        )


def _headless(parser: ArgumentParser) -> None:
    parser.add_argument("--headless", action="store_true", help=say(usage.HEADLESS))
    parser.add_argument("--config", metavar=say(usage.A_FILE), help=say(usage.CONFIG))
    add = parser.add_argument_group(say(usage.FOR_A_HEADLESS_HOST)).add_argument
    add("--lock-rules", action="store_true", help=say(usage.LOCK_RULES))
    add("--log-format", choices=("text", "json"), help=say(usage.LOG_FORMAT))
    add(
        "--metrics",
        type=values.whole(0, HIGHEST_PORT + 1),
        metavar=say(usage.A_PORT),
        help=say(usage.METRICS),
    )


def _skill(parser: ArgumentParser) -> None:
    parser.add_argument("--skill", choices=SKILLS, default="normal", help=say(usage.SKILL))


def _practice(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--bots", type=values.whole(0, MOST_PLAYERS - 1), metavar="N", help=say(usage.BOTS))
    add("--lesson", action="store_true", help=say(usage.LESSON))


def _bot(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--count", type=values.whole(1, 256), default=1, metavar="N", help=say(usage.COUNT)
    )


def _watch(parser: ArgumentParser) -> None:
    parser.add_argument("--live", action="store_true", help=say(usage.LIVE))
    parser.add_argument(
        "--web",
        type=values.whole(0, HIGHEST_PORT + 1),
        metavar=say(usage.A_PORT),
        help=say(usage.WEB_PROJECTOR),
    )


def _puzzle(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar=say(usage.A_FILE), help=say(usage.FILE))
    parser.add_argument("--young", action="store_true", help=say(usage.YOUNG))


def _loadtest(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--tables",
        type=values.whole(1, limits.TABLES),
        default=4,
        metavar="N",
        help=say(usage.LOAD_TABLES),
    )
    add("--rounds", type=values.whole(1, 10**9), metavar="R", help=say(usage.LOAD_ROUNDS))
    add(
        "--seconds",
        dest="duration_ms",
        type=values.milliseconds,
        metavar="S",
        help=say(usage.LOAD_SECONDS),
    )
    add(
        "--processes",
        type=values.whole(1, 64),
        default=1,
        metavar="N",
        help=say(usage.LOAD_PROCESSES),
    )
    add(
        "--mix",
        type=values.mixes,
        default=frozenset(),
        metavar=say(usage.A_LIST),
        help=say(usage.LOAD_MIX(mixes=",".join(values.MIXES))),
    )
    add(
        "--timeout",
        dest="patience_ms",
        type=values.milliseconds,
        default=20_000,
        metavar="S",
        help=say(usage.LOAD_TIMEOUT),
    )
    add(
        "--ramp",
        dest="ramp_ms",
        type=values.milliseconds,
        default=0,
        metavar="S",
        help=say(usage.LOAD_RAMP),
    )
    add(
        "--max-p99",
        dest="max_p99_ms",
        type=values.latency_ms,
        metavar=say(usage.A_LATENCY),
        help=say(usage.LOAD_MAX_P99),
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


def _stats(parser: ArgumentParser) -> None:
    parser.add_argument("--party", action="store_true", help=say(usage.STATS_PARTY))
    parser.add_argument(
        "--since", type=values.moment, metavar=say(usage.A_TIME), help=say(usage.STATS_SINCE)
    )
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help=say(usage.STATS_JSON))
    formats.add_argument("--csv", action="store_true", help=say(usage.STATS_CSV))


def _backup(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar=say(usage.A_FILE), help=say(usage.BACKUP_FILE))


def _bundle(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar=say(usage.A_FILE), help=say(usage.BUNDLE_FILE))


_PEER = (_name, _table, _password, _serving, _json)
COMMANDS: dict[str, tuple[str, Phrase, Sequence[Callable[[ArgumentParser], None]]]] = {
    "play": ("play", usage.PLAY, (*_PEER, _rules)),
    "join": ("play", usage.JOIN, (_required_address, *_PEER)),
    "host": ("play", usage.HOST, (_headless, *_PEER, _rules)),
    "practice": ("practice", usage.PRACTICE, (_name, _practice, _skill, _rules)),
    "bot": ("bot", usage.BOT, (_optional_address, _bot, _skill, _name, _table, _password, _json)),
    "watch": ("watch", usage.WATCH, (_optional_address, _watch, _table, _password, _json)),
    "tournament": (
        "tournament",
        usage.TOURNAMENT,
        (_optional_address, _tournament, _password, _json),
    ),
    "tables": ("tables", usage.TABLES, (_optional_address, _password, _json)),
    "check": ("check", usage.CHECK, (_puzzle, _json)),
    "solve": ("solve", usage.SOLVE, (_puzzle, _json)),
    "loadtest": ("loadtest", usage.LOADTEST, (_optional_address, _loadtest, _password, _json)),
    "replay": ("replay", usage.REPLAY, (_replay, _json)),
    "stats": ("stats", usage.STATS, (_stats,)),
    "backup": ("backup", usage.BACKUP, (_backup, _json)),
    "bundle": ("bundle", usage.BUNDLE, (_bundle, _json)),
    "admin": ("admin", usage.ADMIN, (_json, add_verbs)),
    "doctor": ("doctor", usage.DOCTOR, (_optional_address, _password, _json)),
}
