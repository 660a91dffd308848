"""The findings of `pivit doctor`."""

from ...words import Phrase, Text, Why

OK = Phrase("ok")
FAIL = Phrase("FAIL")
NOTE = Phrase("note")
STEPS = {
    "interface": Phrase("interface"),
    "beacon": Phrase("beacon"),
    "machine": Phrase("machine"),
    "tcp": Phrase("tcp"),
    "password": Phrase("password"),
    "version": Phrase("version"),
}
"""The label of each step, by the name that scripts know it by."""

CHOSEN_INTERFACE = Phrase("{interfaces}, by PIVIT_INTERFACE")
NO_SUCH_INTERFACE = Phrase("PIVIT_INTERFACE is {ip}, which this machine does not have: unset it.")
ONLY_LOOPBACK = Phrase("There is only loopback: join a network, or plug in a cable.")
ONLY_IPV6 = Phrase(
    "{interfaces}: this network has IPv6 alone, so nobody can reach this machine. Use a router, or "
    "another phone's hotspot."
)
ON_AN_IPHONES_HOTSPOT = Phrase(
    "{interfaces}. This looks like an iPhone's hotspot, which has only 13 addresses to give out."
)

HEARD = Phrase("heard {count} peer", "heard {count} peers")
NO_PEER_HEARD = Phrase("No other peer was heard. {advice}")
NOTHING_HEARD = Phrase("Not even our own beacon was heard. {advice}")
ONLY_THIS_MACHINE = Phrase("Only a peer on this same machine was heard. {advice}")
BEACON_ADVICE = Phrase(
    "Start `pivit` on the other machine. If it is running, something drops broadcasts: firewalls "
    "on both machines (on either one, allow UDP {udp}, and TCP {port} and {next}) or Wi-Fi client "
    "isolation (try a hotspot). `pivit join ADDRESS` needs no beacons. On macOS, both need the "
    "terminal's Local Network permission."
)
THIS_MACHINE = Phrase(
    "{address} is this machine, so what follows says nothing of its firewall: run "
    "`pivit doctor` on another."
)

BOTH_PORTS_ANSWER = Phrase("{address} answers on both ports")
NO_PORT_ANSWERS = Phrase("{why} A firewall there must allow TCP ports {port} and {next}.")
ONE_PORT_ANSWERS = Phrase(
    "{address} answers, but the next port does not, so play will lag: allow TCP ports {port} and "
    "{next}."
)

LETS_US_IN = Phrase("{address} lets us in")
OTHER_PASSWORD = Phrase("{ip} has another password: give the same --password.")
SAME_PROTOCOL = Phrase("{address} speaks protocol {protocol}, as we do")
_NO_ANSWER = Phrase("Cannot reach {address} (no answer): check the address.")
_NO_ROUTE = Phrase("Cannot reach {address} (no route to it): check the address.")


def without_advice_to_try_doctor(why: Text, address: str) -> Text:
    if Why.NO_ANSWER.is_given_by(why):
        return _NO_ANSWER(address=address)
    return _NO_ROUTE(address=address) if Why.NO_ROUTE.is_given_by(why) else why
