"""The simulated LAN: whom a message reaches, and whether it is lost, delayed or repeated."""

from dataclasses import replace
from typing import NamedTuple

from pivitnet.core.protocol.messages import Beacon
from pivitnet.core.table.links import Route
from pivitnet.net.codec import decode, encode

_REPLAY_WITHIN_MS = (300, 1_500, 6_000)
"""Long enough for the next write, the next host, or a restart to come first."""


class Packet(NamedTuple):
    sender: object
    receiver: object
    run: int
    """The run of the receiver to which it was sent."""
    link: object
    """The way back, as the receiver sees it."""
    key: str | None
    """The sender's, which the transport vouches for only on a connection that the sender opened."""
    message: object


class Network:
    def __init__(self, world, *, on_the_wire, beacons):
        self.loss = 0.0
        self.duplicates = 0.0
        """The share of packets of which a copy arrives at about the same time."""
        self.replays = 0.0
        """The share of packets of which a copy arrives much later, even if the first is lost."""
        self.delay_ms = (0, 1)
        self.slow = {}
        """The range of delays to and from a process whose link is worse than the rest."""
        self.cuts = set()
        """Pairs of a sender and a receiver between which nothing passes."""
        self.reports_refusals = True
        """Off, a killed peer is as silent as one whose machine has lost its power."""
        self.intercept = None
        """Sees each packet first, and returns true to keep it. `deliver` can send it on later."""
        self._world, self._random = world, world.source("packets")
        self._on_the_wire, self._beacons = on_the_wire, beacons

    def split(self, one, other, *, both_ways=True):
        self._world.note(
            f"split {[p.name for p in one]} {'|' if both_ways else '>'} {[p.name for p in other]}"
        )
        self.cuts |= {(a, b) for a in one for b in other}
        self.cuts |= {(b, a) for a in one for b in other if both_ways}

    def is_cut(self, sender, receiver):
        cuts = self.cuts
        return cuts and ((sender, receiver) in cuts or (sender.laptop, receiver.laptop) in cuts)

    def heal(self):
        """End splits and loss. Delays and repeats go on."""
        self._world.note("the network heals")
        self.cuts, self.loss = set(), 0.0

    def carry(self, sender, out):
        """Find the receivers of everything in an outbox."""
        processes = self._world.processes
        for link, message in out.sends:
            if isinstance(link, Route):
                index, run = link.id
                if processes[index].runs % 256 == run:
                    self._send(sender, processes[index], sender.address, None, message)
                continue
            route = Route(bytes([processes.index(sender), sender.runs % 256]))
            for receiver in self._world.servers:
                is_open = not receiver.is_firewalled or sender.served_by is receiver
                if receiver.address == link and is_open:
                    self._send(sender, receiver, route, sender.key, message)
        for table_id, message in out.publications:
            for receiver in processes:
                is_open = not sender.is_firewalled or receiver.served_by is sender
                if receiver.subscriptions.get(table_id) == sender.address and is_open:
                    self._send(sender, receiver, sender.address, None, message)
        if out.beacon and self._beacons and getattr(sender.machine, "uses_beacons", True):
            self._broadcast(sender, out.beacon)

    def close_connections_to(self, dead):
        """Whoever had dialled it, and can still reach its machine, finds a fresh dial refused."""
        for other in self._world.processes if self.reports_refusals else ():
            if other.machine and dead.address in other.dialled:
                other.dialled.remove(dead.address)
                is_cut = self.is_cut(dead, other) or self.is_cut(other, dead)
                if not is_cut and self._random.random() >= self.loss:
                    delay_ms = 1 + 3 * self._random.randint(*self.delay_ms)
                    self._world.at(self._world.now_ms + delay_ms, self._refuse, other, dead.address)

    def deliver(self, packet):
        # A connecting socket redials, so what it sends can reach a later run of the receiver.
        if packet.key or packet.receiver.runs == packet.run:
            if packet.key is None and not isinstance(packet.message, Beacon):
                packet.receiver.dialled.add(packet.link)
            packet.receiver.receive(packet.link, packet.key, packet.message)

    def _broadcast(self, sender, beacon):
        """As the runtime does: a firewall drops broadcasts, but admits the answers to one."""
        sender.beacon = beacon if beacon.port else None
        if not (beacon.port or beacon.query or sender.is_firewalled):
            return
        for other in self._world.processes:
            if other is not sender and not other.is_firewalled and other.kind != "guest":
                self._send(sender, other, sender.address, None, beacon)
                is_heard = other.awake and not self.is_cut(sender, other)
                if sender.is_firewalled and is_heard and other.beacon:
                    answer = replace(other.beacon, query=False)
                    self._send(other, sender, other.address, None, answer)

    def _refuse(self, dialler, address):
        if not any(p.machine and p.address == address for p in self._world.processes):
            dialler.on_refused(address)

    def _send(self, sender, receiver, link, key, message):
        if not receiver.machine or self.is_cut(sender, receiver):
            return
        if self._on_the_wire:
            message = decode(encode(message))
        packet = Packet(sender, receiver, receiver.runs, link, key, message)
        if self.intercept and self.intercept(packet):
            return
        if receiver.served_by is sender or sender.served_by is receiver:
            self._deliver_within(packet, 0, 1)
            return
        random = self._random.random
        delay_ms = self.slow.get(sender) or self.slow.get(receiver) or self.delay_ms
        if random() >= self.loss:
            self._deliver_within(packet, *delay_ms)
        if random() < self.duplicates:
            self._deliver_within(packet, *delay_ms)
        if random() < self.replays:
            self._deliver_within(packet, 0, self._random.choice(_REPLAY_WITHIN_MS))

    def _deliver_within(self, packet, least_ms, most_ms):
        delay_ms = least_ms + int(self._random.random() * (most_ms - least_ms + 1))
        self._world.at(self._world.now_ms + delay_ms, self.deliver, packet)
