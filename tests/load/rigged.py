"""`pivit`, with a host rigged to break one promise: `python -m tests.load.rigged HOW ...`."""

import sys
from dataclasses import replace

from cli.main import main
from pivitnet.core.hosting import host
from pivitnet.core.protocol.messages import Pong, Reply
from pivitnet.core.protocol.outbox import Outbox
from pivitnet.core.table.actions import Claim
from pivitnet.game import round as rounds


def drop():
    honest = host.Host.request

    def request(self, link, key, request, clock_ms):
        if not (isinstance(request.action, Claim) and self.table.seat(key).name == "west"):
            honest(self, link, key, request, clock_ms)

    host.Host.request = request


def judge_by_arrival():
    honest = host.Host.request

    def request(self, link, key, request, clock_ms):
        honest(self, link, key, replace(request, pressed_ms=None), clock_ms)

    host.Host.request = request


def award_twice():
    rounds.Round.sticks = property(lambda self: dict.fromkeys(self.claimants, 4))


def miscount():
    rounds.Round.scores = property(
        lambda self: {p.name: self.sticks.get(p.name, 0) for p in self.players}
    )


def tell_different_stories():
    """Nothing is published, and each client is told of a score with its own target."""
    honest = Outbox.send

    def send(self, link, message):
        if isinstance(message, Reply | Pong) and message.table and message.table.game:
            game = message.table.game._replace(target=int.from_bytes(link.id))
            message = replace(message, table=message.table._replace(game=game))
        honest(self, link, message)

    Outbox.send, host.Host._publish = send, lambda self, message: None


if __name__ == "__main__":
    globals()[sys.argv[1]]()
    sys.exit(main(sys.argv[2:]))
