"""An ssh server that the test started, and the stock OpenSSH client to reach it with."""

import shutil
import subprocess
from hashlib import sha256

import pytest

from ...support.processes import PATIENCE_S, QUICK
from ...support.terminals import Window
from ...support.visitors import ssh_port_of

needs_ssh = pytest.mark.skipif(
    not shutil.which("ssh"), reason="the OpenSSH client is not installed"
)


class SshHost:
    def __init__(self, party, password="", *, host=None, port=None, alias="pivit"):
        self.party, self._alias = party, alias
        # The guests come from an address that is not the server's, as real ones do.
        self._own_ip = "127.{}.{}.1".format(*sha256(party.password.encode()).digest())
        self.host = host or party.peer("ana", "host", "--ssh", 0, "--password", password, *QUICK)
        self.port = port or ssh_port_of(self.host)

    def options(self, key=None):
        settings = {
            "Port": self.port,
            "StrictHostKeyChecking": "accept-new",
            "HostKeyAlias": self._alias,
            "UserKnownHostsFile": self.party.folder / "known",
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "IdentityFile": self.key(key) if key else "none",
            "BindAddress": self._own_ip,
            "LogLevel": "INFO",
        }
        return ["-F", "none", *(f"-o{name}={value}" for name, value in settings.items())]

    def key(self, name):
        path = self.party.folder / f"{name}.key"
        if not path.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path

    def guest(self, name, *extra, key=None, **changes):
        command = ["ssh", *self.options(key), *extra, f"{name}@127.0.0.1"]
        guest = Window(command, self.party.environment(**changes))
        self.party.callback(guest.close)
        return guest

    def run(self, program, *arguments):
        return subprocess.run(
            [program, *self.options(), *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            check=False,
            start_new_session=True,
        )
