"""Which tests are marked `slow`, and so wait for `pytest --all`."""

from pathlib import Path

_TESTS = Path(__file__).parents[1]
_QUICK_WITH_A_PARTY = (
    "cli/terminal/test_race.py",
    "lan/test_peers.py",
    "storage/test_history.py",
    "web/test_server.py",
)
"""These play real games, over sockets and in a terminal, and need nothing but Python."""
_SLOW_WITH_NO_PARTY = ("mutants", "sim")


def is_slow(item):
    """A test with a `party` starts processes, and there are too many such tests to wait for."""

    def is_in(paths):
        return any(item.path.is_relative_to(_TESTS / path) for path in paths)

    if "party" in item.fixturenames:
        return not is_in(_QUICK_WITH_A_PARTY)
    return is_in(_SLOW_WITH_NO_PARTY)
