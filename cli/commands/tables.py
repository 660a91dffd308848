"""`pivit tables`: list the tables on the LAN."""

from argparse import Namespace

from pivitnet.net.addresses import resolve
from pivitnet.net.keys import party_keys
from pivitnet.runtime import loop
from pivitnet.runtime.survey import survey
from pivitnet.text.columns import aligned
from pivitnet.text.commands import reports

from ..console.output import SUCCESS, emit, say, warn
from .parser.values import password_of


def run(options: Namespace) -> int:
    address = resolve(options.address) if options.address else None
    found = loop.run(survey(party_keys(password_of(options)), address))
    found.typed.raise_if_refused()
    if found.trouble and not address:
        warn(found.trouble)
    rows = [list(map(say, reports.TABLE_COLUMNS))]
    for listing, where in sorted(found.tables, key=lambda seen: seen.listing.name):
        players = [seat.name for seat in listing.listed_seats]
        name, phase = listing.name, listing.phase
        rows.append([name, str(where), say(reports.PHASES[phase]), ", ".join(players)])
        if options.json:
            emit({"table": name, "address": str(where), "phase": phase, "players": players})
    if not options.json:
        print("\n".join(aligned(rows)) if found.tables else say(reports.NO_TABLES))
        if not found.tables and (found.other_parties or found.other_protocols):
            print(say(reports.OTHER_PARTIES))
    return SUCCESS
