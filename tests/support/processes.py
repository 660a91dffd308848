"""Real `pivit` processes for tests and benchmarks. They stay on loopback, in scratch homes."""

import json
import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, nullcontext
from pathlib import Path

import pytest

from pivitnet.net.interfaces import interfaces

from .windows import close_window_of

ROOT = Path(__file__).parents[2]
PIVIT = [sys.executable, "-m", "cli"]
ON_WINDOWS = sys.platform == "win32"
PATIENCE_S = 120 if "WINDOWS_PYTHON" in os.environ else 30
"""Under Wine on a busy machine, a process can take half a minute to start."""
SIGKILL, SIGSTOP, SIGCONT = (getattr(signal, n, n) for n in ("SIGKILL", "SIGSTOP", "SIGCONT"))
"""Windows lacks these, so tests take them from here."""
KILLED = 1 if ON_WINDOWS else -SIGKILL
"""The exit status of a process that was killed."""
# Under Wine a socket that is bound to 127.0.0.1 hears no broadcast. In the namespace that
# `.ci/windows` makes there is nothing but loopback, so there the tests need not name it.
INTERFACE = "" if ON_WINDOWS and all(i.is_loopback for i in interfaces(None)) else "127.0.0.1"
LANGUAGE_VARIABLES = ("PIVIT_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def wait_until(condition, describe=str, timeout_s=PATIENCE_S, changed=None):
    """Wait for a true result. It is polled for, unless a `threading.Condition` announces changes.

    A condition that reads what is not there yet, such as a player who has no seat, is not yet met.
    """
    deadline_s = time.monotonic() + timeout_s
    with changed or nullcontext():
        while True:
            missing = None
            try:
                if result := condition():
                    return result
            except (AttributeError, LookupError, TypeError) as error:
                missing = error
            if (left_s := deadline_s - time.monotonic()) <= 0:
                raise AssertionError(f"waited in vain\n{describe()}") from missing
            if changed:
                changed.wait(left_s)
            else:
                time.sleep(0.01)


def send_signal(process, number):
    """On Windows, closing the window stands for SIGTERM, and any but SIGKILL skips the test."""
    if number == SIGKILL:
        process.kill()
    elif not ON_WINDOWS:
        process.send_signal(number)
    elif number == signal.SIGTERM:
        close_window_of(process)
    else:
        pytest.skip("Windows has no such signal")


class Scripted:
    """A process that speaks JSON."""

    def __init__(self, command, environment, cwd=ROOT):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(
            command, env=environment, cwd=cwd, encoding="utf-8", **pipes
        )
        self.lines, self.log = [], []
        self._changed = threading.Condition()
        self._replies_taken = 0
        self._readers = [
            threading.Thread(target=self._read, args=arguments, daemon=True)
            for arguments in (
                (self.process.stdout, self.lines, json.loads),
                (self.process.stderr, self.log, str),
            )
        ]
        for reader in self._readers:
            reader.start()

    def of_type(self, kind):
        return [line for line in self.lines if line.get("type") == kind]

    @property
    def state(self):
        return next((line for line in reversed(self.lines) if line.get("type") == "state"), None)

    @property
    def name(self):
        return self.wait_for()["you"]

    @property
    def address(self):
        return self.until(lambda: self.of_type("listening"))[0]["address"]

    def player(self, name):
        return next((p for p in self.state["players"] if p["name"] == name), None)

    def until(self, condition, timeout_s=PATIENCE_S):
        def describe():
            return f"{self.process.args}\n{self.lines[-3:]}\n{''.join(self.log[-20:])}"

        return wait_until(condition, describe, timeout_s, self._changed)

    def wait_for(self, condition=bool, timeout_s=PATIENCE_S, **fields):
        def matching():
            state = self.state
            return state and fields.items() <= state.items() and condition(state) and state

        return self.until(matching, timeout_s)

    def send(self, do, **fields):
        self.write(json.dumps({"do": do, **fields}))

    def write(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def reply(self, timeout_s=PATIENCE_S):
        replies = self.until(lambda: self.of_type("reply")[self._replies_taken :], timeout_s)
        self._replies_taken += 1
        return replies[0]

    def ask(self, do, **fields):
        self.send(do, **fields)
        return self.reply()

    def signal(self, number):
        send_signal(self.process, number)

    def exit_status(self):
        status = self.process.wait(PATIENCE_S)
        for reader in self._readers:
            reader.join()
        return status

    def kill(self):
        self.process.kill()
        self.exit_status()

    def close(self):
        self.kill()
        for pipe in self.process.stdout, self.process.stderr:
            pipe.close()

    def _read(self, pipe, lines, parse):
        for line in pipe:
            with self._changed:
                lines.append(parse(line))
                self._changed.notify_all()


class Party(ExitStack):
    """Its own password keeps it apart from every other party on the loopback interface."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.password = Path(folder), secrets.token_hex(8)

    def environment(self, home="home", **changes):
        personal = ("NO_COLOR", "COLORTERM", *LANGUAGE_VARIABLES)
        inherited = {k: v for k, v in os.environ.items() if k not in personal}
        ours = {
            "PIVIT_INTERFACE": INTERFACE,
            "PIVIT_HOME": str(self.folder / home),
            "PIVIT_PASSWORD": self.password,
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            "PYTHONUTF8": "1" if ON_WINDOWS else None,
            "PYTHONDONTWRITEBYTECODE": None,  # Every process would compile all that it imports.
        }
        return {k: v for k, v in (inherited | ours | changes).items() if v is not None}

    def start(self, *arguments, home="home", within=(), program=PIVIT, **changes):
        scripted = Scripted(
            [*within, *program, *map(str, arguments)], self.environment(home, **changes)
        )
        self.callback(scripted.close)
        return scripted

    def peer(self, name, *arguments, port=0, **options):
        arguments = (*(arguments or ["play"]), "--json", "--name", name, "--port", port)
        return self.start(*arguments, home=name, **options)

    def headless(self, *arguments, port=0, **options):
        return self.start(
            "host", "--headless", "--json", "--port", port, *arguments, home="hub", **options
        )

    def table(self, names, *rules):
        """Peers in a race, hosted by the first. Every hand can be solved."""
        first, *others = names.split()
        peers = [self.peer(first, "host", "--players", len(others) + 1, *QUICK, *rules)]
        for name in others:
            peers.append(self.peer(name, "join", peers[0].address))
            peers[-1].wait_for()
        return racing(peers)

    def run(
        self, *arguments, home="home", stdin="", within=(), program=PIVIT, timeout_s=120, **changes
    ):
        return subprocess.run(
            [*within, *program, *map(str, arguments)],
            env=self.environment(home, **changes),
            cwd=ROOT,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout_s,
            check=False,
        )


QUICK = ("--countdown", "0", "--solvable", "--seed", "1")


def racing(peers):
    for peer in peers:
        assert peer.ask("ready")["ok"]
    for peer in peers:
        peer.wait_for(phase="race")
    return peers
