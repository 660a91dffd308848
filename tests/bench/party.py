"""A whole evening of nine phones in Chromium, in network namespaces: `party [LAPTOPS ...]`.

They play a game, a tournament and another game. In mid-race each laptop in turn leaves, and is
killed. It fails if anyone loses a grid, a point or a place. It needs root.
"""

import re
import sys
import time
from collections import Counter, defaultdict

from ..support.namespaces import Lan
from ..support.processes import QUICK, wait_until
from ..web.phones import Phone, chromium, solution, url_of
from . import scratch_party

_RULES = (*QUICK, "--target", 6)
"""The best stick and two tokens win, so a game is one round."""
_PHONES = "eva fay gus hal ivy jon kim lea max"
_LAID_EARLY = 3
_PATIENCE_S = 90


class Evening:
    def __init__(self, party, browser, lan, laptops):
        self._party, self._lan, self._wins = party, lan, Counter()
        self.laptops = {name: self._start(name) for name in ("ana", "ben", "cho")[:laptops]}
        urls = [url_of(laptop) for laptop in self.laptops.values()]
        self.phones = {
            name: Phone(browser, urls[number % laptops]).join(name).at("lobby")
            for number, name in enumerate(_PHONES.split())
        }

    def play(self):
        self._ordinary_game(["leave", "kill"])
        self._tournament()
        self._ordinary_game(["kill"])
        for name, phone in self.phones.items():
            self._until(lambda phone=phone: self._wins_on(phone) == self._wins)
            assert phone.errors == [], name
        return self._wins

    def _start(self, name):
        laptop = self._lan.peer(name, "play", "--web", 7400, *_RULES)
        laptop.wait_for()
        return laptop

    def _ordinary_game(self, blows):
        self._until(lambda: min(map(len, self._tables(self.phones).values())) > 1)
        self._race(self.phones, blows)

    def _tournament(self):
        arguments = "tournament", "--json", "--heats", 1, "--players", len(self.phones), *_RULES
        organiser = self._party.start(
            *arguments, home="organiser", **self._lan.machine("organiser")
        )
        for phone in self.phones.values():
            phone.tap("Enter the tournament")
        for number, blows in (1, ["kill"]), (2, []):
            heat = organiser.until(
                lambda n=number: organiser.of_type("heat")[n - 1 :], _PATIENCE_S
            )[0]
            seats = {name: table["table"] for table in heat["tables"] for name in table["players"]}
            assert heat["final"] or seats.keys() == self.phones.keys(), "someone has no place"
            assert self._heat_winners <= seats.keys() if heat["final"] else True
            for name, table in seats.items():
                self.phones[name].page.get_by_role("heading", name=f"Table {table}").wait_for()
            self._heat_winners = self._race({name: self.phones[name] for name in seats}, blows)
        (champion,) = organiser.until(lambda: organiser.of_type("champion"), _PATIENCE_S)
        assert {champion["name"]} == self._heat_winners

    def _race(self, phones, blows):
        """One round at each of their tables, which its first phone wins. Returns the winners."""
        self._until(lambda: sum(map(self._gets_ready, phones.values())) == len(phones))
        moves = {name: solution(phone.hand()) for name, phone in phones.items()}
        for name, phone in phones.items():
            phone.lay(moves[name][:_LAID_EARLY])
            assert phone.grid() == dict(moves[name][:_LAID_EARLY]), f"{name} lost a tap"
        for blow in blows:
            for name, laptop in self.laptops.items():
                laptop.kill() if blow == "kill" else (laptop.ask("leave"), laptop.exit_status())
                self._check_grids(phones, moves, are_served=len(self.laptops) > 1)
                self.laptops[name] = self._start(name)
                print(f"{time.strftime('%X')} {name}: {blow}, and back", flush=True)
                self._check_grids(phones, moves, are_served=len(self.laptops) == 1)
        tables = [
            [name for name in names if name in phones] for names in self._tables(phones).values()
        ]
        for winner, *others in tables:
            phones[winner].lay(moves[winner][_LAID_EARLY:]), phones[winner].tap("Done")
            phones[winner].sees(re.compile("You hold|You win"))
            for name in others:
                phones[name].tap("Menu", "Give up", "Give up")
        for laptop in self.laptops.values():
            laptop.ask("give_up")
        for winner, *_ in tables:
            phones[winner].sees("You win!")
            self._wins[winner] += 1
        return {winner for winner, *_ in tables}

    def _gets_ready(self, phone):
        if phone.page.locator('[data-stage="race"]').count():
            return True
        if phone.button("Ready").count():
            phone.tap("Ready")
        for laptop in self.laptops.values():
            if laptop.state["phase"] in ("lobby", "over") and len(laptop.state["players"]) > 1:
                laptop.ask("ready")
        return False

    def _check_grids(self, phones, moves, are_served):
        """A line of chat shows that its table is answering again."""
        for name, phone in phones.items():
            if are_served:
                line = f"{name} {time.monotonic_ns()}"
                phone.tap("Chat"), phone.page.get_by_label("Message").fill(line), phone.tap("Send")
                phone.sheet.get_by_text(line).wait_for(), phone.tap("Close")
            assert phone.at("race").grid() == dict(moves[name][:_LAID_EARLY]), name

    def _tables(self, phones):
        tables = defaultdict(list)
        for name, phone in phones.items():
            tables[self._heading(phone)].append(name)
        for name, laptop in self.laptops.items():
            if f"Table {laptop.state['table']}" in tables:
                tables[f"Table {laptop.state['table']}"].append(name)
        return tables

    def _heading(self, phone):
        return next(
            text
            for text in phone.page.locator("header .heading > *").all_inner_texts()
            if "Table " in text
        )

    def _wins_on(self, phone):
        phone.page.keyboard.press("s")
        rows = phone.sheet.locator("table").last.locator("tbody tr").all_inner_texts()
        phone.tap("Close")
        return +Counter({row.split()[1]: int(row.split()[2]) for row in rows})

    def _until(self, condition):
        wait_until(condition, timeout_s=_PATIENCE_S)

    def describe(self):
        return "\n".join(repr(phone.page.inner_text("body")) for phone in self.phones.values())


def main(counts):
    for count in counts:
        began_s = time.monotonic()
        with scratch_party() as party:
            lan = Lan(party)
            with chromium(party.folder, lan.machine("phones")["within"]) as browser:
                evening = Evening(party, browser, lan, count)
                try:
                    wins = evening.play()
                except Exception as error:
                    error.add_note(evening.describe())
                    raise
        took_s = time.monotonic() - began_s
        print(f"{count} laptops, 9 phones: {wins.total()} games, nothing lost, {took_s:.0f} s")


if __name__ == "__main__":
    main(map(int, sys.argv[1:] or (1, 3)))
