"""Seats on the simulator: a real `SeatModel` and `Connection`, with no event loop or terminal."""

from concurrent.futures import Future

from pivitnet.core.protocol.outbox import Shown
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
    lay(builder, solution(builder.view().hand))


def lay_one_long_row(builder):
    lay(builder, {(0, column): tile for column, tile in enumerate(builder.view().hand)})
