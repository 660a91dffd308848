"""Who organises the evening's tournament.

| tenure  | becomes                                                                       |
| ------- | ----------------------------------------------------------------------------- |
| LOOKING | HELD at once if no tournament is under way, and otherwise BIDDING             |
| BIDDING | HELD once the bid has stood for `BID_MS`; REFUSED if it is outbid before that |
| HELD    | LOST to a later term or another tournament. A fresh bid gets a new term       |

Taking office needs no quorum, so that a tournament can be carried on when its organiser has gone.
Two organisers who cannot hear each other both hold it. When they can, the one with the later term
goes on from whichever value had got furthest, and the other stops.
"""

from enum import Enum, auto

from ..protocol.entries import Bid
from ..table.links import Key
from .evening import Evening
from .tournament import under_way

BID_MS = 3_000
"""An organiser who is at work answers a bid well within this."""


class Tenure(Enum):
    LOOKING = auto()
    BIDDING = auto()
    HELD = auto()
    REFUSED = auto()
    LOST = auto()


class Office:
    """A bid to organise the tournament, and the term that it wins.

    Its owner must announce a value of its own whenever `term` is newer than the tournament's.
    """

    def __init__(self, key: Key, evening: Evening) -> None:
        self.tenure, self.term, self.tournament_id = Tenure.LOOKING, 0, ""
        self._key, self._evening = key, evening
        self._bid_ms = 0

    def seek(self, new_id: str, now_ms: int) -> None:
        """Call this once the evening has been caught up with. `new_id` is for a new tournament."""
        if tournament := under_way(self._evening):
            self.tenure, self._bid_ms = Tenure.BIDDING, now_ms
            self.tournament_id, self.term = tournament.id, 1 + self._highest()[0]
            self._evening.add(Bid(tournament.id, self.term, self._key))
        else:
            self.tenure, self.tournament_id, self.term = Tenure.HELD, new_id, 1

    def step(self, now_ms: int) -> None:
        evening, ours = self._evening, (self.term, self._key)
        tournament, bid = evening.tournament, evening.highest_bid
        is_ours = tournament is not None and tournament.id == self.tournament_id
        if self.tenure is Tenure.BIDDING:
            if not (is_ours and under_way(evening)):
                self.tenure = Tenure.LOOKING
            elif self._highest() > ours:
                self.tenure = Tenure.REFUSED
            elif now_ms - self._bid_ms >= BID_MS:
                self.tenure = Tenure.HELD
        elif self.tenure is Tenure.HELD:
            has_ended_elsewhere = (
                tournament and tournament.is_over and tournament.organiser != self._key
            )
            if not is_ours or has_ended_elsewhere or evening.last_in_office > ours:
                self.tenure = Tenure.LOST
            # To answer an old bid would be to unseat its maker, who has taken office since.
            elif bid and bid.term > self.term and evening.age_ms(bid) < BID_MS:
                self.term = bid.term + 1

    def _highest(self) -> tuple[int, Key]:
        bid, held = self._evening.highest_bid, self._evening.last_in_office
        return max(held, (bid.term, bid.key)) if bid else held
