"""Whoever has a seat in an unfinished game gets that seat, however they come back."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..protocol.messages import Listing, Membership
from ..protocol.outbox import Record
from ..table.links import Address, Key
from ..table.player_text import likeness
from ..table.value import Table
from .directory import LISTEN_MS, Directory, Sighting

_LONGEST_SEARCH_MS = 3 * LISTEN_MS


class Past(NamedTuple):
    """What is stored of a player who has run before."""

    records: Sequence[Record] = ()
    shown: Table | None = None
    is_recent: bool = False
    """Whether `shown` was seen so lately that its players may all be about to come back."""
    is_whole: bool = False
    """Whether no write is known to have failed."""
    expired: Collection[str] = ()
    """The ids of the tables that were stored too long ago for anyone to be waiting at them."""


@dataclass(frozen=True)
class ResumeStored:
    table: Table


@dataclass(frozen=True)
class TakeSeat:
    """A game that we have not stored has a seat for us."""

    sighting: Sighting


@dataclass(frozen=True)
class StartAfresh:
    pass


class Resumer:
    """Looks for a seat that we have already, before we sit anywhere new.

    It goes by the store and by the directory, since either may know of a seat that the other does
    not. Only naming another table passes an unfinished game by.
    """

    def __init__(self, key: Key, directory: Directory, past: Past, table_name: str | None) -> None:
        self._key, self._directory, self._table_name = key, directory, table_name
        self._is_recent, self._is_whole = past.is_recent, past.is_whole
        self._left = {r.table.id for r in past.records if r.membership is not Membership.STAYING}
        game = unfinished(key, past)
        is_wanted = game is not None and self._is_wanted(game.name)
        self.game = game if is_wanted else None
        self.passed_by = None if is_wanted else game
        self.has_decided = False

    def decide(
        self, typed: Address | None, opens: bool, waited_ms: int
    ) -> ResumeStored | TakeSeat | StartAfresh | None:
        """Say how to get a seat, or None while it is too soon."""
        decision = self._decision(typed, opens, waited_ms)
        self.has_decided = decision is not None
        return decision

    def _decision(
        self, typed: Address | None, opens: bool, waited_ms: int
    ) -> ResumeStored | TakeSeat | StartAfresh | None:
        directory, game = self._directory, self.game
        seen = directory.tables()
        is_overdue = waited_ms >= _LONGEST_SEARCH_MS
        if game:
            same_game = [s.listing for s in seen if s.listing.origin == game.origin]
            has_seat = [listing.id for listing in same_game if listing.has_seat(self._key)]
            is_plain = not (typed or opens)
            # A fork is worth a moment's wait, in case the table that we knew is still hosted.
            if game.id in has_seat or (waited_ms >= LISTEN_MS and (has_seat or is_plain)):
                return ResumeStored(game)
            if not is_overdue:
                return None
            has_members = any(game.id in page.member_of for page in directory.answers().values())
            if not same_game and (has_members or self._is_recent):
                return ResumeStored(game)
        if kept := next((s for s in seen if self._keeps_our_seat(s.listing)), None):
            return TakeSeat(kept)
        if opens and self._is_whole:  # If it is an old backup, `seat_found_late` makes up for it.
            return StartAfresh()
        awaits_answers = directory.awaits_a_host() or (typed and directory.awaits_through(typed))
        is_sure = waited_ms >= LISTEN_MS // 2 and not awaits_answers
        return StartAfresh() if is_sure or is_overdue else None

    def seat_found_late(self) -> Sighting | None:
        """A seat of ours that turned up after a fresh start, unless a clone may be using it."""
        for sighting in self._directory.tables():
            seats = sighting.listing.listed_seats
            is_vacant = any(seat.key == self._key and seat.away for seat in seats)
            if is_vacant and self._keeps_our_seat(sighting.listing):
                return sighting
        return None

    def _keeps_our_seat(self, listing: Listing) -> bool:
        is_ours = listing.has_seat(self._key) and listing.id not in self._left
        return is_ours and listing.in_game and self._is_wanted(listing.name)

    def _is_wanted(self, name: str) -> bool:
        """A fork of the table that was named is that table, as far as its players can tell."""
        wanted = self._table_name and re.escape(likeness(self._table_name))
        return wanted is None or bool(re.fullmatch(f"{wanted}(-2)*", likeness(name)))


def unfinished(key: Key, past: Past) -> Table | None:
    """The game in which we still have a seat, as our player last saw it."""
    shown = past.shown
    for _, table, membership in past.records:
        if shown and table.id == shown.id and membership is Membership.STAYING and table.seat(key):
            return shown if table.in_game or shown.in_game else None
    return None
