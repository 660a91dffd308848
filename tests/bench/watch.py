"""What one chat line costs `watch --json`, by the number of games that it has seen."""

import io
import time
from contextlib import redirect_stdout
from types import SimpleNamespace

from cli.commands.watch import Printer
from pivitnet.core.evening.evening import Evening
from pivitnet.core.protocol.messages import Published
from pivitnet.core.roles.watcher import Watcher
from pivitnet.core.table.links import Address
from pivitnet.core.table.value import ChatLine

from ..core.hosting.refereed import Refereed
from . import report

_HOST = Address("127.0.0.1", 7480)


class Projector:
    """The real watcher and printer, with no sockets. Each game was at a table that has closed."""

    def __init__(self, games):
        self.output = SimpleNamespace(is_full=False)
        self.watcher = Watcher("me", None, None, False, Evening())
        self._runner = SimpleNamespace(listeners=[], now_ms=lambda: 0)
        Printer(self.output, self.watcher, self._runner)
        self.game = Refereed("ABCD", last_minute_ms=0, target=1)
        racing = self.game.table
        self.game.play("A+ B+ C+")
        played = self.game.table
        for number in range(games):
            id = f"{number:08}"
            seats = tuple(seat._replace(key=f"{id}{seat.key}") for seat in played.seats)
            self.watcher.sessions.clear()
            self.watcher._watch(id, _HOST)
            for step, table in enumerate((racing, played)):
                version = played.version._replace(number=step)
                self.game.table = table._replace(id=id, origin=id, seats=seats, version=version)
                self.publish()

    def chat(self):
        chat = (ChatLine(len(self.game.table.chat) + 1, "A", "hello"),)
        self.game.table = self.game.table._replace(chat=chat)
        self.publish()

    def publish(self):
        table, out = self.game.table, self.watcher.out
        version = table.version._replace(number=table.version.number + 1)
        self.game.table = table._replace(version=version)
        self.watcher.receive(_HOST, None, Published(self.game.table), 0)
        for event in out.events:
            for listener in self._runner.listeners:
                listener(event)
        out.clear()


def microseconds_a_line(projector, lines=200):
    began_s = time.process_time()
    for _ in range(lines):
        projector.chat()
    return (time.process_time() - began_s) * 1e6 / lines


def main():
    for games in 15, 150, 600:
        with redirect_stdout(io.StringIO()):
            projector = Projector(games)
            costs = [microseconds_a_line(projector) for _ in range(9)]
        report(f"a chat line after {games} games", costs, "µs")


if __name__ == "__main__":
    main()
