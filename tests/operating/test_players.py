"""What moderation looks like on a terminal, through ssh and on the page."""

from pivitnet import Client

from ..cli.ssh.ssh_host import SshHost, needs_ssh
from ..support.terminals import ENTER, window
from ..web.callers import Caller
from .hosts import Host

BANNED = "The host's operator has banned you."


def test_a_screen_keeps_the_games_message_under_a_flood_and_says_why_it_ends(party):
    host = Host(party, "--lock-rules")
    ana = window(party, "join", host.address, "--name", "ana", "--port", 0).sees("free seat")
    assert "Change the rules" not in ana.text
    with Client(host.address, name="ben") as ben:
        host.admin("mute", "ana"), ana.sees("has muted you")
        for number in range(20):
            ben.say(f"spam {number} {'x ' * 200}")
        assert "has muted you" in ana.sees("ben says: spam").text
        ben.say("last")
        assert "has muted you" in ana.sees("ben: last").text
        host.admin("say", "we close at ten"), ana.sees("From the host's operator: we close at ten")
        host.admin("kick", "ana")
        assert ana.sees("has removed you from table").exit_status() == 1


def test_a_ban_reaches_the_page_and_a_flood_leaves_it_the_games_message(party):
    host = Host(party, "--web", 0)
    eva = Caller(host.listening["web"], "eva")
    assert eva.post(code="WRONG")[0] == 401
    assert host.logs("wrong_password", via="web")["address"] == "127.0.0.1"
    eva.at("lobby")
    assert host.logs("connected", name="eva", via="web")["address"] == "127.0.0.1"
    with Client(host.address, name="ben") as ben:
        host.admin("mute", "eva")
        for number in range(20):
            ben.say(f"spam {number}")
        view = eva.until(lambda view: "spam 19" in str(view["told"]))
    assert any("has muted you" in told["line"]["text"] for told in view["told"])

    host.admin("ban", "eva")
    assert eva.at("gone")["why"] == BANNED
    eva.join_again("not eva")
    again, other = Caller(eva.url, "Eva"), Caller(eva.url, "Eva")
    key = again.at("namesake")["key"]
    again.fields["is_me"], other.fields["not_me"] = key, [key]
    assert [phone.at("gone")["why"] for phone in (eva, again, other)] == [BANNED] * 3


@needs_ssh
def test_a_ban_reaches_ssh_and_the_log_has_the_guests_own_address(party):
    host = Host(party, "--ssh", 0)
    server = SshHost(party, host=host.process)

    def log_in(*passwords):
        guest = server.guest("gus", key="gus")
        for tries, password in enumerate(passwords, 1):
            guest.until(lambda tries=tries: guest.text.count("password:") == tries)
            guest.type(password + ENTER)
        return guest

    gus = log_in("a guess", party.password).sees("Ready")
    address = host.logs("wrong_password", via="ssh")["address"]
    assert address == host.logs("joined", name="gus")["address"] != "127.0.0.1"
    host.admin("ban", "gus")
    assert gus.sees(BANNED).exit_status() == 1
    assert log_in(party.password).sees(BANNED).exit_status() == 1
