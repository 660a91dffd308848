"""Seats on the simulator: a real `SeatModel` and `Connection`, with no event loop or terminal."""

from concurrent.futures import Future
from datetime import date

from pivitnet.core.protocol.outbox import Shown
from pivitnet.game.rules import Rules
from pivitnet.play.practice import Practice, PracticeSetting
from pivitnet.play.seat.model import SeatModel
from pivitnet.play.seat.view import Stage
from pivitnet.runtime.connection import Connection

from ..core.scenes import lobby
from ..sim.games import solution


class SimulatedRunner:
    """What a `Connection` needs of a `Runner`, done by a simulated process."""

    def __init__(self, process):
        self.listeners, self.ended, self.now_ms = [], Future(), process.now_ms
        self._process, tell_the_world = process, process._tell

        def tell(event):
            tell_the_world(event)
            for listener in self.listeners:
                listener(event)

        process._tell = tell

    def step_soon(self):
        process = self._process
        process.world.at(process.world.now_ms, lambda: process.awake and process.turn())


class Drafts:
    def __init__(self):
        self._grids = {}

    def draft(self, round_id):
        return self._grids.get(round_id, {})

    def save_draft(self, round_id, grid):
        self._grids[round_id] = grid


class Times(list):
    add = list.append

    def best_ms(self):
        return sorted(self)


class SimulatedSeat:
    """A front end that only keeps what it is told."""

    def __init__(self, process, drafts=None, tell=None, **options):
        self.process, self.world, self.told = process, process.world, []
        self.runner = SimulatedRunner(process)
        self.drafts = drafts or Drafts()
        connection = Connection(process.machine, self.runner, self.drafts)
        self.model = SeatModel(connection, tell or self.told.append, self.world.now_ms, **options)
        self.runner.listeners.append(lambda event: self.model.on_event(event, self.world.now_ms))
        if process.table:
            self.model.on_event(Shown(process.table), self.world.now_ms)

    @property
    def view(self):
        return self.model.view(self.world.now_ms)

    @property
    def builder(self):
        return self.model.race.builder

    def until(self, condition, within_ms=10_000):
        """Run the world until the view meets a condition."""
        self.world.until(
            lambda: self.model.stage is not Stage.FINDING_A_SEAT and condition(self.view), within_ms
        )
        return self.view


def seated(names, **options):
    """The world, then a seat for each name: the host first."""
    world, *processes = lobby(names, **options)
    return world, *map(SimulatedSeat, processes)


def racing(names, **options):
    world, *seats = seated(names, **options)
    for seat in seats:
        seat.model.do("ready")
    for seat in seats:
        seat.until(lambda view: view.race and view.race.builder)
    return world, *seats


def lay(builder, grid):
    """As by touch: a tile, then its cell."""
    for cell, tile in grid.items():
        builder.choose(tile)
        builder.tap(cell)


def lay_a_solution(builder):
    builder.lay({})
    lay(builder, solution(builder.view().hand))


def think_it_out(model):
    while model.think():
        pass


def follow_hints(builder):
    """Do as each hint says, by the keys that it names. Returns how many tiles were taken back."""
    lifted = 0
    for _ in range(100):
        if not (builder.editor.in_hand or builder.faults()):
            return lifted
        builder.ask_for_a_hint()
        think_it_out(builder)
        if builder.view().hint.lift:
            lifted += 1
            builder.take_back()
        else:
            builder.confirm(), builder.confirm()
    raise AssertionError("the hints never end")


class Desk:
    """What `Practice` needs of a front end, with a clock and a calendar that a test sets."""

    def __init__(self, *, head_start=0, times=None, tell=None):
        self.told, self.now_ms, self.today, self.daily = [], 1_000, date(2027, 1, 1), ""
        self._setting = PracticeSetting(
            tell or self.told.append,
            lambda: self.now_ms,
            seed="1",
            diary=self,
            rules=lambda: Rules(solvable=True),
            head_start=lambda: head_start,
            best_times=times,
            today=lambda: self.today,
        )
        self.restart()

    def restart(self):
        self.practice = Practice(self._setting)

    def do(self, word):
        self.practice.do(word)
        think_it_out(self.practice)
        return self.practice.view()

    def finish(self, after_ms=0):
        self.now_ms += after_ms
        lay_a_solution(self.practice.builder)
        return self.do("claim")


def lay_one_long_row(builder):
    lay(builder, {(0, column): tile for column, tile in enumerate(builder.view().hand)})
