"""Which language a command speaks, and what never follows it."""

import argparse
import ctypes
import io
import json
import re
import sys
from types import SimpleNamespace

import pytest

from cli.commands.parser.arguments import parse
from cli.console import output
from pivitnet.text import languages
from pivitnet.text.commands import reports
from pivitnet.words import UsageError

from ...support.terminals import window

RUN_OF_TWO = "r1 r2"


class Tty(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def choose(monkeypatch):
    def choose(line, **variables):
        for name, value in {"LANG": "", **variables}.items():
            monkeypatch.setenv(name, value)
        parse(line.split())
        return output.own_language().code

    return choose


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "es_ES@euro"}, "es"),
        ({"LANG": "et_EE.UTF-8"}, "en"),
        ({"LANG": "../catalogues/es"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "es_AR"}, "es"),
        ({"LANG": "es_ES", "LC_ALL": "C"}, "en"),
        ({"LANG": "es_ES", "LC_ALL": "", "PIVIT_LANG": ""}, "es"),
        ({"LANG": "C", "LC_CTYPE": "es_ES", "LC_TIME": "es_ES"}, "en"),
        ({"LC_ALL": "en_US", "LANGUAGE": "eu:es:en"}, "es"),
        ({"LANG": "es_ES", "LANGUAGE": "en:es"}, "en"),
        ({"LANG": "es_ES", "LANGUAGE": "eu"}, "es"),
        ({"LANGUAGE": "es", "PIVIT_LANG": "en"}, "en"),
        ({"LC_ALL": "C", "PIVIT_LANG": "ES-mx"}, "es"),
    ],
    ids=str,
)
def test_the_environment_chooses(choose, variables, code):
    assert choose("stats", **variables) == code
    assert output.is_language_named() == bool(variables.get("PIVIT_LANG"))


@pytest.mark.parametrize(
    "line", ["--lang es", "--lang=es stats", "stats --lang es", "--lang en join --lang es pc"]
)
def test_the_option_wins_wherever_it_stands(choose, line):
    assert choose(line, PIVIT_LANG="nonsense", LANG="en_US") == "es"
    assert output.is_language_named()


def test_after_two_hyphens_it_is_no_option():
    assert parse(["check", "--", "--lang=es"]).file == "--lang=es"


@pytest.mark.parametrize(
    ("line", "variable", "error"),
    [
        ("--lang xx", "", r"^--lang must be one of en \(English\), .*es \(Español\).*, not 'xx'"),
        ("--lang=", "es", "^--lang must be one of"),
        ("stats", "xx", "^PIVIT_LANG must be one of"),
        ("stats --lang", "", "--lang: expected one argument"),
        ("stats --lang --json", "", "--lang: expected one argument"),
    ],
    ids=range(5),
)
def test_a_language_that_we_lack_is_an_error_only_if_it_is_named(choose, line, variable, error):
    with pytest.raises(UsageError, match=error):
        choose(line, PIVIT_LANG=variable)


@pytest.mark.parametrize(
    ("number", "variables", "code"),
    [
        (0x0C0A, {}, "es"),  # Spain
        (0x580A, {}, "es"),  # Latin America
        (0x040C, {}, "en"),  # France
        (0x1400, {}, "en"),  # A custom language
        (0x0C0A, {"LANG": "en_US.UTF-8"}, "en"),
    ],
)
def test_windows_own_setting_comes_last(choose, monkeypatch, number, variables, code):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(languages, "sys", SimpleNamespace(platform="win32"))
    assert choose("stats", **variables) == code


@pytest.mark.parametrize(("stdout", "stderr"), [(Tty, io.StringIO), (io.StringIO, Tty)])
def test_of_two_streams_only_the_terminal_follows(choose, monkeypatch, stdout, stderr):
    monkeypatch.setattr(sys, "stdout", stdout())
    monkeypatch.setattr(sys, "stderr", stderr())
    with pytest.raises(UsageError) as refusal:
        choose("check", PIVIT_LANG="es")
    output.warn(refusal.value.reason)
    expected = "falta indicar: ARCHIVO (consulta" if stderr is Tty else "required: FILE (see"
    assert expected in sys.stderr.getvalue()
    with pytest.raises(SystemExit):
        choose("check --help", PIVIT_LANG="es")
    assert ("uso:" if stdout is Tty else "usage:") in sys.stdout.getvalue()
    assert ("correcta" in output.say(reports.CORRECT)) == (stdout is Tty)


@pytest.fixture
def _argparse_says_nothing_by_itself(monkeypatch):
    """Its words differ between versions of Python."""
    left_to_it = set()
    monkeypatch.setattr(argparse, "_", lambda text: left_to_it.add(text) or text)
    yield
    never_shown = {"expected at most one argument", "expected at least one argument"}
    assert left_to_it <= {"%(heading)s:", *never_shown}


def help_of(capsys, *argv):
    with pytest.raises(SystemExit):
        parse([*argv, "--help"])
    return re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)


@pytest.mark.usefixtures("_argparse_says_nothing_by_itself")
def test_the_help_of_every_command_is_in_spanish(capsys):
    commands = re.findall(r"^    ([a-z]+) ", help_of(capsys, "--lang=es"), re.MULTILINE)
    assert {"play", "doctor"} <= set(commands)
    for command in commands:
        english, spanish = (help_of(capsys, command, "--lang", code) for code in ("en", "es"))
        assert spanish.startswith(f"uso: pivit {command} [-h] [--lang en|")
        capitals = [set(re.findall(r"\b[A-Z]{2,}\b", text)) for text in (english, spanish)]
        assert set.intersection(*capitals) <= {"JSON", "CSV", "TOML"}


@pytest.mark.usefixtures("_argparse_says_nothing_by_itself")
@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("frolic", "argumento COMANDO: 'frolic' no es válido"),
        ("join", "falta indicar: DIRECCIÓN"),
        ("--name", "argumento --name: falta su valor"),
        ("--json=yes", "no admite un valor"),
        ("stats --csv --json", "no se puede usar junto con --csv"),
        ("bot --skill best", "'best' no es válido"),
        ("--players 5", "un número entero de 2 a 4"),
        ("join 10.1", "cuatro números"),
        ("stats --frolic", "opción desconocida: --frolic"),
        ("stats a b", "sobran argumentos"),
    ],
    ids=range(10),
)
def test_bad_usage_is_explained_in_spanish(monkeypatch, line, error):
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    with pytest.raises(UsageError) as refusal:
        parse(["--lang=es", *line.split()])
    assert error in output.say_as_error(refusal.value.reason)


def test_a_terminal_follows_a_locale_that_is_not_installed(party):
    ana = window(party, "check", "no such file", LANG="es_GQ.UTF-8")
    assert ana.sees("no existe ese archivo o carpeta").exit_status() == 2


def test_a_pipe_follows_only_the_option_and_json_never_does(party):
    def check(*options):
        ran = party.run("check", "-", *options, stdin=RUN_OF_TWO, PIVIT_LANG="es", LANG="es_ES")
        assert ran.returncode == 1
        return ran.stdout

    assert "r1 and r2 make a run of two" in check()
    assert "r1 y r2 forman una serie de dos" in check("--lang=es")
    assert "r1 and r2 make a run of two" in str(json.loads(check("--lang=es", "--json")))


def test_spanish_is_readable_where_only_ascii_can_be_written(party):
    ran = party.run("--lang=es", "check", "-", stdin="r9", PYTHONIOENCODING="ascii")
    assert ran.stderr.startswith("pivit: la entrada estandar: linea 1: 'r9' no es una ficha")


def test_a_hosts_log_and_a_scripts_replies_stay_in_english(party):
    hub = party.headless("--lang=es")
    ana = party.peer("ana", "join", hub.address, "--lang=es")
    assert ana.ask("trade", tile="r1")["message"] == "The game has not begun."
    assert hub.until(lambda: [line for line in hub.log if "ana joins from" in line])


@pytest.mark.parametrize(
    ("name", "start"),
    [("español", "uso:"), ("Espanol", "uso:"), ("spanish", "uso:"), ("English", "usage:")],
)
def test_a_language_can_be_asked_for_by_name(party, name, start):
    assert party.run("--lang", name, "--help").stdout.startswith(start)
