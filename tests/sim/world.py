"""A party in one process: the real machines of `pivitnet.core`, on a made-up clock."""

import heapq
from itertools import count
from random import Random

from pivitnet.core.roles.seeker import Plan
from pivitnet.core.table.links import Address
from pivitnet.game.rules import Rules

from .evenings import EveningRules
from .history import History
from .network import Network
from .process import Process
from .safety import Safety
from .seats import SeatRules
from .story import tell
from .violation import Violation


class World:
    """The clock, the processes and their network. Unless told not to, it checks every step."""

    def __init__(self, seed=0, *, on_the_wire=True, beacons=True, checked=True):
        self._seed = seed
        self.random = self.source("scenario")
        self.now_ms = 0
        self.processes, self.servers, self.phones = [], [], []
        self.trace = []
        self.has_heats = False
        self.network = Network(self, on_the_wire=on_the_wire, beacons=beacons)
        self.checked, self.safety, self.history = checked, Safety(), History(self.note)
        self.evenings, self.seats = EveningRules(self), SeatRules(self)
        self._agenda, self._order = [], count()

    def source(self, purpose):
        """Randomness for one purpose alone, so that an extra draw for another cannot shift it."""
        return Random(f"{self._seed}/{purpose}")

    def add(self, name, kind="peer", rules=Rules(), **plan):
        address = Address(f"10.0.0.{len(self.processes) + 1}", 7480)
        process = Process(self, name, kind, address, Plan(name, rules=rules, **plan))
        self.processes.append(process)
        self.servers += [process] if process.serves else []
        return process

    def note(self, text, table=None):
        self.trace.append((self.now_ms, text, table))

    def story(self, lines=120):
        return tell(self.trace[-lines:])

    def at(self, when_ms, action, *arguments):
        heapq.heappush(self._agenda, (when_ms, next(self._order), action, arguments))

    def run(self, duration_ms):
        end_ms = self.now_ms + duration_ms
        while self._agenda and self._agenda[0][0] <= end_ms:
            self.now_ms, _, action, arguments = heapq.heappop(self._agenda)
            action(*arguments)
        self.now_ms = end_ms

    def until(self, condition, within_ms=10_000, every_ms=5):
        """Run until the condition holds, and return how long that took."""
        began_ms = self.now_ms
        while not condition():
            if self.now_ms - began_ms >= within_ms:
                raise Violation(f"still waiting after {within_ms} ms\n{self.story(60)}")
            self.run(every_ms)
        return self.now_ms - began_ms
