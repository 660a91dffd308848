"""A player's own process, which also stores the table, votes, and hosts when elected."""

from random import Random

from ...game.rules import Error, Rules
from ...words import Reason, Text, Why
from ..discovery.announcer import Announcer, wanted
from ..discovery.clones import CloneCheck
from ..discovery.directory import LISTEN_MS, Sighting
from ..discovery.relocation import ChangeLobby, FollowFork, Relocation
from ..discovery.resume import Past, Resumer, ResumeStored, StartAfresh, TakeSeat
from ..evening.evening import Evening
from ..evening.sharing import Sharing
from ..hosting.node import Node
from ..protocol.clocks import Debounce
from ..protocol.messages import (
    ANY_TABLE,
    GoOn,
    Membership,
    Message,
    PeerEnvelope,
    Ping,
    Query,
    Reply,
    Request,
)
from ..protocol.outbox import NEVER, Changed, Cloned, Notice, Shown
from ..table.actions import Ready, SetRules
from ..table.links import Address, Key, Link, Local
from ..table.moderation import is_final, removal_of
from ..table.value import DONE, Outcome, Table
from .bot import HostedBots
from .entrant import OpenTable
from .member import Member
from .participant import JoinFailed, Participant, SeatLost
from .seeker import LOOK_AGAIN_MS, Plan

_LEAVE_MS = 1_500
_ADVICE_MS = 2_000
"""Trouble that passes sooner than this is no reason to touch a firewall."""
_COMPARE_MS = 100
"""Our table is compared with the others this often."""


class Peer(Participant):
    """A participant with a `Node`, so that the table can outlive any one machine.

    Beside the parts of every participant, it has these, and passes the work between them:

    - `Node` keeps the replicas, and hosts;
    - `Member` joins our seat to our replica of its table;
    - `Resumer` finds the seat that we had, and `CloneCheck` makes sure that it is ours alone;
    - `Announcer` sends beacons, and says when it falls to us to open a table;
    - `Relocation` says when we belong at a fork, or in another lobby;
    - `Sharing` keeps our evening the same as the party's;
    - `HostedBots` plays the lobby's bots while we host.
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
        self.node = Node(
            key,
            plan.name,
            random,
            self.out,
            directory.addresses,
            directory.reachability,
            label=self.evening.labelled,
        )
        self._member = Member(self.node, self.session, self.out, directory.reachability)
        self._announcer = Announcer(key, directory)
        self._relocation = Relocation(key, directory)
        self._sharing = Sharing(self.evening, self.out)
        self._bots = HostedBots(self.out, random)
        self._clone_check = CloneCheck(key, directory, random)
        self._resumer = past and Resumer(key, directory, past, plan.table_name)
        """The resumer is kept until it has found a seat, or we have company in our first lobby."""
        self._records = past.records if past else ()
        self._advice: Reason | None = None
        self._advice_debounce = Debounce(_ADVICE_MS)
        self._told: tuple[object, ...] = ((), None, None)
        """Whom we wait for, what we are offered and our advice, as the front end last heard."""
        self._unreachable: tuple[Key, ...] = ()
        self._compare_ms = 0
        self._only_serves = False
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

    def move(self, sighting: Sighting | None, now_ms: int) -> None:
        self._retire(Membership.LEFT, now_ms)
        self.seeker.plan = self.plan._replace(table_name=None, address=None)
        self._relocation.stays_behind_firewall, self._only_serves = True, False
        if sighting:
            self.seeker.join(sighting.listing.id, sighting.address, now_ms, chosen=True)
        else:
            self._open(now_ms, pinned=True)

    def stand_up(self, now_ms: int) -> None:
        """Give up the seat for good, but go on telling those who ask where the tables are."""
        self.seeker.stop()
        self.session.abandon(Outcome.refusal(Error.UNREACHABLE, Why.LEFT_UNANSWERED()))
        self._retire(Membership.LEFT, now_ms)
        self.session.aim(None, [])
        self._only_serves = self.directory.wants_listings = True

    def leave(self, now_ms: int, *, for_good: bool = True) -> None:
        if self._begin_leaving(now_ms + _LEAVE_MS, for_good):
            self._retire(Membership.LEFT if for_good else Membership.AWAY, now_ms)
            self.session.aim(None, [])

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        self._sharing.receive(link, message, now_ms)
        if isinstance(message, Query):
            instance, hosts = self._clone_check.instance(self.table), self.directory.hosts()
            evening = self._sharing.presence
            self.node.answer(link, sender, hosts, now_ms, instance=instance, evening=evening)
        elif isinstance(message, Request) and message.table_id == ANY_TABLE:
            if self._only_serves:
                refusal = Outcome.refusal(Error.FULL, Why.NO_TABLE_HERE())
                self.out.send(link, Reply(ANY_TABLE, message.counter, refusal))
            else:
                self._member.direct_newcomer(link, message)
        elif isinstance(message, Request | Ping | GoOn | PeerEnvelope):
            self.node.receive(link, sender, message, now_ms)
        else:
            super().receive(link, sender, message, now_ms)

    def on_refused(self, address: Address, now_ms: int) -> None:
        super().on_refused(address, now_ms)
        self.node.on_refused(address, now_ms)

    def step(self, now_ms: int) -> int:
        """Step every part, again and again, until they have nothing more to say to each other."""
        while True:
            wake_ms = self.node.step(now_ms)
            host = self._member.host
            wake_ms = min(wake_ms, self._bots.step(host.table if host else None, now_ms))
            if not self.ended:
                self._take_events(now_ms)
                wake_ms = min(wake_ms, self._steer(now_ms))
                self._follow_the_evening(now_ms)
                wake_ms = min(wake_ms, self._sharing.step(now_ms), self._announce(now_ms))
                wake_ms = min(wake_ms, self.session.step(now_ms))
                self._take_events(now_ms)
            if not self.out.local and not self.node.has_work:
                return wake_ms
            self._deliver_locally(now_ms)

    def _deliver_locally(self, now_ms: int) -> None:
        """Carry messages between the host in this process and our player's and bots' seats."""
        while self.out.local:
            link, message = self.out.local.popleft()
            if isinstance(message, Request | Ping):
                self.node.receive(link, link.key, message, now_ms)
            elif link.key == self.key:
                self.session.receive(link, message, now_ms)
            else:
                self._bots.receive(link, message, now_ms)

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
            # The organiser would wait for someone whose withdrawal had not got out.
            self._sharing.is_urgent = self.entrant.has_withdrawn
            is_heard = not self._sharing.is_urgent or self._sharing.is_passed_on(now_ms)
            if now_ms >= self._leaving_until_ms or (is_heard and not self.node.tables):
                self._end(self._ending)
            return self._leaving_until_ms
        if self._clone_check.must_give_way(self.table, self.session.is_seat_shared):
            self.session.abandon(Outcome.refusal(Error.NO_SEAT, Why.IDENTITY_COPIED()))
            self._notice(Why.IDENTITY_COPIED())
            self.out.events.append(Cloned())
            self.ended = True
            return NEVER
        if self.seeker.seeking_since_ms is not None:
            self._seek(now_ms - self.seeker.seeking_since_ms, now_ms)
        return now_ms + LOOK_AGAIN_MS if self.seeker.is_busy else self._keep_seat(now_ms)

    def _announce(self, now_ms: int) -> int:
        if not self.addresses or self.is_leaving:
            return NEVER
        plan, host = self.plan, self._member.host
        self.directory.ask_through(plan.address, now_ms)
        self.evening.room.note_addresses(self.addresses)
        self.directory.show_evening(self._sharing.presence)
        self._ask_a_host_with_no_beacons(now_ms)
        if (unreachable := self.directory.reachability.unreachable) != self._unreachable:
            self._unreachable, self.node.news = unreachable, self.node.news + 1  # It is listed.
        is_seeking = self.seeker.seeking_since_ms is not None and not plan.address
        seeking = wanted(plan.table_name) if is_seeking else None
        hosted = host.table if host else None
        news, is_stuck = self.node.news, bool(self.waiting_for)
        return self._announcer.step(self.addresses, seeking, hosted, news, is_stuck, now_ms)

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
        if not seeker.has_sat and self._clone_check.is_seat_in_use(now_ms):
            return
        found = resumer.decide(plan.address, plan.opens, waited_ms) if resumer else StartAfresh()
        if found is None:
            return
        # Not sooner: until we know whether we are returning, we must not say that we are away.
        self.node.load(self._records, now_ms)
        self._records = ()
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
            if not has_joined and self._announcer.should_open(plan.table_name, waited_ms):
                self._open(now_ms, pinned=plan.pinned or plan.table_name is not None)

    def _resume(self, shown: Table, now_ms: int) -> None:
        self.seeker.stop()
        self.resumed = True
        self._member.resume(shown, self.directory.hosts_of(shown.id), now_ms)
        if fork := self._relocation.fork_to_follow(shown, self.plan.table_name, hostless=True):
            self._follow_fork(fork.sighting, now_ms)

    def _open(self, now_ms: int, *, pinned: bool) -> None:
        plan = self.plan
        taken = [seen.listing.name for seen in self.directory.tables()]
        table = self.node.open(plan.table_name, plan.rules, plan.seed, pinned, now_ms, taken)
        self.seeker.plan, self._member.table_id = plan._replace(opens=False), table.id
        self.seeker.join(table.id, Local(self.key), now_ms, chosen=pinned)

    def _open_for_a_heat(self, duty: OpenTable, now_ms: int) -> None:
        self._retire(Membership.LEFT, now_ms)
        self.seeker.plan = self.plan._replace(table_name=None, address=None)
        table = self.node.open(
            duty.name, duty.rules, duty.seed, True, now_ms, reserved=duty.reserved
        )
        self._member.table_id = table.id
        self.seeker.join(table.id, Local(self.key), now_ms, chosen=True)

    # At the table

    def _keep_seat(self, now_ms: int) -> int:
        member = self._member
        member.admit_if_due(now_ms)
        if member.must_go_on(now_ms):
            self.go_on(now_ms)
        if member.local is None:
            if member.table_id:
                self._lose_seat(Outcome.refusal(Error.NO_SEAT, Why.TABLE_ENDED()), now_ms)
            return now_ms + LOOK_AGAIN_MS
        # Our replica can learn of it, and be out of the view, before our session does.
        if removal := removal_of(member.local.replica.table, self.key):
            self._leave_as_told(removal, now_ms)
            return now_ms
        table = self.session.table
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
        is_browsing = now_ms < self._browsing_until_ms
        is_looking = is_browsing or are_missing or self.entrant.is_in
        directory.wants_listings = is_looking or not table.in_game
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
            self._retire(Membership.LEFT, now_ms)
            self._take_kept_seat(kept, now_ms)
            return
        plan, hostless = self.plan, bool(self.waiting_for)
        match self._relocation.decide(table, plan.table_name, hostless, not plan.address, now_ms):
            case FollowFork(sighting):
                self._follow_fork(sighting, now_ms)
            case ChangeLobby(sighting, is_forced) if not (self.session.busy or table.reserved):
                self._change_lobby(table, sighting, is_forced, now_ms)

    def _change_lobby(self, table: Table, target: Sighting, is_forced: bool, now_ms: int) -> None:
        listing, seat = target.listing, table.seat(self.key)
        self._retire(Membership.LEFT, now_ms)
        self.seeker.join(listing.id, target.address, now_ms, chosen=False)
        if is_forced and table.pinned:
            self._notice(Why.MOVED_PAST_FIREWALL(table=listing.name))
            if table.rules != Rules() and not listing.pinned:
                self.session.ask(SetRules(table.rules), now_ms)
        if seat and seat.ready:
            self.session.ask(Ready(), now_ms)

    def _follow_fork(self, fork: Sighting, now_ms: int) -> None:
        local = self._member.local
        self._retire(
            Membership.LEFT if local and local.replica.host else Membership.MOVED_ON, now_ms
        )
        self.seeker.go_to_kept_seat(fork, now_ms)
        self._notice(Why.GAME_WENT_ON(table=fork.listing.name))

    def _take_name(self, name: str) -> None:
        super()._take_name(name)
        self.node.rename(name)

    def _lose_seat(self, outcome: Outcome, now_ms: int) -> None:
        self._notice(outcome.why)
        self.session.abandon(outcome)
        self._retire(Membership.LEFT, now_ms)
        self.seeker.seek(now_ms)

    def _leave_as_told(self, outcome: Outcome, now_ms: int) -> None:
        """Leave as the operator says, stepping out of the view first so the table goes on."""
        self._ending = outcome
        self.session.abandon(outcome)
        self.leave(now_ms)

    def _retire(self, membership: Membership, now_ms: int) -> None:
        self._member.retire(membership, now_ms)
        self._relocation.reset()

    def _notice(self, text: Text) -> None:
        self.out.events.append(Notice(text))
