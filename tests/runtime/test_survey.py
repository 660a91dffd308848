from pivitnet.core.discovery.directory import Directory
from pivitnet.net.addresses import resolve
from pivitnet.net.keys import party_keys
from pivitnet.runtime import loop, survey

from ..support.processes import PATIENCE_S, wait_until


def test_a_survey_waits_for_a_slow_host_to_which_the_typed_address_points(party, monkeypatch):
    ana, hub = party.peer("ana", "host", "--table", "otter"), party.headless()
    typed, slow, awaited = resolve(hub.address), resolve(ana.address), set()
    receive, awaits_through = Directory.receive, Directory.awaits_through

    def receive_late(directory, link, *rest):
        if link != slow or directory in awaited:
            receive(directory, link, *rest)

    def note_waiting(directory, address):
        awaited.add(directory)
        return awaits_through(directory, address)

    monkeypatch.setattr(Directory, "receive", receive_late)
    monkeypatch.setattr(Directory, "awaits_through", note_waiting)
    monkeypatch.setattr(survey, "_LISTEN_S", PATIENCE_S)
    tables = wait_until(lambda: loop.run(survey.survey(party_keys(party.password), typed)).tables)
    assert [(listing.name, address) for listing, address in tables] == [("otter", slow)]
