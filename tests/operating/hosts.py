"""A running headless host, as its operator sees it."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from unittest.mock import patch

from cli.main import main

from ..support.processes import QUICK


class Host:
    def __init__(self, party, *options, **changes):
        self.party = party
        self.process = party.headless("--log-format", "json", *QUICK, *options, **changes)
        self.address = self.process.address
        self.listening = self.process.lines[0]

    def admin(self, *words):
        """Its exit status and all that it printed. It runs in this process, which is quicker."""
        output = TextIOWrapper(BytesIO(), "utf-8", write_through=True)
        home = {"PIVIT_HOME": str(self.party.folder / "hub")}
        with patch.dict("os.environ", home), redirect_stdout(output), redirect_stderr(output):
            status = main(["admin", *words])
        return status, output.buffer.getvalue().decode().replace("\r\n", "\n").strip()

    def status(self):
        return json.loads(self.admin("status", "--json")[1])

    def join(self, name, table="otter", **changes):
        """A peer, which may yet be refused."""
        return self.party.peer(name, "join", self.address, "--table", table, **changes)

    def seat(self, names, table="otter"):
        peers = []
        for name in names.split():
            peers.append(self.join(name, table))
            peers[-1].wait_for()
        return peers

    def entries(self):
        return [json.loads(line) for line in self.process.log]

    def logs(self, event, **fields):
        wanted = {"event": event, **fields}.items()
        return self.process.until(lambda: [e for e in self.entries() if wanted <= e.items()])[0]


def farewell_of(peer):
    assert peer.exit_status() == 1
    return peer.log[-1].strip().removeprefix("pivit: ")
