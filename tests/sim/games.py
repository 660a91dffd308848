"""One short game with faults. The seed picks the party, the faults and how harsh they are."""

from contextlib import contextmanager
from functools import cache
from itertools import count
from unittest.mock import patch

from pivitnet.core.hosting import pace, referee
from pivitnet.core.protocol.messages import Membership
from pivitnet.core.table.actions import (
    AddBot,
    Claim,
    GiveUp,
    Pause,
    Ready,
    Rename,
    Resume,
    Return,
    Say,
    Start,
    Trade,
)
from pivitnet.core.table.value import Skill
from pivitnet.game import dealing
from pivitnet.game.round import BUILDING, PLAYING, Phase
from pivitnet.game.rules import Rules
from pivitnet.game.solver import QUICK_STEPS, solve_within

from .faults import Faults
from .firewalls import have_settled, is_told_why_not
from .phones import Phone, vouch_for_everyone
from .violation import Violation, require
from .world import World

RULES = Rules(solvable=True, target=9, countdown_ms=100, last_minute_ms=1_500)

_DEAL_SEEDS = 3
"""Few, so that hands and their solutions are prepared once."""
_CALM_MS = 30 * 60_000
"""Long enough for a table to give up on a seat whose player went elsewhere."""
_GONE_AFTER_MS = 60_000
"""In place of ten minutes, which one game in a hundred would spend idle, at great cost."""
_START_MS = 300
"""In place of ten seconds, so that a start falls due among the faults."""
_PACED_SHARE = 0.4
"""Of the parties, those whose players also start, pause, resume and change their names."""
_CATCH_UP_MS = 10_000
"""On a healed network, the longest that a peer may store values without being shown any."""
_MIXED_EVERY = 5
"""Every so many seeds, the party also has a bot or a seat with no vote."""
_GUESTS_SHARE = 0.6
"""Of the parties, those that are a laptop or three and mostly phones."""
_deal = cache(dealing.deal)


@cache
def solution(hand):
    verdict = solve_within(QUICK_STEPS, hand)
    return verdict and verdict.grid


def in_a_row(hand):
    return {(0, column): tile for column, tile in enumerate(hand)}


def play(seed, *, on_the_wire=False):
    """Returns the world as it ended. A `Violation` names the seed and tells the story."""
    game = _Game(World(seed, on_the_wire=on_the_wire), is_mixed=seed % _MIXED_EVERY == 0)
    with telling_the_story(game.world, seed), patch.object(pace, "START_MS", _START_MS):
        game.run()
    return game.world


@contextmanager
def telling_the_story(world, seed):
    """Whatever goes wrong inside becomes a `Violation`. It also saves time on deals and waits."""
    try:
        with (
            patch("pivitnet.game.round.deal", _deal),
            patch.object(referee, "GONE_AFTER_MS", _GONE_AFTER_MS),
        ):
            yield
    except Exception as error:
        why = str(error) if isinstance(error, Violation) else repr(error)
        headline = f"seed {seed}: {why.splitlines()[0]}"
        raise Violation(f"{headline}\n{world.story()}\n{headline}") from error


def violation_in(seed, play=play):
    """The story of what went wrong, if anything did."""
    try:
        play(seed)
    except Violation as violation:
        return str(violation)
    return None


class _Game:
    def __init__(self, world, is_mixed):
        self.world, self.random = world, world.source("party")
        self._faults = Faults(world)
        self.calm = False
        self.finished = set()
        self._lines = count()
        self._behind_since = {}
        self._may_fork = self.random.random() < 0.15
        self._pacing = world.source("pace")
        self._is_paced = self._pacing.random() < _PACED_SHARE
        self._extras = (
            self.random.choice((["player"], ["bot"], ["player", "bot"])) if is_mixed else []
        )

    def run(self):
        world = self.world
        has_guests = world.source("guests").random() < _GUESTS_SHARE
        self._gather_guests() if has_guests else self._gather()
        self._faults.run()
        self.calm = True
        world.until(self._has_finished, _CALM_MS, every_ms=100)
        world.seats.check_at_rest()

    def _gather(self):
        world, random = self.world, self.random
        table = {"rules": RULES, "seed": random.randrange(_DEAL_SEEDS)}
        firewalls = world.source("firewalls")
        firewalled_share = firewalls.choice((0, 0, 0, 0.3, 0.6))
        if random.random() < 0.25:
            world.add("hub", "headless", **table).start()
        for name in ("ana", "ben", "cho", "dev")[: random.choice((2, 3, 3, 4, 4))]:
            late = len(world.processes) > 1 and random.random() < 0.1
            kind = "player" if name == "ben" and "player" in self._extras else "peer"
            process = world.add(name, kind, **table)
            process.is_firewalled = firewalls.random() < firewalled_share
            if not late:
                world.at(random.randrange(100), process.start)
            world.at(600, self._act, process, world.source(f"moves of {name}"))

    def _gather_guests(self):
        world, random = self.world, self.random
        table = {"rules": RULES, "seed": random.randrange(_DEAL_SEEDS)}
        if random.random() < 0.1:
            world.add("hub", "headless", **table).start()
        laptops = [
            world.add(name, **table)
            for name in ("ana", "ben", "cho")[: random.choice((1, 2, 2, 3))]
        ]
        for laptop in laptops:
            world.at(random.randrange(100), laptop.start)
        names = ("eva", "fay", "gus", "hal", "ivy", "jon")[
            : len(laptops) + random.choice((1, 1, 2, 3))
        ]
        phones = [Phone(world, name, random.choice(world.servers)) for name in names]
        for player in *laptops, *phones:
            world.at(2_000, self._act, player, world.source(f"moves of {player.name}"))
        world.run(1_600)

    def _has_finished(self):
        self._faults.revive_all()
        peers = [process for process in self.world.processes if process.kind == "peer"]
        for peer in peers:
            self._check_it_keeps_up(peer)
        are_served = all(peer in self.finished or is_told_why_not(peer) for peer in peers)
        are_served &= self.finished.issuperset(self.world.phones)
        return are_served and have_settled(self.world)

    def _check_it_keeps_up(self, peer):
        """Otherwise its game would still finish, but only by its losing the seat."""
        if is_told_why_not(peer):
            return
        shown, now_ms = peer.table, self.world.now_ms
        stored = shown and peer.records.get(shown.id)
        if (
            stored
            and stored.membership is Membership.STAYING
            and stored.table.version > shown.version
        ):
            since_ms = self._behind_since.setdefault((peer, shown.id, shown.version), now_ms)
            require(now_ms - since_ms < _CATCH_UP_MS, f"{peer.name} stores values but sees none")

    def _act(self, process, random):
        self.world.at(self.world.now_ms + random.randrange(40, 260), self._act, process, random)
        if not process.awake or not process.table or process.machine.is_leaving:
            return
        player, table = process.machine, process.table
        vouch_for_everyone(player)
        stuck = player.waiting_for and self._may_fork
        if (stuck or player.offer) and random.random() < 0.3:
            process.go_on()
        elif player.seat and not player.session.busy and player.session.table_id == table.id:
            if self.calm and not table.in_game:
                self._confirm_the_end(process, table)
            move = self._choose(table, player.seat, random.random())
            if action := self._choose_pace(table, player.seat) or move:
                process.ask(action)

    def _confirm_the_end(self, process, table):
        """A finished game counts only at a table that is live, as an answered request shows."""
        heard = any(said.text.startswith(f"{process.name} is calm") for said in table.chat)
        if heard and (table.phase is Phase.OVER or len(table.present) == 1):
            self.finished.add(process)
        elif process not in self.finished and not heard:
            process.ask(Say(f"{process.name} is calm {next(self._lines)}"))

    def _choose_pace(self, table, seat):
        """Between rounds, mostly. Names are few, so that they clash and change hands."""
        if self.calm or not self._is_paced:
            return Resume() if table.pace.paused else None
        random = self._pacing
        if random.random() > (0.05 if table.phase in PLAYING else 0.6):
            return None
        rename = Rename(random.choice(("ana", "ben", "eva", "ana-2")))
        likely = Resume() if table.pace.paused else Start() if seat.ready else rename
        return random.choice((likely, likely, likely, Pause(), Start(), rename))

    def _choose(self, table, seat, roll):
        if roll < 0.15 and not self.calm:
            return Say(f"line {next(self._lines)}")
        if table.phase not in PLAYING:
            if "bot" in self._extras and table.free_seats and not self.calm:
                self._extras.remove("bot")
                return AddBot(Skill.INSTANT)
            done = self.calm and table.phase is Phase.OVER
            return None if seat.ready or done else Ready()
        round = table.game.round
        player = round.player(seat.name)
        if table.phase not in BUILDING or not player:
            return None
        if seat.name not in round.builders:
            return Return() if roll > 0.9 and not self.calm else None
        if roll < 0.3 and player.tokens and not self.calm:
            return Trade(player.hand[0])
        if roll < 0.4 and not self.calm:
            return Claim(in_a_row(player.hand))
        grid = solution(player.hand)
        return Claim(grid) if grid else GiveUp()
