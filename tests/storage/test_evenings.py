"""What a home keeps of an evening that one of its processes leaves for another."""

from contextlib import closing

import pytest

from pivitnet.core.evening.results import result_of
from pivitnet.core.protocol.entries import Entry
from pivitnet.core.protocol.outbox import Outbox
from pivitnet.storage.archive import Archive
from pivitnet.storage.database import Database
from pivitnet.storage.evenings import StoredEvenings, evening_of

from ..core.hosting.refereed import Refereed


@pytest.mark.parametrize("part", [None, "saw it scored", "another process played", "held it"])
def test_an_evening_is_kept_only_if_the_home_has_a_part_in_it(tmp_path, part):
    game = Refereed("AB", last_minute_ms=0)
    racing = game.table
    game.play("A+")
    with closing(Database(tmp_path, pytest.fail)) as database:
        evening, store = evening_of(database, "party"), StoredEvenings(database, "party")
        evening.take([Entry("1" * 12, 0, result_of(game.table))])
        store.take_part(evening.id, 1)
        if part == "saw it scored":
            evening.note(racing, game.table)
        elif part == "another process played":
            Archive(database).save(Outbox(scored=[game.table]))
        elif part == "held it":
            evening.turn_to(evening.id)
        evening.disown()
        assert len(store.entries(evening.id)) == bool(store.last_played()) == bool(part)
