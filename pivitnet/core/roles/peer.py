"""A player's own process, which also stores the table, votes, and hosts when elected."""

from random import Random

from ...game.rules import Error, Rules
from ...words import Reason, Text, Why
from ..discovery.announcer import wanted
from ..discovery.clones import CloneCheck
from ..discovery.directory import LISTEN_MS, Sighting
from ..discovery.relocation import ChangeLobby, FollowFork, Relocation
from ..discovery.resume import Past, Resumer, ResumeStored, StartAfresh, TakeSeat
from ..evening.evening import Evening
from ..protocol.clocks import Debounce
from ..protocol.messages import ANY_TABLE, Beacon, Listing, Listings, Membership, Message, Query
from ..protocol.outbox import NEVER, Changed, Cloned, Shown
from ..table.actions import Ready, SetRules
from ..table.links import Address, Key, Link, Local
from ..table.moderation import is_final, removal_of
from ..table.value import DONE, Outcome, Table
from .entrant import Origin
from .member import Member
from .participant import JoinFailed, Participant, SeatLost
from .seeker import LOOK_AGAIN_MS, Plan
from .server import Opening, Server

_LEAVE_MS = 1_500
_BROWSE_MS = 60_000
_ADVICE_MS = 2_000
"""Trouble that passes sooner than this is no reason to touch a firewall."""
_COMPARE_MS = 100
"""Our table is compared with the others this often."""


class Peer(Participant):
    """A participant with a `Server`, so that a table can outlive any one machine.

    Beside the parts of every participant, it has these, and passes the work between them:

    - `Server` keeps tables and hosts, for our player and for anyone else;
    - `Member` joins our seat to our replica of its table;
    - `Resumer` finds the seat that we had, and `CloneCheck` makes sure that it is ours alone;
    - `Relocation` says when we belong at a fork, or in another lobby.
    """

    can_open = True

    def __init__(
        self,
        key: Key,
        plan: Plan,
        random: Random,
        counter: int = 0,
        past: Past | None = None,
        evening: Evening | None = None,
    ) -> None:
        """A player who has never run before has no `past`, and so no seat to look for."""
        super().__init__(key, plan._replace(is_person=True), counter, evening)
        directory = self.directory
        self.session.follows_forks = False
        opening = Opening(plan.rules, plan.seed)
        self.server = Server(key, plan.name, opening, random, self.out, directory, self.evening)
        self.server.awaits_its_player, self.node = True, self.server.node
        self._member = Member(self.node, self.session, self.out, directory.reachability)
        self.server.people.append(self._member)
        self._relocation = Relocation(key, directory)
        self._clone_check = CloneCheck(key, directory, random)
        self._resumer = past and Resumer(key, directory, past, plan.table_name)
        """The resumer is kept until it has found a seat, or we have company in our first lobby."""
        self._past = past or Past()
        self._way_in = plan.address if plan.takes_any else None
        self._advice: Reason | None = None
        self._advice_debounce = Debounce(_ADVICE_MS)
        self._told: tuple[object, ...] = ((), None, None)
        """Whom we wait for, what we are offered and our advice, as the front end last heard."""
        self._compare_ms = self._browsing_until_ms = 0
        self._is_looking = True
        """Whether our seat gives us a reason to know of other tables."""
        self._ending = DONE
        """Why we are leaving, if it was not our player's choice."""
        if game := self._resumer and self._resumer.passed_by:
            self._notice(Why.GAME_UNFINISHED(table=game.name))

    @property
    def table(self) -> Table | None:
        return self._member.shown

    @property
    def addresses(self) -> tuple[Address, ...]:
        return self.node.contact.addresses

    @property
    def ssh_address(self) -> Address | None:
        if self.node.ssh_port and not self.directory.reachability.unreachable_from:
            return self.addresses[0]._replace(port=self.node.ssh_port)
        return super().ssh_address

    @property
    def waiting_for(self) -> tuple[Text, ...]:
        return self._member.waiting_for

    @property
    def offer(self) -> Sighting | None:
        return self._relocation.offer

    @property
    def network_advice(self) -> Reason | None:
        is_waiting = self.table is None or not self.table.in_game
        others = self.directory.other_protocols.values() if is_waiting else ()
        return self._advice or next(iter(others), None)

    def go_on(self, now_ms: int) -> bool:
        self._compare_ms = now_ms
        if self.offer:
            self._follow_fork(self.offer, now_ms)
            return True
        if self.waiting_for and self._member.table_id:
            self.directory.doubt(self._member.table_id)  # Or its last listing would draw us back.
        return self._member.go_on_alone(now_ms)

    def browse(self, now_ms: int) -> None:
        self._browsing_until_ms = now_ms + _BROWSE_MS

    def move(self, sighting: Sighting | None, now_ms: int, *, chosen: bool = True) -> None:
        self._give_up_the_seat(now_ms)
        self.seeker.plan = self.plan._replace(table_name=None, address=None)
        self._relocation.stays_behind_firewall = True
        if sighting:
            self.seeker.join(sighting.listing.id, sighting.address, now_ms, chosen=chosen)
        else:
            self._open(now_ms, pinned=True)

    def stand_up(self, now_ms: int) -> None:
        """Give up the seat for good, and go on serving."""
        self.entrant.withdraw()
        self.seeker.stop()
        self.session.abandon(Outcome.refusal(Error.UNREACHABLE, Why.LEFT_UNANSWERED()))
        self._give_up_the_seat(now_ms)
        self.session.aim(None, [])

    def leave(self, now_ms: int, *, for_good: bool = True) -> None:
        if self._begin_leaving(now_ms + _LEAVE_MS, for_good):
            self.out.left = self._member.table_id if for_good else None
            self._member.retire(Membership.LEFT if for_good else Membership.AWAY, now_ms)
            self.node.stop(now_ms)
            self.session.aim(None, [])

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        if isinstance(message, Query):
            self.server.answer(link, sender, now_ms, self._clone_check.instance(self.table))
            return
        self.server.receive(link, sender, message, now_ms)
        if not isinstance(message, Beacon | Listings):
            super().receive(link, sender, message, now_ms)

    def on_refused(self, address: Address, now_ms: int) -> None:
        super().on_refused(address, now_ms)
        self.node.on_refused(address, now_ms)

    def step(self, now_ms: int) -> int:
        """Step every part, again and again, until they have nothing more to say to each other."""
        server = self.server
        while True:
            server.player_at = self._member.table_id
            wake_ms = server.step(now_ms)
            if not self.ended:
                self._member.follow_our_fork()
                self._take_events(now_ms)
                wake_ms = min(wake_ms, self._steer(now_ms))
                self._follow_the_evening(now_ms)
                wake_ms = min(wake_ms, server.sharing.step(now_ms), self._announce(now_ms))
                wake_ms = min(wake_ms, self.session.step(now_ms))
                self._take_events(now_ms)
            server.player_at, server.has_ended = self._member.table_id, self.ended
            server.awaits_its_player = self.seeker.is_busy
            if not server.deliver_locally(now_ms, self.session.receive):
                return wake_ms

    @property
    def _origin(self) -> Origin:
        return Origin(self.key, self.server.open_addresses)

    def _take_events(self, now_ms: int) -> None:
        for event in self._seat_events(now_ms):
            match event:
                case Shown(table):
                    self._member.on_seated(table, now_ms)
                case JoinFailed(outcome) | SeatLost(outcome) if is_final(outcome):
                    self._leave_as_told(outcome, now_ms)
                case JoinFailed(outcome) if outcome.error is Error.NO_TABLE:
                    self._open(now_ms, pinned=True)
                case JoinFailed(outcome):
                    if not self.seeker.try_elsewhere(outcome, now_ms):
                        self._end(outcome)
                case SeatLost(outcome):
                    self._lose_seat(outcome, now_ms)

    def _steer(self, now_ms: int) -> int:
        if self._leaving_until_ms is not None:
            return self._finish_leaving(self._leaving_until_ms, now_ms)
        if self._clone_check.must_give_way(self.table, self.session.is_seat_shared):
            self.session.abandon(Outcome.refusal(Error.NO_SEAT, Why.IDENTITY_COPIED()))
            self._notice(Why.IDENTITY_COPIED())
            self.out.events.append(Cloned())
            self.ended = True
            return NEVER
        if self.seeker.seeking_since_ms is not None:
            self._seek(now_ms - self.seeker.seeking_since_ms, now_ms)
        return now_ms + LOOK_AGAIN_MS if self.seeker.is_busy else self._keep_seat(now_ms)

    def _finish_leaving(self, until_ms: int, now_ms: int) -> int:
        node, sharing = self.node, self.server.sharing
        # The organiser would wait for someone whose withdrawal had not got out.
        sharing.is_urgent = self.entrant.has_withdrawn
        is_heard = not sharing.is_urgent or sharing.is_passed_on(now_ms)
        if now_ms >= until_ms or (is_heard and not node.tables):
            self._end(self._ending)
        return until_ms

    def _announce(self, now_ms: int) -> int:
        if not self.addresses or self.is_leaving:
            return NEVER
        plan, is_seeking = self.plan, self.seeker.seeking_since_ms is not None
        self.directory.ask_through(plan.address or self._way_in, now_ms)
        self._ask_a_host_with_no_beacons(now_ms)
        is_browsing = now_ms < self._browsing_until_ms or self._member.table_id is None
        return self.server.announce(
            now_ms,
            wanted(plan.table_name) if is_seeking and not plan.address else None,
            wants_listings=self._is_looking or is_browsing or self.entrant.is_in,
            is_stuck=bool(self.waiting_for),
        )

    def _ask_a_host_with_no_beacons(self, now_ms: int) -> None:
        """Ask an unheard host for its listings, our only news of the evening and other tables."""
        link, table, directory = self.session.search.host, self.session.table, self.directory
        is_unheard = table and table.host and not directory.addresses(table.host)
        if directory.wants_listings and isinstance(link, Address) and is_unheard:
            directory.ask([link], now_ms)

    # Finding a table

    def _seek(self, waited_ms: int, now_ms: int) -> None:
        plan, seeker = self.plan, self.seeker
        resumer = self._resumer if self._resumer and not self._resumer.has_decided else None
        if resumer and resumer.game:
            self.directory.ask(self._member.others_at(resumer.game), now_ms, LISTEN_MS)
        if not seeker.has_sat and self._clone_check.is_seat_in_use(self.node.tables, now_ms):
            return
        found = resumer.decide(plan.address, plan.opens, waited_ms) if resumer else StartAfresh()
        if found is None:
            return
        # Not sooner: until we know whether we are returning, we must not say that we are away.
        self.server.load(self._past.records, self._past.expired, now_ms)
        self._past = Past()
        if not isinstance(found, StartAfresh):
            self._resumer = None
        if isinstance(found, ResumeStored):
            self._resume(found.table, now_ms)
        elif isinstance(found, TakeSeat):
            self._take_kept_seat(found.sighting, now_ms)
        elif plan.opens:
            self._open(now_ms, pinned=True)
        elif plan.address:
            seeker.join(ANY_TABLE, plan.address, now_ms, chosen=True)
        elif waited_ms >= LISTEN_MS // 2:
            has_joined = seeker.join_best(now_ms, chosen=False)
            if not has_joined and self.server.announcer.should_open(plan.table_name, waited_ms):
                self._open(now_ms, pinned=plan.pinned or plan.table_name is not None)

    def _resume(self, shown: Table, now_ms: int) -> None:
        self.seeker.stop()
        self.resumed = True
        self._member.resume(shown, self.directory.hosts_of(shown.id), now_ms)
        if fork := self._relocation.fork_to_follow(shown, self.plan.table_name, hostless=True):
            self._follow_fork(fork.sighting, now_ms)

    def _open(self, now_ms: int, *, pinned: bool) -> None:
        plan = self.plan
        table = self.server.open(plan.table_name, pinned, now_ms)
        self.seeker.plan, self._member.table_id = plan._replace(opens=False), table.id
        self.seeker.join(table.id, Local(self.key), now_ms, chosen=pinned)

    # At the table

    def _keep_seat(self, now_ms: int) -> int:
        member = self._member
        member.admit_if_due(now_ms)
        if member.local is None:
            if member.table_id:
                self._lose_seat(Outcome.refusal(Error.NO_SEAT, Why.TABLE_ENDED()), now_ms)
            return now_ms + LOOK_AGAIN_MS
        # Our replica can learn of it, and be out of the view, before our session does.
        if removal := removal_of(member.local.replica.table, self.key):
            self._leave_as_told(removal, now_ms)
            return now_ms
        table, stored = self.session.table, member.local.replica.table
        if not stored.seat(self.key) and self.session.search.is_lost(now_ms):
            self._lose_seat(Outcome.refusal(Error.NO_SEAT, Why.TABLE_ENDED()), now_ms)
            return now_ms
        member.point_session_at_host(now_ms)
        if table and table.id == member.table_id and now_ms >= self._compare_ms:
            self._compare_ms = now_ms + _COMPARE_MS
            self._look_for_missing_peers(table, now_ms)
            self._relocate(table, now_ms)
        self._tell_of_trouble(now_ms)
        is_pending = self._relocation.is_pending or member.awaits_admission
        return now_ms + _COMPARE_MS if is_pending else NEVER

    def _tell_of_trouble(self, now_ms: int) -> None:
        advice, table = self._member.network_advice, self.table
        if advice is None and table and not table.in_game:
            advice = self.directory.firewall_advice()
        advice = advice if self._advice_debounce.has_held(advice, now_ms) else None
        if advice and advice != self._advice:
            self._notice(advice)
        self._advice = advice
        if (trouble := (self.waiting_for, self.offer, advice)) != self._told:
            self._told = trouble
            self.out.events.append(Changed())

    def _look_for_missing_peers(self, table: Table, now_ms: int) -> None:
        """Look for missing peers, who may have gone on at a fork or be hosting at a new address."""
        directory, session = self.directory, self.session
        is_stuck = bool(self.waiting_for)
        are_missing = is_stuck or any(key not in table.view for key in table.peers)
        self._is_looking = are_missing or not table.in_game
        if are_missing:
            directory.ask(self._member.others_at(table), now_ms)
        if is_stuck:
            candidates = [*directory.hosts_of(table.id), *self._member.others_at(table)]
            session.suggest([a for a in candidates if a not in session.search.candidates], now_ms)

    def _relocate(self, table: Table, now_ms: int) -> None:
        if len(table.seats) > 1:
            self._resumer = None
        if kept := self._resumer and self._resumer.seat_found_late():
            self._resumer = None
            self._give_up_the_seat(now_ms)
            self._take_kept_seat(kept, now_ms)
            return
        plan, hostless = self.plan, bool(self.waiting_for)
        may_drift = not self.entrant.is_on_the_podium
        self._relocation.stays_with_its_host = plan.address is not None
        match self._relocation.decide(table, plan.table_name, hostless, may_drift, now_ms):
            case FollowFork(sighting):
                self._follow_fork(sighting, now_ms)
            case ChangeLobby(sighting, is_forced) if not (self.session.busy or table.reserved):
                if is_forced and table.pinned:
                    self._change_lobby(table, sighting, now_ms, Why.MOVED_PAST_FIREWALL)
                    self._bring_our_rules(table, sighting.listing, now_ms)
                else:
                    self._change_lobby(table, sighting, now_ms)

    def _bring_our_rules(self, table: Table, target: Listing, now_ms: int) -> None:
        if table.rules != Rules() and not target.pinned:
            self.session.ask(SetRules(table.rules), now_ms)
            if (seat := table.seat(self.key)) and seat.ready:  # New rules undo it.
                self.session.ask(Ready(), now_ms)

    def _follow_fork(self, fork: Sighting, now_ms: int) -> None:
        local = self._member.local
        if local and local.replica.host:
            self._give_up_the_seat(now_ms)
        else:
            self._member.retire(Membership.MOVED_ON, now_ms)
            self._relocation.reset()
        self.seeker.go_to_kept_seat(fork, now_ms)
        self._notice(Why.GAME_WENT_ON(table=fork.listing.name))

    def _take_name(self, name: str) -> None:
        super()._take_name(name)
        self.node.rename(name)

    def _lose_seat(self, outcome: Outcome, now_ms: int) -> None:
        self._notice(outcome.why)
        self.session.abandon(outcome)
        self._give_up_the_seat(now_ms)
        self.seeker.seek(now_ms)

    def _leave_as_told(self, outcome: Outcome, now_ms: int) -> None:
        """Leave as the operator says, stepping out of the view first so the table goes on."""
        self._ending = outcome
        self.session.abandon(outcome)
        self.leave(now_ms)

    def _give_up_the_seat(self, now_ms: int) -> None:
        self._member.give_up_the_seat(now_ms)
        self._relocation.reset()
