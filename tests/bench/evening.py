"""A season's results, planning heats, spreading a result, and what a large evening costs."""

import time
from collections import defaultdict
from datetime import date, timedelta
from itertools import product
from random import Random
from statistics import median

from pivitnet.core.evening.seating import plan, planning
from pivitnet.net.codec import encode
from pivitnet.storage.database import Database
from pivitnet.storage.evenings import evening_results

from ..core.evening.made_up import evening_with, many_results
from ..core.scenes import lobby
from ..support.moves import claim
from ..support.processes import QUICK, racing, wait_until
from ..support.seasons import game, store
from . import scratch_party

_PEERS = 40


def planner():
    for players, heats in (150, 3), (150, 10), (16, 5), (24, 6):
        steps_ms, last_s = [], time.process_time()
        for _ in planning(players, heats):
            steps_ms.append((time.process_time() - last_s) * 1000)
            last_s = time.process_time()
        began_s = time.process_time()
        plan(players, heats)
        print(
            f"{players} players, {heats} heats: {time.process_time() - began_s:.2f} s, "
            f"the longest step {max(steps_ms, default=0):.0f} ms"
        )


def spreading():
    """From the reply to a round's last claim until every home has stored the result."""
    with scratch_party() as party:
        ana = party.peer("ana", "host", "--players", 2, *QUICK)
        players = [ana, party.peer("ben", "join", ana.address)]
        players[1].wait_for()
        racing(players)
        for number in range(_PEERS - 2):
            party.peer(f"p{number}", "play", "--table", f"t{number // 4}").wait_for()
        homes = [Database(home, print, create=False) for home in party.folder.iterdir()]
        times_s = []
        for round in 1, 2, 3:
            time.sleep(3)
            claim(players[0]), claim(players[1])
            began_s = time.monotonic()
            for home in homes:
                wait_until(lambda home=home, round=round: _rounds_in(home) == round)
            times_s.append(time.monotonic() - began_s)
            racing(players)
        print(f"a result reaches {len(homes)} peers in", *(f"{s:.2f} s" for s in times_s))


def _rounds_in(home):
    lines = next((results.standings for results in evening_results(home)), ())
    return max((line.tally.rounds for line in lines), default=0)


def idle_traffic(rounds):
    """On the simulator, which counts exactly."""
    world, *peers = lobby("ana ben cho dev")
    world.run(3_000)
    for peer in peers:
        for result in many_results(rounds):
            peer.machine.evening.add(result)
    world.run(10_000)
    sizes = []
    world.network.intercept = lambda packet: sizes.append(len(encode(packet.message)))
    world.run(60_000)
    print(f"{rounds} rounds: idle, four get {len(sizes)} messages, {sum(sizes)} B a minute")


def update(rounds):
    evening, times_us = evening_with(many_results(rounds)), []
    for result in many_results(300, first=rounds):
        began_s = time.perf_counter()
        evening.add(result)
        evening.standings()
        times_us.append((time.perf_counter() - began_s) * 1e6)
    print(f"{rounds} rounds: a new result and the standings of 40 take {median(times_us):.0f} µs")


def season(sizes=(1_000, 10_000)):
    """The whole command, on evenings of 25 games of three rounds among 40 players."""
    times_s = defaultdict(list)
    with scratch_party() as party:
        for games in sizes:
            store(party.folder / str(games), {f"e{n}": _club_night(n) for n in range(games // 25)})
        for _, games, form in product(range(3), sizes, ("--json", "all.html", "all.xlsx")):
            target = form if form == "--json" else party.folder / form
            began_s = time.monotonic()
            ran = party.run("results", target, "--since", "2000-01-01", home=str(games))
            times_s[form, games].append(time.monotonic() - began_s)
            assert ran.returncode == 0, ran.stderr
    for (form, games), taken_s in sorted(times_s.items()):
        print(f"results {form}, {games} games: {median(taken_s):.2f} s")


def _club_night(number):
    random, at, entries = Random(number), str(date(2020, 1, 1) + timedelta(number)), []
    for _ in range(25):
        keys = [f"p{key}x" for key in random.sample(range(40), 4)]
        rounds = [
            {key: (6 - seat, random.uniform(60, 300)) for seat, key in enumerate(keys)}
            for _ in range(3)
        ]
        entries += game(*rounds, winner=keys[0], at=at)
    return entries


if __name__ == "__main__":
    season(), planner()
    for measure in idle_traffic, update:
        measure(1_000), measure(10_000)
    spreading()
