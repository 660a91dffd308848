import ast
from gettext import NullTranslations
from string import Formatter

import msgpack
import pytest

from pivitnet.core.protocol.messages import Rejected
from pivitnet.core.table.value import Outcome
from pivitnet.game.rules import Error
from pivitnet.net.codec import PROTOCOL, decode, encode
from pivitnet.net.shapes import Malformed
from pivitnet.words import ENGLISH, Language, Phrase, Why

from ..support.processes import ROOT

SOURCES = [
    ast.parse(path.read_text(encoding="utf-8"))
    for package in ("pivitnet", "cli")
    for path in (ROOT / package).rglob("*.py")
]
NODES = [node for source in SOURCES for node in ast.walk(source)]


def is_why(node):
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "Why"


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


class Shouting(NullTranslations):
    def gettext(self, message):
        return f"<{message}>"

    def ngettext(self, singular, plural, count):
        return f"<{singular if count < 2 else plural}>"


def test_every_reason_is_given_somewhere_and_has_a_sentence_of_its_own():
    given = {node.attr for node in NODES if is_why(node)} - {"__members__"}
    assert given == {why.name for why in Why} == set(Why.__members__)


def test_every_reason_is_given_the_arguments_that_its_sentence_needs():
    for call in (node for node in NODES if isinstance(node, ast.Call) and is_why(node.func)):
        names = {keyword.arg for keyword in call.keywords}
        if None not in names:
            english, plural, *_ = Why[call.func.attr].value
            assert placeholders(english) == placeholders(plural or english), english
            assert placeholders(english) | ({"count"} if plural else set()) == names, english


def test_a_language_translates_phrases_lists_and_plurals_but_never_a_name():
    language = Language(Shouting())
    phrase = Phrase("{count} seat for {names}: {why}", "{count} seats for {names}: {why}")
    said = language.say(phrase(count=0, names=["{ana}", "%s"], why=Why.TABLE_FULL(table="{0}")))
    assert said == "<0 seat for <{ana} and %s>: <Table {0} has no free seat.>>"
    assert language.say("{ana}") == "{ana}"


@pytest.mark.parametrize(
    ("items", "said"),
    [
        ("", ""),
        ("a", "a"),
        ("abc", "a, b and c"),
        ("abcdefgh", "a, b, c, d, e, f, g and h"),
        ("abcdefghi", "a, b, c, d, e, f, g and 2 more"),
    ],
)
def test_a_list_reads_as_english(items, said):
    assert ENGLISH.listed(list(items)) == said


def test_a_refusal_crosses_the_wire_with_its_reason_which_its_reader_words():
    reason = Why.NOT_IN_HAND(tiles=("r1", "g2"))
    outcome = decode(encode(Rejected(Outcome.refusal(Error.NOT_YOUR_HAND, reason)))).outcome
    assert (outcome.why, outcome.message) == (reason, "Your hand does not hold r1 and g2.")


def test_a_reason_may_hold_reasons():
    inner = Why.TABLE_WAITS(table="otter", names=("ana", Why.HEADLESS_HOST()))
    outcome = Outcome.refusal(Error.NOT_NOW, Why.NOT_A_GRID(cause=inner))
    assert decode(encode(Rejected(outcome))).outcome == outcome


def nested(depth):
    return ["not_a_grid", {"cause": nested(depth - 1)}] if depth else "the end"


@pytest.mark.parametrize(
    "reason",
    [
        None,
        ["no_such_code", {}],
        ["table_full", {}],
        ["table_full", {"table": {"nested": 1.5}}],
        ["table_full", {"table": "\x1b[2J"}],
        7,
        nested(100),
    ],
)
def test_a_refusal_that_could_not_be_worded_is_malformed(reason):
    sent = {"v": PROTOCOL, "kind": "rejected", "outcome": ["full", reason, None]}
    with pytest.raises(Malformed):
        decode(msgpack.packb(sent))
