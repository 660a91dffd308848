"""`--config`."""

import codecs
import json
import re

import pytest

from cli.commands.parser.arguments import parse
from cli.commands.parser.values import password_of, rules_of
from cli.console.output import own_language
from pivitnet import Client, Refused
from pivitnet.game.rules import Rules
from pivitnet.words import UsageError

from ..support.processes import ROOT

CLUB = '# El salón\nheadless = true\ntable = "Peña"\nlast-minute = 30\nlock-rules = true\n'


@pytest.fixture
def configured(tmp_path):
    def options(content, *typed):
        path = tmp_path / "club.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return parse(["host", "--config", str(path), *typed])

    return options


def test_a_host_runs_from_a_file_that_notepad_saved_and_the_command_line_wins(party):
    text = (
        f'{CLUB}json = false\nplayers = 4\nlog-format = "json"\npassword = "año {party.password}"\n'
    )
    (path := party.folder / "club.toml").write_text(text, "utf-16", newline="\r\n")
    hub = party.start("host", "--players", 2, "--config", path, "--json", "--port", 0)
    ana = party.peer("ana", "join", hub.address, "--password", f"año {party.password}")
    assert ana.wait_for()["table"] == "Peña"
    with Client(hub.address, name="ben", password=f"año {party.password}") as ben:
        with pytest.raises(Refused, match="has locked the rules"):
            ben.set_rules(young=True)
        with pytest.raises(Refused, match="no free seat"):
            Client(hub.address, name="cho", table="Peña", password=f"año {party.password}")
    assert json.loads(hub.until(lambda: hub.log)[0])["event"] == "listening"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_every_editor_saves_the_same_options(configured, mark, encoding, line_end):
    options = configured(mark + CLUB.replace("\n", line_end).encode(encoding))
    assert (options.module, options.table, options.lock_rules) == ("headless", "Peña", True)
    assert rules_of(options) == Rules(last_minute_ms=30_000)


def test_switches_numbers_and_text_mean_what_they_do_on_the_command_line(configured):
    options = configured(
        'young = false\nassist = false\nno-solvable = false\ncountdown = 0.5\nport = "7000"\n'
        'password = "--json"\nlang = "es"'
    )
    assert rules_of(options) == Rules(assist=False, solvable=True, countdown_ms=500)
    assert (options.port, password_of(options), options.json) == (7000, "--json", False)
    assert own_language().code == "es"


def test_the_command_line_wins_over_its_opposite_too(configured):
    assert configured("web = 7400", "--no-web").web is None
    assert configured("no-web = true", "--web", "0").no_web is False
    assert configured("assist = false", "--assist").assist is True
    configured('lang = "es"', "--lang", "en")
    assert own_language().code == "en"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("colour = 1", "unknown key colour: the keys are"),
        ("last_minute = 30", "did you mean last-minute?"),
        ('config = "other.toml"', "unknown key config"),
        ("help = true", "unknown key help"),
        ("[host]\nport = 1", "[host] is a section"),
        ('young = "yes"', "young must be true or false"),
        ("ssh = true", "ssh must be a number"),
        ("password = 1.10", "password must be text"),
        ("players = 9", "--players: expected a whole number from 2 to 4"),
        ("countdown = nan", "--countdown: expected seconds"),
        ('log-format = "xml"', "invalid choice: 'xml'"),
        ("web = 1\nno-web = true", "not allowed with"),
        ("port = 1\nport = 2\n", "line 2"),
        ("young = true\ntable = “club”", "line 2"),
    ],
)
def test_a_bad_file_is_refused_by_its_name_with_the_cause(configured, text, cause):
    with pytest.raises(UsageError, match=rf"club\.toml: .*{re.escape(cause)}"):
        configured(text)


def test_a_bad_file_is_exit_2_and_its_password_is_not_repeated(party):
    (path := party.folder / "club.toml").write_text("password = sesame")
    ran = party.run("host", "--headless", "--config", path)
    assert (ran.returncode, ran.stdout, "sesame" in ran.stderr) == (2, "", False)
    assert "not valid TOML" in ran.stderr


@pytest.mark.parametrize("option", ["--lock-rules", "--metrics=0", "--log-format=json"])
def test_an_option_of_a_headless_host_is_not_ignored_without_one(option):
    with pytest.raises(UsageError, match="add --headless"):
        parse(["host", option])


def test_the_file_in_the_docs_is_read(configured):
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    options = configured(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert (options.module, options.metrics, options.lock_rules) == ("headless", 9480, True)
