"""Which names look alike, and what a table does about them."""

import pytest

from pivitnet.core.hosting.moderator import Sanction, Sanctions
from pivitnet.core.table.actions import Join, Rename
from pivitnet.core.table.player_text import likeness, read_name, unique
from pivitnet.net.codec import pack, unpack
from pivitnet.net.shapes import Malformed
from pivitnet.words import BadInput

from ...sim.world import World
from ..hosting.refereed import Refereed
from ..scenes import lobby, seats_of

BLANK = "\N{ZERO WIDTH SPACE}"
INVISIBLE = [BLANK, f"{BLANK} {BLANK}", "\u3164", "\u2800", "\u0301", "\ufe0f", "\U000e0041"]
LOOK_ALIKES = [
    ("Eva", "Eva\N{ZERO WIDTH SPACE}"),
    ("Eva", "E\N{SOFT HYPHEN}va\N{VARIATION SELECTOR-16}"),
    ("Eva", "Eva\N{HANGUL FILLER}"),
    ("Eva", "Eva\N{BRAILLE PATTERN BLANK}"),
    ("Eva", "Eva\N{TAG LATIN SMALL LETTER A}"),
    ("Eva", "\N{FULLWIDTH LATIN CAPITAL LETTER E}va"),
    ("Eva", "\N{CYRILLIC CAPITAL LETTER IE}v\N{CYRILLIC SMALL LETTER A}"),
    ("Eva", "\N{GREEK CAPITAL LETTER EPSILON}va"),
    ("José", "Jose\N{ZERO WIDTH JOINER}\N{COMBINING ACUTE ACCENT}"),
    ("Zoë", "Zo\N{CYRILLIC SMALL LETTER IO}"),
    ("Sofia", "So\N{LATIN SMALL LIGATURE FI}a"),
    ("Ana Mar", "Ana \N{NO-BREAK SPACE}Mar"),
    ("O'Hara", "O\N{RIGHT SINGLE QUOTATION MARK}Hara"),
]


@pytest.mark.parametrize(("name", "other"), LOOK_ALIKES, ids=ascii)
def test_a_name_that_looks_like_one_that_is_taken_gets_a_suffix(name, other):
    assert (unique(other, [name]), unique(name, [other])) == (f"{other}-2", f"{name}-2")


def test_a_suffix_does_not_make_another_look_alike():
    assert unique("Eva", ["Eva", "Eva\N{ZERO WIDTH SPACE}\N{EN DASH}2"]) == "Eva-3"


def test_names_that_can_be_told_apart_are_not_alike():
    names = ["Eva", "eva", "Éva", "E va", "Ева", "李雷", "李蕾", "👍", "👍🏽", "Il", "ll"]
    assert len(set(map(likeness, names))) == len(names)


@pytest.mark.parametrize("name", INVISIBLE, ids=ascii)
def test_a_name_that_shows_nothing_is_refused_as_it_is_typed_or_received(name):
    with pytest.raises(BadInput, match="a character that can be seen"):
        read_name(name)
    for action in Rename(name), Join("Eva", table_name=name):
        with pytest.raises(Malformed):
            unpack(pack(action), type(action))


@pytest.mark.parametrize("name", ["👩\u200d🚀", "❤\ufe0f", "می\u200cشد", "-"], ids=ascii)
def test_a_name_keeps_the_invisible_characters_that_shape_it(name):
    assert read_name(name) == name


@pytest.mark.parametrize(("name", "seated_as"), [(BLANK, "player"), ("***", "***-2")], ids=ascii)
def test_neither_a_host_nor_a_newcomer_sits_unseen_or_as_the_operator(name, seated_as):
    _, host = lobby(name)
    assert seats_of(host) == [seated_as]
    _, ana, _ = lobby(f"ana {name}")
    assert seats_of(ana) == ["ana", seated_as]


def test_nobody_can_rename_themselves_to_look_like_another_but_may_to_look_like_themselves():
    table = Refereed("AB", players=4)
    assert table.ask("B", Rename(f"A{BLANK}")).error == "not_now"
    assert table.ask("B", Rename(f"***{BLANK}")).error == "not_now"
    assert table.ask("B", Rename(f"B{BLANK}")).error is None


@pytest.mark.parametrize(
    ("banned", "name"),
    [*LOOK_ALIKES, ("eva", "\N{CYRILLIC CAPITAL LETTER IE}VA"), ("Вова", "вова")],
    ids=ascii,
)
def test_a_ban_or_a_mute_holds_for_a_look_alike_in_any_case(banned, name):
    sanctions = Sanctions([Sanction(banned, "key"), Sanction("someone else", "other")])
    assert sanctions.named(name) == [Sanction(banned, "key")]


def test_an_operator_names_a_player_by_what_can_be_seen():
    _, hub, _, second = lobby(f"Eva Eva{BLANK}", headless=True)
    assert hub.machine.commands.kick("Eva-2")[1].key == second.key


@pytest.mark.parametrize("way", ["beacons", "a peer's address", "a headless host"])
def test_a_table_is_found_by_a_name_that_looks_like_its_own(way):
    world = World()
    hub = world.add("hub", "headless").start() if way == "a headless host" else None
    ana = world.add("ana", table_name="otter", address=hub and hub.address).start()
    world.until(lambda: ana.table)
    address = None if way == "beacons" else (hub or ana).address
    ben = world.add("ben", table_name=f"ot{BLANK}ter", address=address).start()
    world.until(lambda: ben.table)
    assert (ben.table.id, seats_of(ben)) == (ana.table.id, ["ana", "ben"])
