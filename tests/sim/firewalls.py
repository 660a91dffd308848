"""With firewalls in the party, every player who can be served is, and the rest are told why."""

from pivitnet.game.round import Phase


def is_told_why_not(process):
    """Whether it waits, with advice, at a table that has no peer whom it could dial."""
    player = process.machine
    if not (process.is_firewalled and player and player.waiting_for and player.network_advice):
        return False
    return not any(
        process.table.id in other.machine.node.tables
        for other in process.world.processes
        if other.machine and other.serves and not other.is_firewalled
    )


def have_settled(world):
    """No host is behind a firewall if another could host, and nobody is needlessly alone."""
    peers = [p for p in world.processes if p.kind == "peer" and p.table]
    by_key = {process.key: process for process in world.processes}
    for process in peers:
        view = [by_key[key] for key in process.table.view]
        is_hosting = process.table.host == process.key
        if is_hosting and process.is_firewalled and not all(p.is_firewalled for p in view):
            return False
    alone = [p for p in peers if p.table.phase is Phase.LOBBY and len(p.table.present) == 1]
    # At a headless host anyone can come to a firewalled player, who so has no reason to move.
    nobody_can_come = any(p.is_firewalled and p.table.host == p.key for p in alone)
    # Nor does that host dial players to find who should move to it. Its own players are told.
    told = [p for p in alone if p.table.host != p.key and p.machine.network_advice]
    return not nobody_can_come or all(p.is_firewalled or p in told for p in alone)
