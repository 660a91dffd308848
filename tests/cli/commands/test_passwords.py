"""A party has one password, as a person would read it, by every way in."""

import pytest

import pivitnet
from pivitnet.net.keys import party_keys
from pivitnet.web.addresses import code_of

from ...support.processes import PATIENCE_S
from ...support.terminals import ENTER, pasted, window
from ...web.phones import url_of
from ..ssh.ssh_host import SshHost, needs_ssh
from .test_errors import assert_fails

KEYS_IN_RELEASE_1_1_0 = {
    "": "e4f154778eb8b8ee411f0621",
    "club": "2b5dea99e957ae4610b30443",
    "mesa-nº1": "ee7621e8117cff5f768a9aaf",
    "contraseña": "9a28e0927fadcb7c5d8d427e",
    "two  spaces": "67ee552acd2adbb39373e384",
    "\uff50ass": "5d48b2d299bda6265b52da60",
    "❤\ufe0f": "c04d46e562164a349d0fde57",
    "👩\u200d🚀": "ea9e1234499af24fc9af5b1e",
}


@pytest.mark.parametrize(("password", "key"), KEYS_IN_RELEASE_1_1_0.items(), ids=ascii)
def test_a_clean_password_keeps_its_party_and_so_its_stored_games(password, key):
    assert party_keys(password).key == key


@pytest.mark.parametrize(
    "typed",
    [
        "año nº1\r",
        "año nº1\r\n",
        "\t año nº1 ",
        "\N{BYTE ORDER MARK}año nº1",
        "año\N{NO-BREAK SPACE}nº1",
        "a\N{SOFT HYPHEN}ño nº1\N{ZERO WIDTH SPACE}",
        "\N{LEFT-TO-RIGHT MARK} an\N{COMBINING TILDE}o nº1",
    ],
    ids=ascii,
)
def test_what_a_file_or_a_paste_adds_to_a_password_does_not_count(typed):
    assert party_keys(typed) == party_keys("año nº1") != party_keys("Año nº1")


def test_a_variable_a_file_an_option_a_prompt_a_client_and_the_page_agree(party):
    password = party.password
    host = party.headless("--web", 0, PIVIT_PASSWORD=f"{password}\r")
    assert url_of(host).endswith(f"#{code_of(party_keys(password))}")
    with pivitnet.Client(host.address, "ana", password=f" {password}\n", timeout=PATIENCE_S):
        party.peer("ben", "join", host.address, "--password", f"{password} ").wait_for()
        (config := party.folder / "club.toml").write_text(f'password = "{password}\\u00a0"')
        other = party.peer("cho", "host", "--config", config, PIVIT_PASSWORD=None)
        joining = "join", other.address, "--name", "dan", "--port", 0
        dan = window(party, *joining, PIVIT_PASSWORD=None).sees("password")
        dan.type(f" {password} {ENTER}")
        dan.sees("Ready", "cho")


def test_a_password_that_is_pasted_at_the_prompt_keeps_its_spaces_and_loses_its_marks(party):
    party.password += "  x"
    joining = "join", party.headless().address, "--name", "ana", "--port", 0
    ana = window(party, *joining, PIVIT_PASSWORD=None).sees("password")
    ana.type(pasted(f"\N{BYTE ORDER MARK}{party.password}") + ENTER)
    ana.sees("Ready")


def test_a_password_of_blanks_is_an_error_and_an_empty_line_is_none(party):
    assert_fails(party.run("tables", PIVIT_PASSWORD=" "), 2, "no character that can be seen")
    with pytest.raises(ValueError, match="no character that can be seen"):
        pivitnet.Client("127.0.0.1", password="\N{ZERO WIDTH SPACE}")
    assert party.run("tables", PIVIT_PASSWORD="\r").returncode == 0


@needs_ssh
@pytest.mark.parametrize("ending", ["mesa-nº1", "🎲", "❤\ufe0f", "مرحبا1"], ids=ascii)  # noqa: RUF001
def test_ssh_takes_any_password_that_the_games_port_takes_and_no_other(party, ending):
    password = party.password + ending
    guest = SshHost(party, f"{password}\r").guest("gus")
    guest.sees("password").type(party.password + ENTER)
    guest.until(lambda: guest.text.count("password") > 1)
    guest.type(f"{password} {ENTER}")
    guest.sees("Ready")
