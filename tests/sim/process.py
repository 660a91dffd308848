"""One simulated program: a real machine of `pivitnet.core`, with a made-up runtime and disk."""

from functools import partial

from pivitnet.core.discovery.resume import Past
from pivitnet.core.evening.evening import Evening
from pivitnet.core.evening.keeping import Clocks
from pivitnet.core.protocol.clocks import AwakeClock
from pivitnet.core.protocol.messages import Entries
from pivitnet.core.protocol.outbox import Answered, Cloned, Ended, Notice
from pivitnet.core.roles.guest import Guest, Memory
from pivitnet.core.roles.headless import Headless
from pivitnet.core.roles.organiser import Organiser
from pivitnet.core.roles.peer import Peer
from pivitnet.core.roles.player import Player
from pivitnet.core.roles.watcher import Watcher
from pivitnet.core.table.links import Key
from pivitnet.core.table.value import Way

from .evenings import Disk
from .violation import Violation


class _Saves(dict):
    """An outbox's records, which also lists those that a later save in the same turn replaced.

    A peer can win an election and write twice in one turn, and the checks judge each step.
    """

    def __init__(self, records):
        super().__init__(records)
        self.in_order = list(records.items())

    def __setitem__(self, table_id, record):
        super().__setitem__(table_id, record)
        self.in_order.append((table_id, record))


class Process:
    """One player's, or a headless host's, program. Its disk outlives its runs."""

    def __init__(self, world, name, kind, address, plan):
        self.world, self.name, self.kind, self.address, self.plan = world, name, kind, address, plan
        self.key = Key(f"{world.source(name).getrandbits(16):04x}{name}")
        self.records, self.shown, self.runs = {}, None, 0
        self.store, self.schedule = Disk(self), None
        self.served_by = None
        """The process whose evening this one shares: a guest's server, or an organiser's laptop."""
        self.browser, self.memory = None, Memory()
        """What a guest who plays through the page starts with."""
        self.clock_offset_ms = world.source(f"clock of {name}").randrange(10**12, 2 * 10**12)
        self.clock_stopped_at_ms = None
        """What its time of day shows, while that stands still."""
        self.machine, self.subscriptions = None, {}
        self.is_firewalled = False
        """It can dial others and cannot be dialled, and hears only answers to its own beacons."""
        self.is_back_soon, self.may_be_a_clone = True, False
        self._slept_ms = self._frozen_ms = 0
        self._is_turn_due = False
        self.frozen = None
        """The messages that wait for it, while it is frozen."""
        self.answers, self.notices, self.outcome = {}, [], None

    @property
    def table(self):
        return getattr(self.machine, "table", None)

    @property
    def serves(self):
        return self.kind in ("peer", "headless")

    @property
    def laptop(self):
        """The process whose machine this one runs on."""
        return self.served_by.laptop if self.served_by else self

    @property
    def awake(self):
        return self.machine is not None and self.frozen is None

    def start(self, address=None):
        world, random = self.world, self.world.source(f"run {self.runs} of {self.name}")
        self.address = address or self.address
        if self.kind == "guest" and not self.served_by:
            self.served_by = next(p for p in world.processes if p.address == self.plan.address)
        if server := self.served_by:
            if not server.machine:
                server.start()
            self.address = server.address._replace(port=9000 + 2 * world.processes.index(self))
        world.note(f"{self.name} starts at {self.address}")
        records, counter = list(self.records.values()), (self.runs << 28) + random.getrandbits(20)
        if self.kind == "guest":  # As in a real process, it goes by the server's time of day.
            counter = 1_000 * self.served_by.time_of_day_ms()
        evening = self.evening = self._open_the_evening()
        if self.kind == "headless":
            rules, seed = self.plan.rules, self.plan.seed
            self.machine = Headless(self.key, rules, seed, random, records, None, evening)
        elif self.kind == "organiser":
            key = Key(f"{self.key}{self.runs}")
            self.machine = Organiser(key, None, evening, self.schedule, random)
        elif self.kind == "peer":
            past = (
                Past(records, self.shown, self.is_back_soon, is_whole=True) if self.runs else None
            )
            self.machine = Peer(self.key, self.plan, random, counter, past, evening)
            self.machine.go_on = partial(self._go_on_by_hand, self.machine.go_on)
        elif self.kind == "watcher":
            self.machine = Watcher(self.key, self.plan.address, None, False, evening)
        elif self.kind == "guest":
            plan = self.plan._replace(address=None, guest=Way.WEB if self.browser else Way.SSH)
            server = self.served_by.machine.server
            self.machine = Guest(self.key, plan, server, counter, self.browser, self.memory)
        else:
            self.machine = Player(self.key, self.plan, counter, evening=evening)
        self.beacon, self.dialled = None, set()
        if self.serves:
            self.machine.server.move_to((self.address,))
            self.machine.server.step_soon = self._turn_soon
        self.machine.out.records = _Saves(self.machine.out.records)
        self.runs += 1
        self.clock, self.subscriptions, self.frozen = AwakeClock(world.now_ms), {}, None
        self.answers, self.outcome, self._wake_ms = {}, None, None
        self.plan = self.plan._replace(opens=False)
        self.turn()
        return self

    def _go_on_by_hand(self, go_on, now_ms):
        self.world.seats.note_going_on(self.machine._member.table_id)
        return go_on(now_ms)

    def _open_the_evening(self):
        if self.served_by:
            evening = self.served_by.machine.evening
        else:
            evening = Evening(
                Clocks(self._steady_ms, self.time_of_day_ms),
                self.store,
                self.world.source(f"evenings of {self.name} {self.runs}"),
            )
        if self._turn_soon not in evening.listeners:
            evening.listeners.append(self._turn_soon)
        return evening

    def _steady_ms(self):
        return self.world.now_ms - self._slept_ms

    def time_of_day_ms(self):
        return self.clock_stopped_at_ms or self.clock_offset_ms + self.world.now_ms

    def _turn_soon(self):
        if not self._is_turn_due:
            self._is_turn_due = True
            self.world.at(self.world.now_ms, self._turn_if_awake)

    def _turn_if_awake(self):
        self._is_turn_due = False
        if self.awake:
            self.turn()

    def kill(self):
        self.world.note(f"{self.name} is killed")
        self._exit()

    def clone(self, name):
        """Another machine, made from an image of this one's disk."""
        copy = self.world.add(name)
        copy.key, copy.plan, copy.runs = self.key, self.plan, self.runs or 1
        copy.records, copy.shown = dict(self.records), self.shown
        copy.may_be_a_clone = self.may_be_a_clone = True
        return copy

    def on_refused(self, address):
        if self.awake:
            self.machine.on_refused(address, self.now_ms())
            self.turn()

    def freeze(self):
        self.world.note(f"{self.name} freezes")
        if self.frozen is None:
            self.frozen, self._frozen_ms = [], self.world.now_ms
        for process in self._served():
            process.freeze()

    def wake(self, from_sleep=False):
        """In sleep, unlike in a freeze, the steady clock stands still."""
        if self.machine and self.frozen is not None:
            self.world.note(f"{self.name} wakes")
            waiting, self.frozen = self.frozen, None
            self._slept_ms += from_sleep * (self.world.now_ms - self._frozen_ms)
            self.turn()
            for delivery in waiting:
                self.receive(*delivery)
            for process in self._served():
                process.wake(from_sleep)

    def _served(self):
        return [p for p in self.world.processes if p.served_by is self and p.machine]

    def now_ms(self):
        return self.clock.read(self.world.now_ms)

    def ask(self, action):
        self.world.note(f"{self.name} asks {type(action).__name__}")
        ticket = self.machine.ask(action, self.now_ms())
        self.turn()
        return ticket

    def leave(self, for_good=True):
        self.world.note(f"{self.name} {'leaves' if for_good else 'is told to stop'}")
        if self.kind == "headless":
            self.machine.stop(self.now_ms())
        elif self.kind == "organiser":
            return self._exit()
        else:
            self.machine.leave(self.now_ms(), for_good=for_good)
        return self.turn()

    def go_on(self):
        went = self.machine.go_on(self.now_ms())
        self.world.note(f"{self.name} goes on: {went}")
        self.turn()
        return went

    def receive(self, link, sender, message):
        if self.awake:
            if self.world.checked:
                self.world.safety.note_arrival(self, message)
                self.world.seats.note_arrival(self, sender, message)
            self.world.evenings.is_receiving = isinstance(message, Entries)
            self.machine.receive(link, sender, message, self.now_ms())
            self.world.evenings.is_receiving = False
            self.turn()
        elif self.machine:
            self.frozen.append((link, sender, message))

    def turn(self):
        """As the real runtime does: step, store, send, tell."""
        world, out, now_ms = self.world, self.machine.out, self.now_ms()
        wake_ms = min(self.machine.step(now_ms), now_ms + 1000)
        self.clock.expect(wake_ms)
        due_ms = world.now_ms + max(1, wake_ms - now_ms)
        if self._wake_ms is None or not world.now_ms < self._wake_ms <= due_ms:
            self._wake_ms = due_ms
            world.at(due_ms, self._ring, due_ms)
        saves, events = out.records, out.events
        if world.checked:
            world.safety.check_turn(self, saves.in_order, out)
            world.seats.check_turn(self, out)
        self._store(saves)
        has_left = out.left and (out.shown is None or out.shown.id == out.left)
        self.shown = None if has_left else out.shown or self.shown
        self.subscriptions.update(out.subscriptions)
        world.network.carry(self, out)
        out.clear()
        out.records = saves
        for event in events:
            self._tell(event)

    def _store(self, saves):
        if saves:
            self.records = {k: record for k, record in (self.records | saves).items() if record}
            saves.clear()
            saves.in_order.clear()

    def _ring(self, due_ms):
        if self.awake and due_ms == self._wake_ms:
            self.turn()

    def _tell(self, event):
        if self.world.checked:
            self.world.history.observe(self, event)
            self.world.evenings.observe(event)
        if isinstance(event, Answered):
            if event.ticket in self.answers:
                raise Violation(f"{self.name} got two answers to one request")
            self.answers[event.ticket] = event.outcome
        elif isinstance(event, Notice):
            self.notices.append(str(event.text))
            self.world.note(f"{self.name} is told: {event.text}")
        elif isinstance(event, Ended):
            self.world.note(f"{self.name} ends {event.outcome.message}")
            self.outcome = event.outcome
            self._exit()
        elif isinstance(event, Cloned):
            if not self.may_be_a_clone:
                raise Violation(f"{self.name} took itself for a clone")
            self.key, self.records, self.shown = Key(f"{self.key}+{self.name}"), {}, None
            self.start()

    def _exit(self):
        if self.machine:
            if self.kind == "guest":
                self.machine.part()
            self.machine = None
            self.world.network.close_connections_to(self)
            for process in self._served():
                process._exit()
