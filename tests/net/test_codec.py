"""Whatever arrives, decoding gives a message or `Malformed`, and no message upsets a machine."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import get_args

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.terminal.draw.canvas import Canvas
from cli.terminal.draw.grid_list import draw_grid_list
from cli.terminal.draw.panels import draw_players
from cli.terminal.draw.scores import draw_scores, draw_standings
from pivitnet.core.evening.evening import Evening
from pivitnet.core.protocol.entries import (
    Bid,
    Comeback,
    Entered,
    Heat,
    HeatTable,
    Holder,
    Named,
    Tournament,
    Vouch,
)
from pivitnet.core.protocol.messages import (
    Digests,
    Elsewhere,
    Entries,
    GoOn,
    Greeting,
    GuestDrafts,
    KeepCopy,
    Message,
    Outranked,
    PeerMessage,
    Progress,
    Published,
    Query,
    Rejected,
    Stalled,
)
from pivitnet.core.protocol.outbox import Outbox, Record
from pivitnet.core.table.actions import Say, Trade
from pivitnet.core.table.links import Route
from pivitnet.core.table.value import DONE
from pivitnet.game.rules import Rules
from pivitnet.net.codec import (
    PROTOCOL,
    OtherProtocol,
    decode,
    encode,
    encode_publication,
    pack,
    pack_record,
)
from pivitnet.net.shapes import Malformed
from pivitnet.play.evening_view import EveningModel
from pivitnet.play.happenings import changes
from pivitnet.play.state import state_of
from pivitnet.play.table_view import grid_views, table_view
from pivitnet.text.cards import cards_of
from pivitnet.text.evening import tournament_status
from pivitnet.text.journal import sentence
from pivitnet.words import ENGLISH, Why

from ..core.evening.made_up import evening_with, result
from ..core.scenes import answer, claim, hand, race
from ..sim.world import World

_LEAVES = st.one_of(
    st.sampled_from(
        [
            None,
            True,
            -1,
            0,
            1,
            5,
            2**53,
            2**64 - 1,
            1.5,
            float("nan"),
            b"r1",
            "",
            "r1",
            "race",
            "\x1b[2J",
        ]
    ),
    st.just(msgpack.Timestamp(1)),
    st.text(max_size=3),
)
_JUNK = st.recursive(
    _LEAVES,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=4,
)


class Tapped(World):
    """Keeps the last message of each kind."""

    def __init__(self):
        super().__init__(on_the_wire=False)
        self.samples = {}
        self.network.intercept = self._keep_a_sample

    def _keep_a_sample(self, packet):
        message = packet.message
        inner = getattr(message, "message", None) or getattr(message, "action", None)
        self.samples[type(message), type(inner)] = message


@cache
def samples():
    world, ana, ben, cho = race("ana ben cho", world=Tapped())
    answer(ben, claim(ben))
    answer(cho, cho.ask(Trade(hand(cho)[0])))
    answer(cho, cho.ask(Say("hello")))
    world.run(1_500)
    version = ana.table.version
    envelope = next(m for m in world.samples.values() if hasattr(m, "message"))
    outranked = type(envelope)(
        envelope.table_id, envelope.sender, envelope.to, Outranked(version.epoch, version)
    )
    rare = Rejected(DONE), outranked, Stalled(ana.table.id, ("ben",)), GoOn(ana.table.id)
    drafts = replace(envelope, message=GuestDrafts(1, {"eva": {(0, 0): "r1"}}))
    rare += drafts, KeepCopy(ana.table), Elsewhere("", ana.table.id, (ana.address,))
    return [*world.samples.values(), *rare, *evening_samples(ana, cho)]


def evening_samples(*players):
    keys = tuple(player.key for player in players)
    table = HeatTable("otter", keys, "t", keys[0], (players[0].address,))
    evening = evening_with(
        [
            Tournament(
                "id", 1, 1, 1, "o", Rules(), 1, 4, heats=(Heat((table,)),), champion=keys[0]
            ),
            *(Entered("id", key, "name", 1, 1) for key in keys),
            result(dict.fromkeys(keys, 4), ticket="t"),
            Bid("id", 2, "o"),
            Named(0, keys[0], "name"),
            Holder(0, keys[0], "name", "p", "b", 1, "here", Why.KICKED(table="otter")),
            Comeback(keys[0], "b", 2, (keys[1],)),
            Vouch(keys[0], "b", 2),
        ]
    )
    entries = tuple(map(evening.entry, evening.tree.ids("")))
    digests = Digests(evening.id, "", evening.tree.digests_below(""))
    return digests, Greeting(evening.room.presence, True), Entries(evening.id, entries, "a")


def mutated(data, value):
    """The value with one part of it replaced, or cut short."""
    if isinstance(value, dict | tuple) and value and data.draw(st.integers(0, 9)):
        if isinstance(value, dict):
            key = data.draw(st.sampled_from(list(value)))
            return {**value, key: mutated(data, value[key])}
        index = data.draw(st.integers(0, len(value) - 1))
        rest = value[index + 1 :] if data.draw(st.integers(0, 9)) else ()
        return (*value[:index], mutated(data, value[index]), *rest)
    return data.draw(
        st.integers(-3, 30) if type(value) is int and data.draw(st.booleans()) else _JUNK
    )


def damaged(data, message):
    raw = msgpack.unpackb(encode(message), use_list=False, strict_map_key=False)
    with suppress(Malformed):
        return decode(msgpack.packb(mutated(data, raw)))


def test_every_kind_of_message_survives_the_wire():
    assert {type(message) for message in samples()} == set(get_args(Message))
    assert {type(m.message) for m in samples() if hasattr(m, "message")} == set(
        get_args(PeerMessage | GuestDrafts)
    )
    assert [decode(encode(message)) for message in samples()] == samples()


def test_another_version_is_named_with_ours():
    with pytest.raises(OtherProtocol, match="expected protocol 2, not 7"):
        decode(msgpack.packb({"v": 7, "kind": "anything"}))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"GET / HTTP/1.1\r\n\r\n",
        b"\x91" * 100_000,
        b"\xdc\xff\xff" * 20_000,
        b"\xdd\xff\xff\xff\xff",
        b"\x81\x80\x01",
        encode(Query())[:-1],
        encode(Query()) * 2,
    ],
    ids=range(8),
)
def test_what_is_not_a_message_is_malformed(data):
    with pytest.raises(Malformed):
        decode(data)


@settings(max_examples=300)
@given(st.binary(max_size=40))
def test_random_bytes_are_malformed(data):
    with pytest.raises(Malformed):
        decode(data)


@settings(max_examples=400)
@given(st.data())
def test_a_damaged_message_upsets_no_peer(data):
    message = damaged(data, data.draw(st.sampled_from(samples())))
    if message:
        assert decode(encode(message)) == message
        world, ana, ben, cho = race("ana ben cho", world=World(on_the_wire=False))
        world.checked = False  # A bad host may well show lies.
        ana.receive(Route(bytes([1, 1])), ben.key, message)
        cho.receive(ana.address, None, message)
        world.run(600)
        assert ana.machine


@settings(max_examples=300)
@given(st.data())
def test_any_evening_that_decodes_can_be_shown(data):
    message = damaged(data, samples()[-1])
    if isinstance(message, Entries):
        (evening := Evening()).take(message.entries)
        view, canvas = EveningModel().view(evening), Canvas(24, 80, ENGLISH)
        draw_standings(canvas, canvas.body, view.standings)
        if view.tournament:
            draw_standings(canvas, canvas.body, view.tournament.ranking)
            tournament_status(view.tournament)
        assert all(text.isprintable() for row in canvas.cells for _, text in row)


@settings(max_examples=400)
@given(st.data())
def test_any_table_that_decodes_can_be_shown(data):
    published = next(message for message in samples() if isinstance(message, Published))
    message = damaged(data, published)
    if isinstance(message, Published):
        table, canvas = message.table, Canvas(24, 80, ENGLISH)
        state_of(table, published.table.host, {}, 0)
        for happening in changes(published.table, table):
            ENGLISH.say(sentence(happening))
        view = table_view(table, 0, {"ana": -5, "ben": 2**50}, grids=grid_views(table, {}))
        draw_players(canvas, canvas.body, view)
        draw_grid_list(canvas, canvas.body, cards_of(view), 0)
        draw_scores(canvas, canvas.body, view)
        assert all(
            text.isprintable()
            for row in range(24)
            for _, text in canvas.cells[row]
            if text.isascii()
        )


@pytest.mark.parametrize(
    "cells", [[(0, n) for n in range(25)], [(0, 100)], [(-1, 0)], [(0, 0, 0)], [{}], {(0, 0): "r1"}]
)
def test_a_silhouette_is_at_most_a_hand_of_cells_within_a_grids_extent(cells):
    with pytest.raises(Malformed, match="24 cells"):
        decode(encode(Progress("12345678", 1, {}, {"ana": cells})))


def test_a_table_that_is_packed_once_has_the_same_bytes_in_the_store_and_on_the_wire():
    out = Outbox()
    for message in samples():
        assert encode_publication(message, out) == encode(message)
        if isinstance(message, Published):
            record = Record(message.table.version.epoch, message.table)
            assert pack_record(record, out) == pack(record)
    assert out.packed


def test_a_record_with_a_field_too_many_is_malformed():
    sent = {"v": PROTOCOL, "kind": "rejected", "outcome": ["full", "", None, "new"]}
    with pytest.raises(Malformed):
        decode(msgpack.packb(sent))
