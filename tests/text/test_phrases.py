"""The front ends' source, read to see that all their words are in `text` and are used rightly."""

import ast
import re
from functools import cache
from importlib import import_module

from pivitnet.words import Phrase

from ..support.processes import ROOT
from ..words.test_reasons import placeholders

FRONT_ENDS = "cli", "pivitnet/bundle", "pivitnet/operating", "pivitnet/text", "pivitnet/web"
TREES = {
    path: ast.parse(path.read_text(encoding="utf-8"))
    for folder in FRONT_ENDS
    for path in (ROOT / folder).rglob("*.py")
}
WORDS = ROOT / "pivitnet" / "text"


@cache
def topic_at(path):
    """The dotted name under `pivitnet.text` of a module's file or import path, if it is there."""
    file = path.with_suffix(".py")
    has_words = file in TREES and (file.stem == "starting" or "Phrase(" in ast.unparse(TREES[file]))
    if WORDS in path.parents and has_words:
        return ".".join(path.relative_to(WORDS).with_suffix("").parts)
    return None


TOPICS = {topic_at(path): tree for path, tree in TREES.items() if topic_at(path)}


def defined(tree):
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            yield (node.targets[0] if isinstance(node, ast.Assign) else node.target).id
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name


def uses(path, tree):
    """Each node that stands for something in a topic, with the topic and the name."""
    topics, names = {}, {}
    for node in (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)):
        base = path.parents[node.level - 1] if node.level else ROOT
        source = base.joinpath(*(node.module or "").split("."))
        for alias in node.names:
            if topic_at(source) in TOPICS:
                names[alias.asname or alias.name] = topic_at(source), alias.name
            elif topic := topic_at(source / alias.name):
                topics[alias.asname or alias.name] = topic
    if topic := topic_at(path):
        names |= {name: (topic, name) for name in defined(tree)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in topics:
            yield node, topics[node.value.id], node.attr
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names:
            yield node, *names[node.id]


def phrases(path, tree):
    """Each node that stands for a phrase where it is used, with the phrase."""
    for node, topic, name in uses(path, tree):
        if isinstance(value := getattr(import_module(f"pivitnet.text.{topic}"), name), Phrase):
            yield node, value
    constants = [node.value for node in tree.body if isinstance(node, ast.Assign)]
    for node in ast.walk(tree):
        if is_a_new_phrase(node) and node not in constants:
            yield node, Phrase(*map(ast.literal_eval, node.args))


def is_a_new_phrase(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Phrase"


def test_everything_in_a_topic_is_used():
    used = {(topic, name) for item in TREES.items() for _, topic, name in uses(*item)}
    assert used == {(topic, name) for topic, tree in TOPICS.items() for name in defined(tree)}


def test_every_phrase_is_given_exactly_the_arguments_that_it_needs():
    for path, tree in TREES.items():
        calls = {node.func: node for node in ast.walk(tree) if isinstance(node, ast.Call)}
        for node, (english, plural, *_, touch) in phrases(path, tree):
            given = {keyword.arg for keyword in calls[node].keywords} if node in calls else set()
            counted = {"count"} if plural else set()
            needed = placeholders(english) | counted
            assert given == needed == placeholders(plural or english) | counted, (path, english)
            assert not touch or placeholders(touch) == needed, (path, touch)


def test_no_phrase_is_made_and_no_prose_is_written_outside_the_topics():
    """Prose is a capital word, or three words. Screens are also checked as they are drawn."""
    prose = re.compile(r"^[A-Z][a-z]+\b|\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b")
    found = []
    for path, tree in TREES.items():
        if not topic_at(path):
            nodes = list(ast.walk(tree))
            assert not any(map(is_a_new_phrase, nodes)), path
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
            found += [text for text in texts if isinstance(text, str) and prose.search(text)]
    # Quoted types, a Unicode category, and the values of a requirement's marker.
    assert set(found) <= {
        "Box",
        "Choice",
        "Score",
        "Tally",
        "Terminal",
        "Cf",
        "Linux",
        "Darwin",
        "Windows",
    }
