"""A short tournament with faults. The seed picks the party, and what happens to it."""

from collections import Counter
from contextlib import suppress
from unittest.mock import patch

from pivitnet.core.evening import attendance
from pivitnet.core.evening.results import result_of
from pivitnet.core.evening.tournament import names_of, rounds_at, under_way
from pivitnet.core.protocol.entries import RoundScored
from pivitnet.core.protocol.outbox import Shown
from pivitnet.core.roles.organiser import Schedule
from pivitnet.core.table.actions import Claim, GiveUp, Ready
from pivitnet.game.round import BUILDING, PLAYING
from pivitnet.game.rules import HEAT_ROUNDS, Refused

from .faults import Faults
from .games import RULES, solution, telling_the_story
from .phones import Phone, vouch_for_everyone
from .violation import Violation, require
from .world import World

NAMES = "ana ben cho dev eva fay gus hal ivy jon kim"
HEAT_RULES = RULES._replace(target=6)

_CALM_MS = 20 * 60_000
_CUT_OFF_MS = 20_000
"""For every other seed, in place of five minutes, so that tables are given up and play on."""
_AGREEMENT_MS = 60_000
_GUESTS_SHARE = 0.6


def play(seed, *, on_the_wire=False):
    """Returns the party as it ended. A `Violation` names the seed and tells the story."""
    world = World(seed, on_the_wire=on_the_wire)
    patience_ms = _CUT_OFF_MS if seed % 2 else attendance.CUT_OFF_MS
    with telling_the_story(world, seed), patch.object(attendance, "CUT_OFF_MS", patience_ms):
        party = Party(world)
        party.run_with_faults()
    return party


class Party:
    """Players who enter any tournament and play whatever they are dealt, and its organisers."""

    def __init__(self, world, heats=2):
        self.world, self.random, self.heats = world, world.source("party"), heats
        self.players, self.organisers, self.idle = [], [], set()
        self.plays = True
        """Otherwise players only enter."""
        self.finishes = True
        """Otherwise they give up every round."""
        self.rules, self.rounds = HEAT_RULES, HEAT_ROUNDS
        self.tonight = None
        """The id of the evening in which the first heat was drawn up."""
        self._absent, self._final_meddling = [], None
        world.evenings.watch_organisers()
        world.has_heats = True
        self.results = {}
        """Each that a player or a watcher has been shown, by table and round."""
        observe = world.history.observe

        def also_note_results(process, event):
            observe(process, event)
            is_shown = isinstance(event, Shown) and process.kind == "peer"
            is_here = (
                is_shown and self.tonight in (None, process.evening.id) and process in self.players
            )
            result = is_here and result_of(event.table)
            if (
                result
                and event.table.host == process.key
                and result.game_id not in world.evenings.played_elsewhere
            ):
                self.results[result.table_id, result.game_id, result.round] = result

        world.history.observe = also_note_results

    def add_player(self, name, server=None):
        if server:
            player = self.world.add(name, "guest", address=server.address)
            player.served_by = server
        else:
            player = self.world.add(name, rules=RULES, seed=1)
        self.players.append(player)
        self.world.at(self.world.now_ms + 300, self._act, player, self.world.source(name))
        return player

    def add_phone(self, name, server):
        phone = Phone(self.world, name, server)
        self.players.append(phone)
        self.world.at(self.world.now_ms + 300, self._act, phone, self.world.source(name))
        return phone

    def add_organiser(self, starts_at=None, laptop=None):
        """On a machine of its own, or on a player's."""
        organiser = self.world.add(f"organiser{len(self.world.processes)}", "organiser")
        organiser.served_by = laptop
        organiser.schedule = Schedule(self.rules, self.heats, starts_at, 1, self.rounds)
        self.organisers.append(organiser.start())
        return organiser

    @property
    def tournament(self):
        """The newest that any peer has."""
        evenings = [p.evening for p in self._sharing() if self.tonight in (None, p.evening.id)]
        known = filter(None, (evening.tournament for evening in evenings))
        return max(known, key=lambda value: (value.turn, value.version), default=None)

    def order(self, command, *arguments):
        """What a person tells an organiser to do."""
        self.world.note(f"a person orders {command.__name__} {arguments}")
        self.world.evenings.is_by_hand = True
        try:
            command(*arguments)
        finally:
            self.world.evenings.is_by_hand = False

    def run_with_faults(self):
        world, random = self.world, self.random
        visitors = self.play_elsewhere() if random.random() < 0.3 else []
        left_at_home = [process for process in world.processes if process.kind == "organiser"]
        self._gather()
        faults = Faults(world, kinds=("peer", "organiser"), spared=[*visitors, *left_at_home])
        for visitor in visitors[: random.choice((1, 2))]:
            self.bring_in(visitor), faults.spared.remove(visitor)
        self._final_meddling = random.choice((None, None, "drop", "leave", "end"))
        for _ in range(random.randint(1, 2)):
            # A new machine in an empty room rightly opens an evening, which all then join (E3).
            if random.random() < 0.3 and self._is_anyone_here():
                self.add_organiser(starts_at=2)  # It may find the first over, and open another.
                world.run(300)
            # If the only laptop's clock is wrong at a restart, nobody can say that it is tonight.
            if random.random() < 0.4 and len(world.servers) - len(self._absent) > 1:
                faults.upset_a_clock(self.players[0])
            if random.random() < 0.25 and (tournament := self.tournament) and tournament.heats:
                faults.split_for_long(tournament.heats[-1]), self._meddle()
            faults.run()
            self._meddle()
        world.until(lambda: self._has_finished(faults), _CALM_MS, 200)
        self.idle = set(self.players)
        world.seats.check_at_rest()
        self.check()

    def check(self):
        self._come_to_rest()
        tournament, evening = self.tournament, self._sharing()[0].evening
        self.world.evenings.check_at_rest(self.tonight or evening.id, self._sharing())
        for heat in tournament.heats:
            seats = Counter(key for table in heat.tables for key in table.keys)
            require(max(seats.values()) == 1, "a player has two seats in one heat")
            for table in heat.tables:
                rounds = rounds_at(evening, table)
                keys = {score.key for result in rounds for score in result.scores}
                require(keys <= set(table.keys), "a stranger played at a reserved table")
                require(sum(r.ends_the_game for r in rounds) <= 1, "a table had two winners")
        self._check_results(evening)

    def play_elsewhere(self):
        """Two people have a tournament at home. Then they quit, or close their laptops."""
        world, home = self.world, Party(self.world, heats=1)
        for name in "uma", "vic":
            home.add_player(name).start()
        organiser = home.add_organiser(starts_at=2)
        world.until(lambda: home.tournament and home.tournament.is_over, 60_000, 100)
        home.idle, later_ms = set(home.players), self.random.choice((60_000, 3 * 3_600_000))
        organiser.kill()
        for player in home.players:
            player.kill() if self.random.random() < 0.5 else player.freeze()
            player.clock_offset_ms += later_ms
        world.evenings.played_elsewhere |= {game_id for _, game_id, _ in home.results}
        world.run(5_000)
        self.results.clear()
        self._absent = list(home.players)
        return list(home.players)

    def _gather(self):
        world, random = self.world, self.random
        names = NAMES.split()[: random.choice((2, 3, 5, 6, 7, 9))]
        namesakes = random.sample(names, random.choice((0, 0, 2, min(3, len(names)))))
        has_guests = world.source("guests").random() < _GUESTS_SHARE
        laptops = names[: random.randint(1, -(-len(names) // 3))] if has_guests else names
        for name in laptops:
            player = self.add_player(name)
            player.plan = player.plan._replace(name="Sam" if name in namesakes else name)
            world.at(world.now_ms + random.randrange(200), player.start)
        servers = list(self.players)
        for name in names[len(laptops) :]:
            self.add_phone(name, random.choice(servers)).typed = (
                "Sam" if name in namesakes else name
            )
        if random.random() < 0.3:
            world.add("screen", "watcher").start()
        if (roll := random.random()) < 0.15:
            self.finishes, self.rounds = False, 2
        elif roll < 0.4:
            self.rules = RULES
        world.run(200)
        laptop = random.choice(servers) if random.random() < 0.5 else None
        self.add_organiser(random.choice((2, len(names))), laptop)
        world.until(lambda: self.tournament and self.tournament.heats, 30_000, 100)
        self.tonight = self.organisers[0].evening.id

    def bring_in(self, visitor):
        self._absent.remove(visitor)
        self.players.append(visitor)
        if visitor.machine:
            visitor.frozen.clear()
            visitor.wake(from_sleep=True)
        else:
            visitor.start()
        self.world.at(self.world.now_ms, self._act, visitor, self.world.source(visitor.name))
        self.world.run(2_500)
        require(visitor.evening.id == self.tonight, "rule E3: a visitor keeps another evening")

    def _come_to_rest(self):
        """Everyone has the same entries, and has had them for long enough to be relabelled."""
        agreed_ms = 0
        for _ in range(_AGREEMENT_MS // 200):
            self.world.run(200)
            digests = {(p.evening.id, p.evening.tree.digest()) for p in self._sharing()}
            if (agreed_ms := agreed_ms + 200 if len(digests) == 1 else 0) > 1_500:
                return
        raise Violation("rule E5: the party's machines never agree")

    def _check_results(self, evening):
        entries = [evening.entry(id).item for id in evening.tree.ids("")]
        results = [entry for entry in entries if isinstance(entry, RoundScored)]
        known = {(result.game_id, result.round) for result in results}
        require(known >= {key[1:] for key in self.results}, "a result was lost")
        # However a game forked, each of its rounds counts at most once for a player.
        played = Counter(
            key
            for key, *_ in {
                (score.key, result.game_id, result.round)
                for result in results
                for score in result.scores
                if score.tally.rounds
            }
        )
        has_forked = any(result.forked_from for result in results)
        counted = Counter({line.key: line.tally.rounds for line in evening.standings()})
        require(counted <= played, "a result was counted twice")
        require(has_forked or +counted == played, "a result was not counted")

    def _is_anyone_here(self):
        """A newcomer cannot hear a watcher, which sends no beacon."""
        servers = [process for process in self._sharing() if process.kind != "watcher"]
        return any(p.awake and p.evening.room.presence.is_settled for p in servers)

    def _sharing(self):
        running = [p for p in self.world.processes if p.machine and p not in self._absent]
        return [p for p in running if p.kind in ("peer", "watcher", "headless")]

    def _meddle(self):
        """What an organiser may do by hand."""
        roll, victim = self.random.random(), self.random.choice(self.players)
        for organiser in (o for o in self.organisers if o.awake):
            with suppress(Refused):
                if roll < 0.15:
                    self.order(organiser.machine.end_heat)
                elif roll < 0.3:
                    self.order(
                        organiser.machine.drop, names_of(organiser.evening).get(victim.key, "")
                    )
                elif roll < 0.4:
                    self.order(organiser.machine.go_on)

    def _meddle_in_the_final(self, process):
        """Whoever holds the best stick, or leads, is dropped or leaves."""
        game, name, organisers = process.table.game, process.machine.seat.name, self.organisers
        if not game or name != max(
            game.totals, key=lambda n: (game.totals[n], game.round.sticks.get(n, 0))
        ):
            return
        if game.round.number < 2 and not game.round.sticks:
            return
        meddling, self._final_meddling = self._final_meddling, None
        if meddling == "leave":
            process.leave()
        for organiser in (o for o in organisers if o.awake and meddling != "leave"):
            with suppress(Refused):
                self.order(organiser.machine.drop, name)
                if meddling == "end":
                    self.order(organiser.machine.end_heat)

    def _has_finished(self, faults):
        faults.revive_all(kinds=("peer",))
        for organiser in self.organisers:
            organiser.wake()
        if (tournament := self.tournament) is None:  # Everyone has only just restarted.
            return False
        if not tournament.is_over and not any(o.machine for o in self.organisers):
            self.organisers[-1].start()
        return tournament.is_over and not any(o.machine for o in self.organisers)

    def _act(self, process, random):
        self.world.at(self.world.now_ms + random.randrange(100, 500), self._act, process, random)
        player = process.machine
        if not process.awake or not process.table or player.is_leaving:
            return
        vouch_for_everyone(player)
        if process in self.idle:
            return
        if under_way(player.evening) and not player.entrant.is_in:
            with suppress(Refused):
                player.enter()
        table, seat = process.table, player.seat
        if not self.plays:
            return
        final = (
            self._final_meddling and (tournament := under_way(player.evening)) and tournament.final
        )
        if final and seat and table.reserved and table.reserved.ticket == final.ticket:
            self._meddle_in_the_final(process)
        if not process.awake:
            return
        if (player.waiting_for or player.offer) and random.random() < 0.05:
            process.go_on()
        elif seat and not player.session.busy and player.session.table_id == table.id:
            action = _move(table, seat, random.random(), self.finishes)
            if action:
                process.ask(action)


def _move(table, seat, roll, finishes):
    if table.phase not in PLAYING:
        return Ready() if (table.reserved or table.in_game) and not seat.ready else None
    round = table.game.round
    if table.phase not in BUILDING or seat.name not in round.builders or roll < 0.5:
        return None
    grid = finishes and solution(round.player(seat.name).hand)
    return Claim(grid) if grid else GiveUp()
