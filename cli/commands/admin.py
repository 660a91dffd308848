"""`pivit admin`: command the headless host that runs from this home."""

from argparse import Namespace
from collections.abc import Iterator

from pivitnet.core.table.player_text import plain
from pivitnet.game.round import Phase
from pivitnet.game.rules import Error, Refused
from pivitnet.operating.mailbox import Json, ask
from pivitnet.storage.database import home
from pivitnet.text.columns import aligned
from pivitnet.text.commands import operating as words
from pivitnet.text.commands import reports
from pivitnet.words import Reason, Text, Why

from ..console.output import SUCCESS, emit, say, warn


def run(options: Namespace) -> int:
    try:
        answer = _answer(options)
    except Refused as refusal:
        if options.json:
            emit({"ok": False, "error": refusal.error, "message": str(refusal)})
        raise
    if options.json:
        emit(answer)
    elif options.verb == "status":
        print("\n".join(_status(answer)))
    else:
        print(say(_confirmation(options.verb, answer)))
    if not answer.get("stored", True):
        warn(words.NOT_STORED)
    return SUCCESS


def _answer(options: Namespace) -> Json:
    if (folder := home()) is None:
        raise Refused(Error.UNREACHABLE, Why.NO_HOME())
    text = " ".join(options.words)
    argument = plain(text) if options.verb == "say" else text
    answer = ask(folder, {"verb": options.verb, "argument": argument, "table": options.table})
    if not answer["ok"]:
        reason = answer["reason"] and Reason(*answer["reason"])
        raise Refused(Error(answer["error"]), reason or answer["message"])
    return answer


def _confirmation(verb: str, answer: Json) -> Text:
    name, table, tables = answer.get("name", ""), answer.get("table", ""), answer.get("tables", [])
    draining = words.DRAINING_AFTER(count=len(tables), tables=tables)
    return {
        "say": words.SAID(count=len(tables)),
        "kick": words.KICKED(name=name, table=table),
        "mute": words.MUTED(name=name),
        "unmute": words.UNMUTED(name=name),
        "ban": words.BANNED(name=name),
        "unban": words.UNBANNED(name=name),
        "close": words.CLOSED(table=table),
        "drain": draining if tables else words.DRAINING_NOW,
    }[verb]


def _status(status: Json) -> Iterator[str]:
    yield say(words.HOST_RUNS(address=status["address"], pid=status["pid"]))
    url, code = status["web"], status["code"]
    if code:
        yield say(words.PAGE_WITH_A_CODE(url=url, code=code))
    else:
        yield say(words.PAGE_IS_AT(url=url) if url else words.NO_PAGE)
    if status["draining"]:
        yield say(words.HOST_DRAINS)
    if status["rules_locked"]:
        yield say(words.RULES_ARE_LOCKED)
    if status["seats"]:
        yield from aligned([[*map(say, words.COLUMNS), ""], *map(_row, status["seats"])])
    else:
        yield say(words.NO_PLAYERS)
    if status["banned"]:
        yield say(words.BANS(names=", ".join(status["banned"])))
    if status["muted"]:
        yield say(words.MUTES(names=", ".join(status["muted"])))


def _row(seat: Json) -> list[str]:
    marks = ", ".join(say(mark) for field, mark in words.MARKS.items() if seat[field])
    phase = say(reports.PHASES[Phase(seat["phase"])])
    return [seat["table"], phase, seat["name"], seat["address"] or "", marks]
