"""The host's half of `pivit admin`: carry out a command, store it, log it, and answer."""

import os
import time
from collections.abc import Callable

from ..core.hosting.moderator import Sanctions
from ..core.roles.headless import Headless
from ..core.table.value import Seat, Table
from ..game.rules import Error, Refused
from ..runtime.runner import Runner
from ..storage.database import Database
from ..storage.sanctions import StoredSanctions
from ..text.commands import operating as words
from ..words import Reason
from .addresses import Addresses
from .entries import LogEntry
from .log import Log
from .mailbox import Json


class Admin:
    def __init__(
        self,
        host: Headless,
        runner: Runner,
        database: Database,
        addresses: Addresses,
        log: Log,
        page_url: Callable[[], str | None],
    ) -> None:
        self._page_url = page_url
        self._host, self._runner, self._addresses, self._log = host, runner, addresses, log
        self._bans = host.moderator.bans, StoredSanctions(database, "ban")
        self._mutes = host.moderator.mutes, StoredSanctions(database, "mute")
        self._began_s = time.monotonic()

    def answer(self, command: object) -> Json:
        """A refusal has its reason, so that the operator reads it in their own language."""
        try:
            match command:
                case {"verb": "status"}:
                    return self._status()
                case {"verb": str(verb), "argument": str(argument), "table": str() | None as table}:
                    answer = self._carry_out(verb, argument, table)
                case _:
                    raise Refused(Error.BAD_REQUEST, words.UNKNOWN_COMMAND)
        except Refused as refusal:
            reason = refusal.reason if isinstance(refusal.reason, Reason) else None
            return {"ok": False, "error": refusal.error, "message": str(refusal), "reason": reason}
        self._runner.step_soon()
        text = words.OPERATOR_COMMANDS(command=f"{verb} {argument}".strip())
        fields = {"verb": verb, "argument": argument}
        self._log.add(LogEntry("admin", text, fields), answer.get("table", table))
        return {"ok": True, **answer}

    def _carry_out(self, verb: str, argument: str, table_name: str | None) -> Json:
        commands = self._host.commands
        sanctions, stored = self._bans if verb in ("ban", "unban") else self._mutes
        match verb:
            case "say":
                return {"tables": [table.name for table in commands.say(argument, table_name)]}
            case "kick":
                table, seat = commands.kick(argument, table_name)
                return {"name": seat.name, "table": table.name}
            case "ban" | "mute":
                sanction = commands.impose(sanctions, argument, table_name)
                return {"name": sanction.name, "stored": stored.add(sanction)}
            case "unban" | "unmute":
                lifted = commands.lift(sanctions, argument)
                return {"name": lifted[0].name, "stored": stored.remove(lifted)}
            case "close":
                return {"table": commands.close(argument).name}
            case "drain":
                return {"tables": [table.name for table in commands.drain()]}
        raise Refused(Error.BAD_REQUEST, words.UNKNOWN_COMMAND)

    def _status(self) -> Json:
        moderator, address = self._host.moderator, str(self._host.node.contact.addresses[0])
        tables = [table for table in self._host.commands.tables() if table.seats or table.reserved]
        url = self._page_url()
        return {
            "ok": True,
            "address": address,
            "web": url,
            "code": url and (url.partition("#")[2] or None),
            "pid": os.getpid(),
            "uptime_seconds": round(time.monotonic() - self._began_s),
            "draining": moderator.is_draining,
            "rules_locked": moderator.locks_rules,
            "tables": [
                {"table": table.name, "address": address, "phase": table.phase}
                | {"players": [seat.name for seat in table.seats]}
                for table in tables
            ],
            "seats": [self._seat(table, seat) for table in tables for seat in table.seats],
            "banned": _names(moderator.bans),
            "muted": _names(moderator.mutes),
        }

    def _seat(self, table: Table, seat: Seat) -> Json:
        return {
            "table": table.name,
            "phase": table.phase,
            "name": seat.name,
            "address": self._addresses.ip_of(seat.key),
            "bot": seat.bot is not None,
            "away": seat.away,
            "waiting": self._host.commands.is_waiting(table),
            "muted": seat.key in self._host.moderator.mutes,
        }


def _names(sanctions: Sanctions) -> list[str]:
    return sorted({sanction.name for sanction in sanctions.all()})
