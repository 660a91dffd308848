"""What a menu selects and what the list of tables says, as things change."""

import pytest

from cli.terminal.widgets.dialogs import Choices, Item
from pivitnet.text.tables import table_line

from ...core.scenes import RULES
from ...support.seats import SimulatedSeat, lay_a_solution, racing


@pytest.mark.parametrize(
    ("after", "selected"),
    [("new a b c", "b"), ("a new c", "new"), ("a c", "a"), ("new a c", "new"), ("a", "a")],
)
def test_the_selection_follows_its_item_and_never_falls_on_a_neighbour(after, selected):
    labels = ["a", "b", "c"]
    choices = Choices(lambda: [Item(label) for label in labels])
    choices.key("down")
    labels[:] = after.split()
    assert choices.items()[choices.selected].label == selected


def test_a_table_whose_game_is_over_is_not_listed_as_playing():
    world, *seats = racing("ana ben", rules=RULES._replace(target=1))
    cho = SimulatedSeat(world.add("cho", opens=True).start())
    world.until(lambda: any("(playing)" in str(table_line(t)) for t in cho.model.other_tables()))
    for seat in seats:
        lay_a_solution(seat.builder)
        seat.model.race.claim()
    world.until(lambda: cho.model.other_tables()[0].is_over)
    assert "(finished)" in str(table_line(cho.model.other_tables()[0]))
