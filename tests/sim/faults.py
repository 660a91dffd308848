"""What goes wrong at a party: crashes, freezes, leaves, splits, a bad network and wrong clocks."""

from itertools import count


class Faults:
    """The seed alone fixes the network's quality, when each fault comes, and its draws.

    What a fault does still depends on the party at that moment: it may aim at whoever is hosting,
    and it revives a victim who is already down. So each fault has a source of its own, and the
    later ones stay as they were.
    """

    def __init__(self, world, kinds=None, spared=()):
        """With `kinds`, only processes of those kinds are struck. The `spared` are not here."""
        self.spared = list(spared)
        self._world, self._kinds, self._again = world, kinds, ""
        self._ports, self._revivals = count(8000, 2), world.source("revivals")

    def run(self):
        """Let the party gather, bring on the faults, and then mend the network."""
        world, network, random = self._world, self._world.network, self._source("faults")
        world.run(random.choice((700, 1200, 1200)))
        network.loss = random.choice((0, 0, 0.02, 0.1, 0.25))
        network.duplicates = random.choice((0, 0.02, 0.2))
        network.replays = random.choice((0, 0.02, 0.2))
        network.delay_ms = (0, random.choice((1, 5, 40, 120)))
        for index in range(random.randint(1, 7)):
            self._strike(self._source(f"fault {index}"))
            if world.phones:
                self._trouble_a_person(self._source(f"mishap {index}"))
            world.run(random.choice((0, 3, 20, 150, 600, 1300, 1700)))
        network.delay_ms, network.duplicates, network.replays = (0, 2), 0, 0
        network.heal()
        self._again += "+"

    def split_for_long(self, heat):
        """Some machines, or one of the heat's tables, are out of range for up to five minutes."""
        world, random = self._world, self._source("long split")
        world.run(random.choice((0, 900, 1_500)))
        everyone = self._of(None)
        chosen = random.sample(everyone, random.randint(1, len(everyone) // 2))
        if random.random() < 0.5:
            chosen = [process for process in everyone if process.key in heat.tables[-1].keys]
        side = [p for p in everyone if p.laptop in {process.laptop for process in chosen}]
        world.network.split(side, [process for process in everyone if process not in side])
        world.run(1_000 * random.choice((10, 10, 25, 25, 45, 70, 70, 130, 300)))
        world.network.heal()

    def upset_a_clock(self, process):
        """It jumps, either way, or stops. It may be put right later."""
        world, random = self._world, self._source("clock")
        right_ms, roll = process.clock_offset_ms, random.random()
        world.note(f"{process.name}'s clock goes wrong")
        if roll < 0.25:
            process.clock_stopped_at_ms = process.time_of_day_ms()
        else:
            hours = random.choice((1, 2, 13, 24 * 7)) * random.choice((-1, 1))
            process.clock_offset_ms += hours * 3_600_000

        def put_right():
            world.note(f"{process.name}'s clock is put right")
            process.clock_offset_ms, process.clock_stopped_at_ms = right_ms, None

        if random.random() < 0.6:
            world.at(world.now_ms + random.randrange(20_000), put_right)

    def revive_all(self, kinds=None):
        for process in self._of(kinds):
            if not process.machine:
                self._restart(process, self._revivals)
            process.wake()
        for phone in self._world.phones:
            phone.wake()

    def _source(self, purpose):
        return self._world.source(purpose + self._again)

    def _of(self, kinds):
        here = [process for process in self._world.processes if process not in self.spared]
        here = [process for process in here if process.kind != "guest"]
        return [process for process in here if kinds is None or process.kind in kinds]

    def _strike(self, random):
        everyone, network = self._of(self._kinds), self._world.network
        roll, aims_at_a_host, place = random.random(), random.random() < 0.5, random.random()
        hosts = [p for p in everyone if p.serves and p.machine and p.machine.node.hosts()]
        targets = hosts if hosts and aims_at_a_host else everyone
        victim = targets[int(place * len(targets))]
        if not victim.machine:
            self._restart(victim, random)
        elif victim.frozen is not None:
            victim.wake()
        elif roll < 0.25:
            victim.kill()
            if random.random() < 0.4:
                self._restart(victim, random)
        elif roll < 0.4:
            victim.freeze()
        elif roll < 0.55:
            victim.leave(for_good=random.random() < 0.5)
        elif roll < 0.85:
            laptops = [p.laptop for p in everyone if random.random() < 0.25 or p is victim]
            side = [p for p in self._of(None) if p.laptop in laptops]
            sides = random.sample([side, [p for p in self._of(None) if p not in side]], 2)
            network.split(*sides, both_ways=random.random() < 0.6)
        elif roll < 0.89:  # A firewall that resets connections passes for a death.
            for process in everyone:
                process.on_refused(victim.address)
        elif roll < 0.95:
            network.heal()
        else:
            for process in everyone:
                process.kill()

    def _trouble_a_person(self, random):
        """A phone locks, changes server or forgets all. Or a laptop's owner moves."""
        roll, phone = random.random(), random.choice(self._world.phones)
        owner = random.choice(self._of(("peer",)))
        if roll < 0.3:
            phone.wake() if phone.is_locked else phone.lock(random.choice((0, 5_000)))
        elif roll < 0.5:
            phone.turn_to_another_server()
        elif roll < 0.65:
            phone.lose_storage(keeps_its_address=random.random() < 0.5)
        elif roll < 0.8 and owner.awake and owner.table and not owner.machine.is_leaving:
            self._world.note(f"{owner.name} moves to a new table")
            owner.machine.entrant.walks_off()
            owner.machine.move(None, owner.now_ms())
            owner.turn()

    def _restart(self, process, random):
        """On the same port, on a new one, or on one that another peer had."""
        others = [
            p for p in self._of(self._kinds) if not (p.machine or p.served_by) and p is not process
        ]
        roll = random.random()
        if roll < 0.15 and others and not process.served_by:
            other = random.choice(others)
            process.address, other.address = other.address, process.address
        elif roll < 0.5:
            process.address = process.address._replace(port=next(self._ports))
        process.start()
