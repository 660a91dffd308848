"""The authoritative engine: what a request does to a table, and what follows by itself."""

import math
from collections.abc import Iterable
from itertools import count

from ...game import game as games
from ...game import round as rounds
from ...game.dealing import deal_seed
from ...game.round import PLAYING, Phase, Round
from ...game.rules import Error, Refused
from ...words import Why
from ..protocol.messages import Request
from ..table.actions import (
    Action,
    AddBot,
    Claim,
    GiveUp,
    HeadStart,
    Join,
    Keep,
    Leave,
    LobbyAction,
    Pause,
    Ready,
    Release,
    RemoveBot,
    Rename,
    Resume,
    Return,
    RoundAction,
    Say,
    SeatAction,
    SetRules,
    Start,
    Trade,
)
from ..table.links import Key
from ..table.moderation import in_force, removal_of
from ..table.player_text import why_unsayable
from ..table.seats import is_absent, last_counter, renamed, seated, vacated, with_head_start
from ..table.value import DONE, ChatLine, Outcome, Reservation, Seat, Table, Tally, is_readable
from . import pace

GONE_AFTER_MS = 600_000
"""A game that has waited this long for a second player stops waiting."""
HOSTED_BOT = "bot-"
"""How the key of a lobby's bot begins."""

_LINES_OF_CHAT = 6
_TALLIES_KEPT = 16


def apply(table: Table, key: Key, request: Request, now_ms: int) -> tuple[Table, Outcome]:
    """Carry out a request or refuse it. Either way its counter is spent."""
    seat, action = table.seat(key), request.action
    if request.counter <= last_counter(table, key):
        if seat is None:
            return table, _seatless(table, key, request)
        return table, DONE if isinstance(action, Join) else seat.outcome
    try:
        if isinstance(action, Join):
            return _readable(_join(table, key, request.counter, action, now_ms)), DONE
        if seat is None:
            return table, _seatless(table, key, request)
        if key in table.pace.sat_out:
            table = pace.with_sign_of_life(table, key)
        if isinstance(action, SeatAction):
            table = _with_changed_seat(table, seat, action)
            seat = table.seat(key) or seat
        before = table
        table, ready, outcome = _act(table, seat, request, now_ms)
        if isinstance(action, LobbyAction | Pause) and table is not before:
            table, seat = table._replace(pinned=True), seat._replace(has_chosen=True)
    except Refused as refusal:
        outcome = Outcome.refusal(refusal.error, refusal.reason)
        if seat is None:
            return table, outcome
        ready = seat.ready
        if refusal.error is Error.WRONG_GRID and table.game:
            table = _with_round(table, rounds.note_miss(table.game.round, seat.name, now_ms))
    table = table.with_seat(seat._replace(counter=request.counter, outcome=outcome, ready=ready))
    return vacated(table, key, now_ms) if isinstance(action, Leave) else table, outcome


def would_change(table: Table, seat: Seat, action: Action) -> bool:
    """Whether a request would be carried out now, and make a difference. It is found by trying."""
    request = Request(table.id, seat.counter + 1, table.deals, action)
    after, outcome = apply(table, seat.key, request, table.clock_ms)
    if outcome.error or (spent := after.seat(seat.key)) is None:
        return outcome.error is None
    after = after.with_seat(spent._replace(counter=seat.counter, outcome=seat.outcome))
    return after != pace.with_sign_of_life(table, seat.key)


def advance(table: Table, now_ms: int) -> Table:
    """Let time pass. This is `settle` for a table to which nothing else has happened."""
    return (
        settle(table, now_ms) if table.game and rounds.is_due(table.game.round, now_ms) else table
    )


def settle(table: Table, now_ms: int) -> Table:
    """Apply what the passing of time, or the last request, has brought about."""
    game = table.game
    long_away = [
        seat for seat in table.seats if seat.away_ms is not None and is_absent(seat, now_ms)
    ]
    if long_away and (not table.in_game or _has_waited_too_long(table, now_ms)):
        for seat in long_away:
            table = vacated(table, seat.key, now_ms)
        game = table.game
    if game is None:
        return table
    was_playing = game.round.phase in PLAYING
    if was_playing:
        absent = long_away + pace.still_idle(table, now_ms) if table.pace.sat_out else long_away
        game = game.with_round(rounds.mark_absent(game.round, [seat.name for seat in absent]))
    game = games.settle(game, table.rules, now_ms)
    if game is table.game:
        return table
    if not (was_playing and game.is_scored):
        return table._replace(game=game)
    if table.reserved and game.round.phase is Phase.SCORED:
        game = _ended_at_its_last_round(table, table.reserved, game)
    return _tallied(table._replace(game=game), game)


def deal_if_due(table: Table, now_ms: int) -> Table:
    """Begin a game or a round, if `pace` says that it is time."""
    game, dealt_in = table.game, pace.due_to_be_dealt(table, now_ms)
    if not dealt_in:
        return pace.without_start(table) if pace.is_start_due(table, now_ms) else table
    if table.pace.start_ms is not None:
        table = pace.after_start(table, dealt_in)
    names = {seat.name: table.head_start_of(seat) for seat in dealt_in}
    seed = deal_seed(table.seed, table.deals + 1)
    if game and table.in_game:
        game = games.next_round(game, names, table.rules, seed, now_ms)
    else:
        game = games.begin([seat.name for seat in table.seats], names, table.rules, seed, now_ms)
        table = table._replace(game_began_at=table.id)
    return settle(_unready(table)._replace(game=game, deals=table.deals + 1), now_ms)


def with_chat_line(table: Table, name: str, text: str, *, from_operator: bool = False) -> Table:
    line = ChatLine(table.chat[-1].number + 1 if table.chat else 1, name, text, from_operator)
    return table._replace(chat=(*table.chat, line)[-_LINES_OF_CHAT:])


def _with_changed_seat(table: Table, seat: Seat, action: SeatAction) -> Table:
    if isinstance(action, Rename):
        return renamed(table, seat, action.name)
    return with_head_start(table, seat, action.tiles)


def _seatless(table: Table, key: Key, request: Request) -> Outcome:
    if isinstance(request.action, Leave):
        return DONE
    return removal_of(table, key) or Outcome.refusal(Error.NO_SEAT, Why.NO_SEAT())


def _join(table: Table, key: Key, counter: int, join: Join, now_ms: int) -> Table:
    table = table._replace(pinned=table.pinned or join.chosen)
    own_name = join.name if join.is_person else None
    kept = table.seat(key)
    seat = kept or Seat(key, join.name, bot=join.bot, is_timed=join.is_timed)
    seat = seat._replace(
        counter=counter,
        outcome=DONE,
        away_ms=None,
        asleep_ms=None,
        own_name=seat.own_name or own_name,
        guest=join.guest,
        has_chosen=seat.has_chosen or join.chosen,
        head_start=join.head_start or seat.head_start,
    )
    return table.with_seat(seat) if kept else seated(table, seat, now_ms)


def _act(table: Table, seat: Seat, request: Request, now_ms: int) -> tuple[Table, bool, Outcome]:
    """The table, whether the seat is ready, and the outcome."""
    action = request.action
    if isinstance(action, Ready):
        timely = request.deal == table.deals and table.phase not in PLAYING
        return table, action.ready if timely else seat.ready, DONE
    if isinstance(action, RoundAction):
        round = _play(table, seat.name, request.deal, action, now_ms)
        outcome = Outcome(stick=round.sticks[seat.name]) if isinstance(action, Claim) else DONE
        return _with_round(table, round), seat.ready, outcome
    match action:
        case Say(text):
            table = _say(table, seat, text)
        case SetRules() | AddBot() | RemoveBot():
            table = _arrange(table, seat, action, now_ms)
        case Release(ticket):
            table = _release(table, ticket)
        case Start() | Pause() | Resume():
            table = pace.apply(table, seat, action, now_ms)
        case Rename() | HeadStart() | Leave():
            pass  # They change the seat itself, so `apply` sees to them.
        case _:
            raise Refused(Error.BAD_REQUEST, Why.CANNOT_BE_DONE())
    return _readable(table), (table.seat(seat.key) or seat).ready, DONE


def _readable(table: Table) -> Table:
    """Refuse a request that would leave a value which nobody could decode, and so end the table."""
    if not is_readable(table):
        raise Refused(Error.BAD_REQUEST, Why.CANNOT_BE_DONE())
    return table


def _release(table: Table, ticket: str) -> Table:
    """Every player of a heat may ask, so a table that is released already stays as it is."""
    if table.reserved is None:
        return table
    if table.reserved.ticket != ticket:
        raise Refused(Error.NOT_NOW, Why.TABLE_RESERVED(table=table.name))
    # Whoever was ready was ready for the next heat, and not for a rematch.
    return _unready(table)._replace(reserved=None)


def _play(table: Table, name: str, deal: int, action: RoundAction, now_ms: int) -> Round:
    if 0 < deal < table.deals and isinstance(action, Claim):
        raise Refused(Error.TOO_LATE, Why.EARLIER_ROUND_SCORED())
    if table.game is None or deal != table.deals:
        raise Refused(Error.NOT_NOW, Why.ROUND_NOT_ON() if deal else Why.GAME_NOT_BEGUN())
    round = table.game.round
    match action:
        case Claim(grid):
            return rounds.claim(round, table.rules, name, grid, now_ms)
        case Trade(tile):
            return rounds.trade(round, table.rules, name, tile, deal_seed(table.seed, deal), now_ms)
        case Return():
            return rounds.return_stick(round, name, now_ms)
        case Keep():
            return rounds.keep_stick(round, name, now_ms)
        case GiveUp():
            return rounds.give_up(round, name, now_ms)


def _say(table: Table, seat: Seat, text: str) -> Table:
    if seat.key in in_force(table).muted:
        raise Refused(Error.NOT_NOW, Why.MUTED())
    if why := why_unsayable(text):
        raise Refused(Error.BAD_REQUEST, why)
    return with_chat_line(table, seat.name, text)


def _arrange(table: Table, by: Seat, action: LobbyAction, now_ms: int) -> Table:
    if isinstance(action, SetRules) and in_force(table).locks_rules:
        raise Refused(Error.NOT_NOW, Why.RULES_LOCKED())
    if table.in_game:
        raise Refused(Error.NOT_NOW, Why.ONLY_BETWEEN_GAMES())
    if table.reserved:
        raise Refused(Error.NOT_NOW, Why.HEAT_IS_FIXED())
    match action:
        case SetRules(rules):
            if rules == table.rules:
                return table
            if len(table.seats) > rules.seats:
                raise Refused(Error.NOT_NOW, Why.TOO_MANY_SEATED(seats=rules.seats))
            # Whoever was ready had agreed to other rules.
            return pace.without_start(_unready(table))._replace(rules=rules, rules_by=by.name)
        case AddBot(skill):
            bot = Seat(_key_for_a_bot(table), f"{skill}-bot", bot=skill, hosted=True)
            return seated(table, bot, now_ms)
        case RemoveBot(name):
            for seat in table.seats:
                if seat.name == name and seat.hosted:
                    return vacated(table, seat.key, now_ms)
            raise Refused(Error.NOT_NOW, Why.NOT_A_LOBBY_BOT())


def _key_for_a_bot(table: Table) -> Key:
    """All the requests of a batch see one version, so that alone does not tell two bots apart."""
    used = {*(seat.key for seat in table.seats), *dict(table.departed)}
    keys = (Key(f"{HOSTED_BOT}{table.version.number}-{number}") for number in count())
    return next(key for key in keys if key not in used)


def _with_round(table: Table, round: Round) -> Table:
    return table._replace(game=table.game and table.game.with_round(round))


def _unready(table: Table) -> Table:
    return table._replace(seats=tuple([seat._replace(ready=False) for seat in table.seats]))


def _has_waited_too_long(table: Table, now_ms: int) -> bool:
    """One player has been alone at the score for so long that nobody else is coming back."""
    return (
        table.game is not None
        and table.phase is Phase.SCORED
        and len(table.present) == 1
        and not table.pace.paused
        and rounds.is_due(table.game.round, now_ms - GONE_AFTER_MS)
    )


def _ended_at_its_last_round(table: Table, heat: Reservation, game: games.Game) -> games.Game:
    """The highest total wins; of equals, the fastest grid of the game; then the better placed."""
    if game.round.number < heat.round_count:
        return game
    tallies = _tallied(table, game).tallies

    def place(seat: Seat) -> tuple[int, float, int]:
        best_ms = tallies[seat.key][1].best_ms if seat.key in tallies else None
        fastest = math.inf if best_ms is None else best_ms
        return -game.totals[seat.name], fastest, heat.keys.index(seat.key)

    return games.end(game, min(table.seats, key=place).name)


def _tallied(table: Table, game: games.Game) -> Table:
    tallies, earned = dict(table.tallies), round_tallies(game, table.seats)
    for seat in table.seats:
        if tally := earned.get(seat.name):
            before = tallies.pop(seat.key, None)
            tallies[seat.key] = seat.name, before[1].plus(tally) if before else tally
    return table._replace(tallies=dict(list(tallies.items())[-_TALLIES_KEPT:]))


def round_tallies(game: games.Game, seats: Iterable[Seat]) -> dict[str, Tally]:
    """What a scored round adds to each record. A head start sets no best time."""
    round, tallies = game.round, dict[str, Tally]()
    untimed = [player.name for player in round.players if player.head_start]
    untimed += [seat.name for seat in seats if not seat.is_timed]
    for name, points in round.scores.items():
        best_ms = None if name in untimed else round.finish_ms(name)
        tallies[name] = Tally(points, 1, int(name == game.winner), best_ms)
    if game.winner is not None:
        tallies.setdefault(game.winner, Tally(wins=1))
    return tallies
