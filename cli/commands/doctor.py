"""`pivit doctor`: say at which step two machines fail to see each other, and what to try."""

import asyncio
from argparse import Namespace
from collections.abc import AsyncIterator, Iterable
from typing import NamedTuple

from pivitnet.core.table.links import Address
from pivitnet.net.addresses import DEFAULT_PORT, resolve
from pivitnet.net.beacons import BEACON_PORT
from pivitnet.net.codec import PROTOCOL
from pivitnet.net.interfaces import chosen_ip, interfaces, is_reachable, is_served_here
from pivitnet.net.keys import KeyPair, party_keys
from pivitnet.net.probe import probe_password, probe_tcp
from pivitnet.runtime import loop
from pivitnet.runtime.survey import Survey, survey
from pivitnet.text.columns import padded, width
from pivitnet.text.commands import doctor as words
from pivitnet.words import ENGLISH, Text

from ..console.output import NEGATIVE, SUCCESS, emit, say
from .parser.values import password_of

_PROBE_S = 1.5
_MOST_PROBED = 8


class _Finding(NamedTuple):
    step: str
    ok: bool
    message: Text


def run(options: Namespace) -> int:
    address = resolve(options.address) if options.address else None
    return loop.run(_examine(party_keys(password_of(options)), address, options.json))


async def _examine(party: KeyPair, address: Address | None, as_json: bool) -> int:
    status = SUCCESS
    async for finding in _findings(party, address):
        # With a typed address, play does not depend on beacons.
        matters = not (address and finding.step in ("beacon", "machine"))
        status = NEGATIVE if matters and not finding.ok else status
        if as_json:
            emit({"step": finding.step, "ok": finding.ok, "message": ENGLISH.say(finding.message)})
        else:
            mark = words.OK if finding.ok else words.FAIL if matters else words.NOTE
            marked = _in_a_column(mark, (words.OK, words.FAIL, words.NOTE))
            step = _in_a_column(words.STEPS[finding.step], words.STEPS.values())
            print(f"{marked}  {step}  {say(finding.message)}", flush=True)
    return status


def _in_a_column(text: Text, possible: Iterable[Text]) -> str:
    """Findings are printed as they come, so a column is as wide as the widest that it may hold."""
    return padded(say(text), max(width(say(each)) for each in possible))


async def _findings(party: KeyPair, address: Address | None) -> AsyncIterator[_Finding]:
    yield (interface := _interface(address))
    if not interface.ok and chosen_ip():
        return
    heard = await survey(party, None, is_thorough=True)
    found = heard if _is_confined_to_loopback() else _of_other_machines(heard)
    yield _beacon(found, is_running_here=len(found.peers) < len(heard.peers))
    if address and is_served_here(address.ip) and not _is_confined_to_loopback():
        yield _Finding("machine", False, words.THIS_MACHINE(address=str(address)))
    if not address and not found.peers:
        for ip in sorted(found.other_parties):
            yield _Finding("password", False, words.OTHER_PASSWORD(ip=ip))
    for _, advice in sorted(heard.other_protocols.items()) if not address else ():
        yield _Finding("version", False, advice)
    peers = [[address]] if address else found.peers[:_MOST_PROBED]
    for findings in await asyncio.gather(*(_reach(addresses, party) for addresses in peers)):
        for finding in findings:
            yield finding


def _interface(address: Address | None) -> _Finding:
    only_ip = chosen_ip()
    found = interfaces(only_ip)
    names = ", ".join(f"{i.ip}/{i.prefix} ({i.name})" for i in found)
    if only_ip and not found:
        return _Finding("interface", False, words.NO_SUCH_INTERFACE(ip=only_ip))
    local = only_ip or (address and address.is_loopback)
    if not local and all(i.is_loopback for i in found):
        return _Finding("interface", False, words.ONLY_LOOPBACK)
    if not local and not any(is_reachable(i.ip) for i in found):
        return _Finding("interface", False, words.ONLY_IPV6(interfaces=names))
    said: Text = words.CHOSEN_INTERFACE(interfaces=names) if only_ip else names
    if any(i.is_on_an_iphones_hotspot for i in found):
        said = words.ON_AN_IPHONES_HOTSPOT(interfaces=said)
    return _Finding("interface", True, said)


def _is_confined_to_loopback() -> bool:
    """Whether the whole party is on this machine, by choice."""
    return (chosen_ip() or "").startswith("127.")


def _of_other_machines(found: Survey) -> Survey:
    """A firewall never stands between two processes on one machine, so they prove nothing."""
    return found._replace(
        peers=[peer for peer in found.peers if not all(is_served_here(a.ip) for a in peer)],
        other_parties={ip for ip in found.other_parties if not is_served_here(ip)},
        other_protocols={
            ip: why for ip, why in found.other_protocols.items() if not is_served_here(ip)
        },
    )


def _beacon(found: Survey, is_running_here: bool) -> _Finding:
    if found.trouble:
        return _Finding("beacon", False, found.trouble)
    if heard := len(found.peers) + len(found.other_parties) + len(found.other_protocols):
        return _Finding("beacon", True, words.HEARD(count=heard))
    advice = words.BEACON_ADVICE(udp=BEACON_PORT, port=DEFAULT_PORT, next=DEFAULT_PORT + 1)
    if is_running_here:
        return _Finding("beacon", False, words.ONLY_THIS_MACHINE(advice=advice))
    if found.heard_self:
        return _Finding("beacon", False, words.NO_PEER_HEARD(advice=advice))
    return _Finding("beacon", False, words.NOTHING_HEARD(advice=advice))


async def _reach(addresses: list[Address], party: KeyPair) -> list[_Finding]:
    """The steps after the beacon, for one peer at the best of its addresses."""
    outcomes = await asyncio.gather(*(probe_tcp(address, _PROBE_S) for address in addresses))
    address, tcp = min(zip(addresses, outcomes, strict=True), key=lambda pair: bool(pair[1].error))
    where, port = str(address), address.port
    if tcp.error:
        why = words.without_advice_to_try_doctor(tcp.why, where)
        return [_Finding("tcp", False, words.NO_PORT_ANSWERS(why=why, port=port, next=port + 1))]
    ports = _Finding("tcp", True, words.BOTH_PORTS_ANSWER(address=where))
    if (await probe_tcp(address._replace(port=port + 1), _PROBE_S)).error:
        lagging = words.ONE_PORT_ANSWERS(address=where, port=port, next=port + 1)
        ports = _Finding("tcp", False, lagging)
    if (password := await probe_password(address, party, _PROBE_S)).error:
        return [ports, _Finding("password", False, password.why)]
    asked = (await survey(party, address)).typed
    version = asked.why or words.SAME_PROTOCOL(address=where, protocol=PROTOCOL)
    return [
        ports,
        _Finding("password", True, words.LETS_US_IN(address=where)),
        _Finding("version", not asked.error, version),
    ]
