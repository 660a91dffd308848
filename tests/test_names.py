import ast
from collections import Counter

from .support.processes import ROOT


def test_no_two_classes_share_a_name():
    paths = [path for package in ("cli", "pivitnet") for path in (ROOT / package).rglob("*.py")]
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_bytes())))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
