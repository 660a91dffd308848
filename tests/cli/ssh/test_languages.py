"""Each guest reads their own language, whatever the server's is."""

import pytest

from ...support.processes import QUICK
from ...support.terminals import ENTER
from .ssh_host import SshHost, needs_ssh

pytestmark = [needs_ssh, pytest.mark.usefixtures("no_password")]

SEND_LOCALE = "-oSendEnv=LANG LC_*"
"""As most systems set ssh up to do."""


def spanish_server(party):
    options = "--ssh", 0, "--password", "", *QUICK
    return SshHost(party, host=party.headless(*options, LANG="es_ES.UTF-8"))


def test_one_table_mixes_languages(party):
    server = spanish_server(party)
    edith = server.guest("edith", SEND_LOCALE, LANG="en_GB.UTF-8").sees("Ready")
    ines = server.guest("ines", SEND_LOCALE, LANG="es_MX.UTF-8").sees("Listo", "edith")
    edith.sees("ines joins").type(ENTER), ines.type(ENTER)
    edith.sees("24 left").type("u"), ines.sees("quedan 24").type("u")
    assert edith.sees("There is nothing to undo.")
    assert ines.sees("No hay nada que deshacer.")


def test_a_guest_has_the_servers_language_unless_their_client_sends_one(party):
    server = spanish_server(party)
    assert server.guest("nuria").sees("Listo")
    assert server.guest("owen", "-oSetEnv=LANG=es_ES.UTF-8 PIVIT_LANG=en").sees("Ready")


def test_a_refusal_before_login_is_in_every_language(party):
    refused = SshHost(party).run("ssh", f"{'n' * 201}@127.0.0.1").stderr
    assert "a name has at most 200 characters" in refused
    assert "un nombre tiene como maximo 200 caracteres" in refused
