"""A person with a phone: what the page and its server do, around the real `Guest`."""

from contextlib import suppress

from pivitnet.core.evening.browsers import Arrival, Recognised
from pivitnet.core.roles.guest import Browser, Memory, recognise
from pivitnet.core.table.links import Key
from pivitnet.core.table.seats import ASLEEP_MS
from pivitnet.game.rules import Error, Refused

_CALL_MS = 200
_PATIENCE_MS = 1_300
"""A page gives a silent server this long. A dead one refuses at once."""
_ASLEEP_AFTER_MS = 4_000
_CATCHING_UP_MS = 2_000


def vouch_for_everyone(player):
    for name in player.comebacks:
        with suppress(Refused):
            player.vouch(name)


class Phone:
    """It stands for the guest that plays it now, and has one at each server that it has used."""

    kind = "phone"

    def __init__(self, world, name, server, place=None):
        self.world, self.name, self.typed, self.server = world, name, name, server
        self.is_locked = self.has_left = False
        self.rejoins = True
        """Whether its owner taps Join again when a visit has ended."""
        self.is_itself = True
        """Otherwise it says "someone else" even of its own earlier player."""
        self.memory, self.player, self.place = Memory(), "", place or name
        self.key = self.process = self.question = self.farewell = None
        self._browsers, self._visit, self._is_me, self._not_me = 0, 1, "", ()
        self._heard_ms = {}
        """When each of its guests last had a call."""
        self._answered_ms = self._asking_since_ms = world.now_ms
        self._random = world.source(f"phone of {name}")
        world.phones.append(self)
        world.at(world.now_ms + self._random.randrange(_CALL_MS), self._tick)

    def __getattr__(self, name):
        return (
            getattr(self.process, name)
            if self.process or name not in ("machine", "table")
            else None
        )

    @property
    def awake(self):
        return not (self.is_locked or self.has_left) and bool(self.process and self.process.awake)

    def lock(self, already_ms=0):
        self.world.note(f"{self.name}'s phone locks")
        self.is_locked = True
        self._heard_ms = {guest: ms - already_ms for guest, ms in self._heard_ms.items()}

    def wake(self):
        if self.is_locked:
            self.world.note(f"{self.name}'s phone wakes")
        self.is_locked = False

    def leave(self):
        self.world.seats.excuse(self.key)
        self.has_left = not self.rejoins
        self.process.leave()

    def turn_to_another_server(self):
        others = [s for s in self.world.servers if s.awake and s is not self.server]
        self.turn_to(
            self._random.choice([s for s in others if not s.is_firewalled] or [self.server])
        )

    def lose_storage(self, keeps_its_address=True):
        self.world.note(f"{self.name}'s phone loses its storage")
        self.world.seats.excuse(self.key)  # If its game cannot be heard of, it sits elsewhere.
        self._browsers += 1
        self.place = self.place if keeps_its_address else f"{self.name}{self._browsers}"
        self.join()

    def join(self):
        self._visit, self._is_me, self._not_me = self._visit + 1, "", ()
        self.memory, self.player, self.process, self.has_left = Memory(), "", None, False
        self._asking_since_ms = self.world.now_ms

    def turn_to(self, server):
        if server is not self.server:
            self.world.note(f"{self.name} turns to {server.name}")
            self.server, self.process = server, None
            self._answered_ms = self._asking_since_ms = self.world.now_ms

    def _tick(self):
        world = self.world
        world.at(world.now_ms + _CALL_MS, self._tick)
        if not (self.is_locked or self.has_left):
            if self.server.awake:
                self._call()
            elif not self.server.machine or world.now_ms - self._answered_ms >= _PATIENCE_MS:
                self.turn_to_another_server()
        for guest, heard_ms in self._heard_ms.items():
            silence_ms = world.now_ms - heard_ms
            if guest.awake and silence_ms > ASLEEP_MS:
                guest.leave(for_good=False)
                self.process = None if guest is self.process else self.process
            elif guest.awake and guest.machine.is_asleep != (silence_ms > _ASLEEP_AFTER_MS):
                guest.machine.is_asleep ^= True
                guest.turn()

    def _call(self):
        self._answered_ms, guest = self.world.now_ms, self.process
        if guest and not guest.machine:
            self.process, self._asking_since_ms = None, self.world.now_ms
            if guest.outcome and guest.outcome.error is not Error.UNREACHABLE:
                self.farewell, self.has_left = guest.outcome.message, True
                return self.join() if self.rejoins else None
        if self.process is None:
            return self._arrive()
        self._heard_ms[guest] = self.world.now_ms
        if guest.machine.seat:
            self.world.seats.check_move(self, table := guest.table)
            self.memory = Memory(table.name, table.game_id if table.in_game else "")
            self.player, self.typed = guest.browser.player, guest.machine.plan.name
        return None

    def _arrive(self):
        server, browser = self.server.machine.server, f"{self.name}/{self._browsers}"
        arrival = Arrival(
            browser, self._visit, self.typed, self.place, self.player, self._is_me, self._not_me
        )
        is_sure = server.evening.room.is_caught_up or server.evening.browsers.knows(arrival)
        if not is_sure and self.world.now_ms - self._asking_since_ms < _CATCHING_UP_MS:
            return
        found = recognise(server, arrival)
        self.question = None if isinstance(found, Recognised) else found
        if not self.question:
            self._start(Key(f"web {found.player}"), found, arrival)
        elif found.key == self.key and self.is_itself:
            self._is_me = found.key
        else:
            self._not_me += (found.key,)

    def _start(self, key, recognised, arrival):
        spent = (g for g in self._heard_ms if g.served_by is self.server and not g.machine)
        same = (
            g
            for g in self._heard_ms
            if g.served_by is self.server and g.browser.arrival[:1] == arrival[:1]
        )
        guest = next(same, None) or next(spent, None)
        guest = guest or self.world.add(f"{self.name}@{self.server.name}", "guest")
        if guest.machine:
            guest.kill()
        guest.key, guest.served_by, guest.memory = key, self.server, self.memory
        guest.plan, guest.browser = (
            guest.plan._replace(name=recognised.name),
            Browser(arrival, recognised.player),
        )
        self.key, self.process, self._heard_ms[guest] = key, guest, self.world.now_ms
        guest.start()
