"""What a real bundle must be able to do, on any system."""

from ..support.moves import finish_game
from ..support.processes import QUICK, racing
from ..web.callers import assert_serves_every_file, fetch
from ..web.phones import url_of


def assert_hosts_a_game(party, python, bundle, **changes):
    program = [*python, str(bundle)]
    assert party.run("--lang=es", "--help", home="ana", program=program).stdout.startswith("uso:")
    assert bundle.name in party.run("--help", home="ana", program=program).stdout
    ana = party.peer("ana", "host", "--web=0", *QUICK, program=program, **changes)
    assert_serves_every_file(url_of(ana))
    assert fetch(url_of(ana), "/bundle")[1] == bundle.read_bytes()
    ben = party.peer("ben", "join", ana.address, **changes)
    ben.wait_for()
    assert finish_game(racing([ana, ben]))["winner"] == "ana"
