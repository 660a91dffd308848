"""Which browser plays which guest, so that a person outlasts their browser's storage.

A guest's key comes from the secret of their first browser. Any other browser that gives their name
is asked "is that you?". Its yes is enough from the address that this guest alone last had, and
otherwise another player has to vouch for it. The first browser can always take the guest back.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..protocol.entries import BrowserNews, Comeback, Holder, Vouch
from ..table.links import Key
from ..table.player_text import are_alike_in_any_case

COMEBACK_MS = 20_000
"""Players are asked to vouch for this long after the browser was last waiting for them."""


class Arrival(NamedTuple):
    """What a browser says of itself."""

    browser: str
    visit: int
    name: str
    place: str
    player: str = ""
    """The guest whom it has been playing in this visit, as a server told it."""
    is_me: str = ""
    """The key of the guest of whom it has said "that is me". A label could pass to another."""
    not_me: tuple[str, ...] = ()


class Recognised(NamedTuple):
    player: str
    name: str


class Namesake(NamedTuple):
    """A guest whom the browser may be. Once it has said so, it waits for someone to vouch."""

    key: Key
    label: str
    is_claimed: bool
    has_company: bool = False
    """Whether there are people at the guest's table, who alone can vouch."""


class Browsers:
    """Follows from a set of entries, whatever the order in which they came."""

    def __init__(self, steady_ms: Callable[[], int]) -> None:
        self.holders: dict[Key, Holder] = {}
        """Each guest's latest."""
        self._steady_ms = steady_ms
        self._visits: dict[tuple[str, int], Holder] = {}
        self._comebacks: dict[tuple[Key, str, int], tuple[Comeback, int]] = {}
        self._recent: dict[tuple[Key, str, int], None] = {}
        self._vouches: set[Vouch] = set()

    def add(self, item: BrowserNews, made_ms: int) -> None:
        if isinstance(item, Holder):
            self.holders[item.key] = max(item, self.holders.get(item.key, item), key=_order)
            visit = item.browser, item.visit
            self._visits[visit] = max(item, self._visits.get(visit, item), key=_order)
        elif isinstance(item, Comeback):
            ids = item.key, item.browser, item.visit
            if ids not in self._comebacks or self._comebacks[ids][0].repeat < item.repeat:
                self._comebacks[ids], self._recent[ids] = (item, made_ms), None
        else:
            self._vouches.add(item)

    def knows(self, arrival: Arrival) -> bool:
        return (arrival.browser, arrival.visit) in self._visits

    def recognise(self, arrival: Arrival, labels: Mapping[Key, str]) -> Recognised | Namesake:
        """Whom a browser plays. For a visit that another has cut short, `next_holder` says so."""
        if earlier := self._visits.get((arrival.browser, arrival.visit)):
            return Recognised(earlier.player, arrival.name)
        holders = self.holders.values()
        if arrival.player and all(holder.player != arrival.player for holder in holders):
            return Recognised(arrival.player, arrival.name)  # The evening has changed under it.

        def is_its_own(holder: Holder) -> bool:
            return arrival.browser in (holder.browser, holder.player)

        def unlikeliness(holder: Holder) -> tuple[object, ...]:
            is_as_typed = are_alike_in_any_case(arrival.name, labels.get(holder.key, holder.name))
            return (
                not is_its_own(holder),
                holder.place != arrival.place,
                not is_as_typed,
                holder.key,
            )

        for holder in sorted(holders, key=unlikeliness):
            label = labels.get(holder.key, holder.name)
            if not any(are_alike_in_any_case(arrival.name, name) for name in (label, holder.name)):
                continue
            is_claimed = arrival.is_me == holder.key
            if is_its_own(holder) or (is_claimed and self._is_believed(arrival, holder)):
                return Recognised(holder.player, holder.name)
            if holder.key not in arrival.not_me:
                return Namesake(holder.key, label, is_claimed)
        return Recognised(arrival.browser, arrival.name)

    def next_holder(self, key: Key, player: str, name: str, arrival: Arrival) -> Holder | None:
        """The entry by which a recognised browser plays its guest, or None if another has since."""
        browser, visit = arrival.browser, arrival.visit
        latest = self.holders.get(key)
        if latest is None:
            return Holder(0, key, name, player, browser, visit, arrival.place)
        if latest.browser != browser and self.knows(arrival):
            return None
        if latest.browser == browser and latest.visit > visit and self.knows(arrival):
            return None
        has_been_told = latest.browser == browser and latest.visit != visit
        removal = "" if has_been_told else latest.removal
        same = Holder(latest.serial, key, name, player, browser, visit, arrival.place, removal)
        return latest if same == latest else replace(same, serial=latest.serial + 1)

    def next_comeback(self, key: Key, arrival: Arrival, asked: tuple[Key, ...]) -> Comeback | None:
        """The entry that keeps a browser's wait alive, if one is due."""
        known = self._comebacks.get((key, arrival.browser, arrival.visit))
        if known and self._steady_ms() - known[1] < COMEBACK_MS // 2:
            return None
        return Comeback(
            key, arrival.browser, arrival.visit, asked, known[0].repeat + 1 if known else 0
        )

    def comebacks_for(self, player: Key) -> list[Comeback]:
        """Those for which this player could vouch now."""
        others = (comeback for comeback in self._waiting() if comeback.key != player)
        return [comeback for comeback in others if player in comeback.asked or not comeback.asked]

    def is_claimed(self, key: Key) -> bool:
        """Whether a new browser says that it is this guest, and waits to be confirmed."""
        return any(comeback.key == key for comeback in self._waiting())

    def _waiting(self) -> list[Comeback]:
        """Each seat's view asks, so those that have lapsed are not looked at twice."""
        self._recent = {
            ids: None
            for ids in self._recent
            if self._steady_ms() - self._comebacks[ids][1] < COMEBACK_MS
        }
        return [
            self._comebacks[key, browser, visit][0]
            for key, browser, visit in self._recent
            if Vouch(key, browser, visit) not in self._vouches
            and (browser, visit) not in self._visits
        ]

    def _is_believed(self, arrival: Arrival, holder: Holder) -> bool:
        there = [other for other in self.holders.values() if other.place == arrival.place]
        return (
            there == [holder] or Vouch(holder.key, arrival.browser, arrival.visit) in self._vouches
        )


def _order(holder: Holder) -> tuple[object, ...]:
    """Two servers can give two holders one serial. Every machine picks the same."""
    return (
        holder.serial,
        holder.visit,
        holder.browser,
        str(holder.removal),
        holder.name,
        holder.place,
    )
