"""The bugs to plant. Each replaces a piece of source that must occur exactly once in its file."""

from typing import NamedTuple


class Bug(NamedTuple):
    name: str
    module: str
    right: str
    wrong: str
    rule: int | str | None = None
    """If given, random games must catch it too, by reporting this safety rule. For a rule of the
    evening or of a tournament, such as "E1" or "T1", they are random tournaments."""
    first_seed: int = 0
    """Where to begin those. It only saves time, since a rare one takes minutes to find."""


_REPLICA = "pivitnet.core.replication.replica"
_VIEW_CHANGE = "pivitnet.core.replication.view_change"
_HOST = "pivitnet.core.hosting.host"
_NODE = "pivitnet.core.hosting.node"
_REFEREE = "pivitnet.core.hosting.referee"
_FAIRNESS = "pivitnet.core.hosting.fairness"
_PACE = "pivitnet.core.hosting.pace"
_SEATS = "pivitnet.core.table.seats"
_RESULTS = "pivitnet.core.evening.results"
_SHARING = "pivitnet.core.evening.sharing"
_TOURNAMENT = "pivitnet.core.evening.tournament"
_OFFICE = "pivitnet.core.evening.office"
_EVENING = "pivitnet.core.evening.evening"
_ROOM = "pivitnet.core.evening.room"
_ATTENDANCE = "pivitnet.core.evening.attendance"
_ORGANISER = "pivitnet.core.roles.organiser"
_KEEPER = "pivitnet.core.roles.keeper"
_SERVER = "pivitnet.core.roles.server"
_GUEST = "pivitnet.core.roles.guest"
_BROWSERS = "pivitnet.core.evening.browsers"
_ROUND = "pivitnet.game.round"
_GAME = "pivitnet.game.game"

_SAFETY = [
    Bug(
        "commit with one acknowledgement missing",
        _REPLICA,
        "if role.unacknowledged:\n            return\n",
        "if len(role.unacknowledged) > 1:\n            return\n"
        "        role.unacknowledged = set()\n",
        rule=4,
    ),
    Bug(
        "count an acknowledgement of an older version",
        _REPLICA,
        "ack.version == self.table.version",
        "ack.version <= self.table.version",
        rule=4,
    ),
    Bug(
        "send a promise without saving it",
        _REPLICA,
        "self._promise = prepare.epoch\n            self._save()",
        "self._promise = prepare.epoch",
        rule=1,
    ),
    Bug(
        "promise twice in one epoch counter",
        _REPLICA,
        "if prepare.epoch < to_beat:",
        "if prepare.epoch.counter < to_beat.counter:",
        rule=2,
    ),
    Bug(
        "store a deposed host's write",
        _REPLICA,
        "table = write.table\n",
        "table = write.table\n"
        "        if table.version > self.table.version:\n"
        "            self.table = table\n            self._save()\n",
        rule=3,
    ),
    Bug(
        "ask a quorum of the newest view alone",
        _VIEW_CHANGE,
        "for v in table.views if",
        "for v in table.views[-1:] if",
        rule=5,
    ),
    Bug(
        "acknowledge a write without saving it",
        _REPLICA,
        "self._save()\n            if self._role:",
        "if self._role:",
        rule=1,
    ),
    Bug(
        "let a late write replace a newer value",
        _REPLICA,
        "if table.version > self.table.version:\n            self.table = table",
        "if table.version != self.table.version:\n            self.table = table",
        rule=2,
    ),
    Bug(
        "take office without a quorum",
        _REPLICA,
        "if not (missing := election.missing()):",
        "if not (missing := ()):",
        rule=5,
    ),
    Bug(
        "let either half of a view go on",
        _VIEW_CHANGE,
        "return (headless if headless in view else view[1]) in keys",
        "return True",
        rule=5,
    ),
    Bug(
        "start from the oldest value promised",
        _VIEW_CHANGE,
        "max(tables, key",
        "min(tables, key",
        rule=6,
    ),
    Bug(
        "drop the old view in the first write",
        _VIEW_CHANGE,
        "(*(older for older in table.views if older != view), view)",
        "(view,)",
        rule=7,
    ),
    Bug(
        "reuse a version for the next value",
        _REPLICA,
        "Version(epoch, number + 1)",
        "Version(epoch, number)",
        rule=8,
    ),
]

_REPLICATION = [
    Bug(
        "count a promise for another election",
        _REPLICA,
        "promise.epoch == self._role.epoch",
        "promise.epoch <= self._role.epoch",
    ),
    Bug(
        "take a write from someone who does not own the epoch",
        _REPLICA,
        " or self._promise.by != sender",
        "",
    ),
    Bug(
        "let a leaver skip the view change's first write",
        _REPLICA,
        "tuple(election.promises), now_ms)",
        "table.view, now_ms)",
    ),
    Bug(
        "let one member depose a host that the others can hear",
        _REPLICA,
        "if sender not in (role.host, self.table.host):",
        "if False:",
    ),
    Bug(
        "never repeat a lost write",
        _REPLICA,
        "role.resend_ms = now_ms + _RESEND_MS",
        "role.resend_ms = NEVER",
    ),
    Bug(
        "keep the time that a failover took",
        _REPLICA,
        "election.epoch, self.outage.lost_ms,",
        "election.epoch, 0,",
    ),
]

_HOSTING = [
    Bug(
        "answer a request before it is committed",
        _HOST,
        "return table._replace(clock_ms=until_ms)",
        "self._answer()\n        return table._replace(clock_ms=until_ms)",
    ),
    Bug(
        "show a value before it is committed",
        _HOST,
        "return table._replace(clock_ms=until_ms)",
        "self.table = table._replace(clock_ms=until_ms)\n        return self.table",
    ),
    Bug(
        "answer a request with an earlier one's outcome",
        _HOST,
        "if request.counter == counter:",
        "if request.counter >= counter:",
    ),
    Bug(
        "deal before the score is committed",
        _HOST,
        "if self.table.phase not in PLAYING:",
        "if table.phase not in PLAYING:",
    ),
    Bug(
        "never mark a silent seat away",
        _HOST,
        "table = marked_silent(table, seat, clock_ms)",
        "pass",
    ),
    Bug(
        "apply a repeated request again",
        _REFEREE,
        "request.counter <= last_counter(table, key)",
        "request.counter < last_counter(table, key)",
    ),
    Bug(
        "read a message that is for another peer",
        _NODE,
        "if genuine and message.to == self.key:",
        "if genuine:",
    ),
    Bug(
        "forget a promise on taking a seat again",
        _NODE,
        "local.replica if local else self._inactive.get(shown.id)",
        "local.replica if local else None",
    ),
]

_FAIR_CLAIMS = [
    Bug(
        "judge claims in order of arrival",
        _FAIRNESS,
        "if held.stamp_ms <= until_ms])",
        "if held.stamp_ms <= until_ms], key=lambda held: held.arrival)",
    ),
    Bug("believe a stamp however early", _FAIRNESS, "max(pressed_ms, earliest_ms)", "pressed_ms"),
    Bug(
        "let a slow link hold requests without limit",
        _FAIRNESS,
        "min(LONGEST_HOLD_MS, late_ms[-1] * 5 // 4)",
        "late_ms[-1] * 5 // 4",
    ),
    Bug(
        "stamp a repeated request afresh",
        _FAIRNESS,
        "held.request.counter >= request.counter",
        "held.request.counter > request.counter",
    ),
    Bug(
        "end the hold when any one builder has asked",
        _HOST,
        "all(key in self._queue",
        "any(key in self._queue",
    ),
    Bug(
        "end a round before held claims can arrive",
        _HOST,
        "referee.advance)(table, until_ms)",
        "referee.advance)(table, clock_ms)",
    ),
    Bug(
        "judge after a failover before hearing every builder",
        _HOST,
        "if not ping.asking:",
        "if True:",
    ),
    Bug(
        "time a claim as if there had been no outage",
        _HOST,
        "self._outage.postponed(stamp_ms)",
        "stamp_ms",
    ),
]

_SCORING = [
    Bug(
        "offer a third stick to three players",
        _ROUND,
        "len(self.players) == MOST_PLAYERS else",
        "len(self.players) > 2 else",
    ),
    Bug(
        "score nothing for unused tokens",
        _ROUND,
        "sticks.get(p.name, 0) + p.tokens",
        "sticks.get(p.name, 0)",
    ),
    Bug(
        "let a wrong grid keep its stick",
        _ROUND,
        "_record(_without_stick(round, player.name), loser, Move.LOSE_STICK",
        "_record(round, loser, Move.LOSE_STICK",
    ),
    Bug("let a shared highest total win", _GAME, " and len(leaders) == 1", ""),
    Bug("play on at exactly the target", _GAME, "highest >= game.target", "highest > game.target"),
    Bug(
        "tally a round again when the table is abandoned after it",
        _REFEREE,
        "if not (was_playing and game.is_scored):",
        "if not game.is_scored:",
    ),
]

_PACING = [
    Bug("deal through a pause", _PACE, "if table.pace.paused or not (can_play", "if not (can_play"),
    Bug("start with those who are not ready", _PACE, "return ready if", "return present if"),
    Bug(
        "let the break run on during a pause",
        _PACE,
        "now_ms + max(table.pace.break_left_ms, START_MS)",
        "game.round.deadline_ms",
    ),
    Bug(
        "wait for ever for one who sat out a start",
        _REFEREE,
        "long_away + pace.still_idle(table, now_ms)",
        "long_away",
    ),
    Bug("sleep through a start", _HOST, "self.table.pace.start_ms or ", ""),
    Bug(
        "rename a seat and not its tally", _SEATS, "(names.get(key, name), tally)", "(name, tally)"
    ),
]

_EVENING_SAFETY = [
    Bug(
        "bring one evening's entries into the next",
        _EVENING,
        "self._empty(evening_id)\n        steady_ms",
        "self.id = evening_id\n        steady_ms",
        rule="E1",
    ),
    Bug("take a result from any scored table", _EVENING, "if was_scored or ", "if ", rule="E2"),
    Bug(
        "keep an evening that has results, whatever is found in the room",
        _ROOM,
        "is_due or is_return or not self._is_established(own)",
        "not self._has_play",
        rule="E3",
    ),
    Bug(
        "order a player's words by the time of day",
        "pivitnet.core.roles.entrant",
        "(self._word.serial if self._word else 0) + 1",
        "self._evening._clocks.time_of_day_ms()",
        rule="E4",
    ),
    Bug(
        "count whichever fork is heard of first",
        _RESULTS,
        "if len(rivals) > 1 else",
        "if False else",
        rule="E5",
    ),
    Bug(
        "count a fork however few played at it",
        _RESULTS,
        "-max(other.present for other in line),",
        "max(other.present for other in line),",
        rule="E6",
        first_seed=205,
    ),
    Bug(
        "let each table give its own suffixes",
        _EVENING,
        "return with_names(table, names)",
        "return table",
        rule="E7",
    ),
    Bug(
        "let a later term take back a heat",
        "pivitnet.core.protocol.entries",
        "self.is_over, progress, self.term",
        "self.is_over, 0, self.term",
        rule="T1",
        first_seed=78,
    ),
    Bug(
        "go on with a minority",
        _ATTENDANCE,
        "return room > 0",
        "return True",
        rule="T2",
        first_seed=19,
    ),
    Bug(
        "stop counting a table that was given up",
        _ORGANISER,
        "heat._replace(is_over=True)",
        "self._maker.cut_short(heat)",
        rule="T3",
        first_seed=219,
    ),
    Bug(
        "crown a leader who is no longer in",
        _ORGANISER,
        "next((s.key for s in ranking(self.evening, tournament) if s.key in keys), None)",
        "max(ranking(self.evening, replace(tournament, heats=(last,))), key=lambda s: s.tally).key",
        rule="T4",
        first_seed=33,
    ),
    Bug(
        "play a heat until somebody reaches the target",
        _REFEREE,
        "if game.round.number < heat.round_count:",
        "if True:",
        rule="T5",
    ),
]

_STANDINGS = [
    Bug(
        "count the rounds of every fork", _RESULTS, "in one_history(results) for", "in results for"
    ),
    Bug(
        "prefer a longer fork to a finished one",
        _RESULTS,
        "not any(other.ends_the_game for other in line),",
        "",
    ),
    Bug(
        "leave out a leaver's scored round",
        _RESULTS,
        "for n, tally in earned.items()",
        "for n in ()",
    ),
    Bug("fetch but never give", _SHARING, "if message.all_under is not None:", "if False:"),
    Bug(
        "believe a beacon", _SHARING, "is_proven=not isinstance(message, Beacon)", "is_proven=True"
    ),
    Bug(
        "give labels in the order in which their entries arrive",
        "pivitnet.core.evening.labels",
        "if self._entries and entry < self._entries[-1]:",
        "if False:",
    ),
    Bug("wake in another room as if it were the same", _ROOM, "self._arrive(_WAKING_MS)", "pass"),
    Bug("carry on an evening after any gap", _ROOM, "gap_ms < RECENT_MS", "gap_ms"),
    Bug("go back to an evening for one player", _ROOM, "or players < FEWEST_PLAYERS", ""),
    Bug(
        "take a clock that was set for sleep",
        _ROOM,
        "self._slept_ms * is_deserted",
        "OVER_AFTER_MS",
    ),
]

_TOURNAMENTS = [
    Bug(
        "count the rounds after a heat was ended",
        _TOURNAMENT,
        "if result.round <= last]",
        "if result.round <= last + 1]",
    ),
    Bug(
        "rank without the share of points", _TOURNAMENT, "-shares.get(key, 0)", "shares.get(key, 0)"
    ),
    Bug(
        "place finalists without the final's points",
        _TOURNAMENT,
        "-tally.wins, -tally.points",
        "-tally.wins, 0",
    ),
    Bug("let a bid unseat a working organiser", _OFFICE, "self.term = bid.term + 1", "pass"),
    Bug("keep organising beside a successor", _OFFICE, "self.tenure = Tenure.LOST", "pass"),
    Bug("take any fork's win as final", _TOURNAMENT, " and r.present >= needed", ""),
]

GUESTS = [
    Bug(
        "leave a guest's second seat taken",
        _GUEST,
        "self._keep_one_seat(table, now_ms)",
        "pass",
        rule="G1",
        first_seed=107,
    ),
    Bug(
        "seat four and one",
        "pivitnet.core.discovery.matchmaking",
        "if lonely and senders",
        "if False and senders",
    ),
    Bug(
        "let a bot keep a seat from a person",
        "pivitnet.core.table.value",
        "self.free_seats + bots",
        "self.free_seats",
    ),
    Bug(
        "keep no spare copy", _KEEPER, "self._out.send(address, KeepCopy(table))", "pass", rule="G2"
    ),
    Bug("keep every spare for good", _KEEPER, "len(table.view) > copies_for(table):", "False:"),
    Bug(
        "close a game on its guests",
        _VIEW_CHANGE,
        "table.has_guests and table.in_game and",
        "False and",
        rule="G2",
        first_seed=123,
    ),
    Bug(
        "close a game that everyone has left alone",
        _KEEPER,
        "if unused_ms == NEVER else Membership.AWAY",
        "",
    ),
    Bug(
        "never take a stored game up again",
        _NODE,
        "if seat and seat.guest and _is_awake(message):",
        "if False:",
    ),
    Bug(
        "keep drafts on the host alone",
        _NODE,
        "self._links.send(host.table, key, drafts, now_ms)",
        "pass",
    ),
    Bug(
        "seat a guest elsewhere while their game is out of reach",
        _GUEST,
        "return bool(memory.game_id) and not is_over",
        "return False",
        rule="G3",
        first_seed=60,
    ),
    Bug(
        "go on with half of the people",
        _KEEPER,
        "for key in people) > len(people)",
        "for key in people) >= len(people)",
        rule="G4",
        first_seed=239,
    ),
    Bug(
        "count a sleeping phone for its server's side", _NODE, "not message.is_asleep if", "True if"
    ),
    Bug(
        "take a locked phone for gone",
        _SEATS,
        "if seat.guest is not Way.WEB or seat.away:",
        "if True:",
    ),
    Bug("let a phone sleep for ever", _SEATS, "now_ms - seat.asleep_ms >= ASLEEP_MS", "False"),
    Bug("believe any browser that says yes", _BROWSERS, "there == [holder]", "True"),
    Bug("believe an address that guests share", _BROWSERS, "there == [holder]", "holder in there"),
    Bug("let anyone vouch", _BROWSERS, "player in comeback.asked or not comeback.asked", "True"),
    Bug(
        "ask the first browser who it is",
        _BROWSERS,
        "in (holder.browser, holder.player)",
        "== holder.browser",
    ),
    Bug("tell no offline phone of its removal", _SERVER, ", removal=outcome.why", ""),
]

BUGS = [
    *_SAFETY,
    *_REPLICATION,
    *_HOSTING,
    *_FAIR_CLAIMS,
    *_SCORING,
    *_PACING,
    *_EVENING_SAFETY,
    *_STANDINGS,
    *_TOURNAMENTS,
    *GUESTS,
]
