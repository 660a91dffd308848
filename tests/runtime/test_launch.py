"""Putting a machine together with its sockets and its store."""

from contextlib import closing

import pytest

from pivitnet.core.protocol.outbox import Cloned
from pivitnet.core.roles.seeker import Plan
from pivitnet.net.keys import party_keys
from pivitnet.runtime import launch, loop
from pivitnet.storage.database import Database


def test_a_peer_that_gives_way_to_a_clone_twice_still_lists_the_guest_ports_that_it_has_now(party):
    async def give_way(connection):
        before = connection.player
        before.out.events.append(Cloned())
        connection.runner.step_soon()
        await connection.until(lambda: connection.player is not before)

    async def play(database):
        async with launch.peer(Plan("ana"), party_keys(party.password), 0, database) as connection:
            connection.player.node.serve_guests_on(2222)
            await give_way(connection)
            connection.player.node.serve_page_on(7400)
            await give_way(connection)
            return connection.player.node

    with closing(Database(party.folder / "home", pytest.fail)) as database:
        node = loop.run(play(database))
    assert (node.ssh_port, node.web_port) == (2222, 7400)
