"""What the docs tell people to do, done."""

import configparser
import re
import shlex
import signal

import pytest

import pivitnet
from cli.commands.parser.arguments import parse
from cli.commands.parser.commands import COMMANDS

from .support.namespaces import Lan
from .support.processes import ROOT, racing

PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_documented(command, capsys):
    with pytest.raises(SystemExit):
        parse([command, "--help"])
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help", "--assist"}
    manual = PAGES["commands.md"] + PAGES["loadtest.md"]
    manual += PAGES["evening.md"] if command == "tournament" else ""
    assert [word for word in (f"pivit {command}", *options) if word not in manual] == []


def test_the_whole_public_api_is_documented_and_exists():
    assert all(
        getattr(pivitnet, name) and f"`{name}" in PAGES["scripting.md"] for name in pivitnet.__all__
    )


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(name):
    folder = ROOT if name == "README.md" else ROOT / "docs"
    for path, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", PAGES[name]):
        target = folder / (path or name)
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
        assert anchor in (
            "",
            *(re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings),
        )


def test_the_service_plays_behind_the_documented_firewall_and_stops_cleanly(party):
    lan, unit = Lan(party), configparser.ConfigParser(interpolation=None)
    unit.read(ROOT / "docs" / "pivit.service")
    server, client = lan.machine("hub"), lan.machine("ana")

    def firewall(rules):
        lan.nft("hub", f"flush ruleset\n{rules}")

    rules = re.search(r"```nft\n(.*?)```", PAGES["hosting.md"], re.DOTALL)[1]
    firewall(rules)
    hub = party.start(*shlex.split(unit["Service"]["ExecStart"])[1:], home="hub", **server)
    hub.until(lambda: any("ssh -p 2222" in line for line in hub.log))
    assert party.run("doctor", **client).returncode == 0
    ana, ben = lan.peer("ana"), lan.peer("ben")
    ana.wait_for(lambda state: len(state["players"]) == 2, host=None)

    firewall(rules.replace("7481, ", ""))
    assert "the next port does not" in party.run("doctor", "10.77.0.1", **client).stdout
    late = lan.peer("cho", "join", "10.77.0.1")
    late.wait_for()
    racing([ana, ben, late])

    hub.signal(signal.SIGTERM)
    assert (hub.exit_status(), hub.log[-1].split()[-1]) == (0, "stopped")
    assert late.ask("give_up")["ok"]
