"""The line that tells a player how things stand or what to do next, and the notes beside it."""

from typing import NamedTuple

from ..game.round import PLAYING
from ..game.rules import FEWEST_PLAYERS
from ..play.builder import BuilderView, Mode
from ..play.coach import Hint
from ..play.practice import Exercise
from ..play.seat.view import SearchView, SeatView, Trouble
from ..words import Language, Text
from . import building, guests, lobby, rounds, tournament
from .styled import StyledText, short

_MOST_TILES_NAMED = 5


class Summons(NamedTuple):
    """The line that calls a player to the table, whatever they are doing."""

    text: Text
    offers_ready: bool = False
    is_urgent: bool = False


def lobby_status(view: SeatView) -> StyledText:
    if status := _pace_status(view):
        return status
    if not view.you.ready:
        return StyledText(lobby.PRESS_ENTER, "title")
    if (missing := (view.table.rules.players or FEWEST_PLAYERS) - len(view.table.present)) > 0:
        return StyledText(lobby.WAITING_FOR_PLAYERS(count=missing), "dim")
    return _waiting_status(view)


def race_status(view: SeatView) -> StyledText | None:
    game, race = view.table.game, view.race
    if not (game and race and race.builder):
        return None
    if race.stick and game.checks_at_once:
        return StyledText(rounds.YOU_HOLD(stick=race.stick), "good")
    if race.stick:
        return StyledText(rounds.YOU_HOLD_UNCHECKED(stick=race.stick), "good")
    if race.gave_up:
        return StyledText(rounds.YOU_GAVE_UP, "dim")
    if race.claim_sent:
        return StyledText(rounds.CLAIM_SENT, "title")
    return building_status(race.builder)


def building_status(view: BuilderView) -> StyledText | None:
    """What to do next, or else a fault: the one at the cursor, if there is one."""
    if view.mode is Mode.TRADE:
        text = building.CONFIRM_TRADE(tile=view.chosen) if view.chosen else building.CHOOSE_A_TRADE
        return StyledText(text, "title")
    if view.mode is Mode.FIND:
        return StyledText(building.FIND_WHICH, "title")
    if view.mode is Mode.CHOOSE:
        fitting = " ".join(view.fitting)
        return StyledText(building.THESE_FIT(tiles=fitting) if fitting else building.CHOOSE_A_TILE)
    if view.given:
        return StyledText(building.TRADE_SENT(tile=view.given), "title")
    if view.hint is not None:
        return StyledText(hint_text(view.hint), "good")
    if view.faults:
        at_cursor = [fault for fault in view.faults if view.cursor in fault.cells]
        return StyledText((at_cursor or view.faults)[0].reason, "bad")
    if view.no_grid:
        return StyledText(_about_trading(view, view.no_grid), "bad")
    if view.awaits_claim:
        return StyledText(building.ALL_PLACED, "good")
    return None if view.grid else StyledText(building.HOW_TO_BEGIN, "dim")


def hint_text(hint: Hint) -> Text:
    if len(hint.lift) > _MOST_TILES_NAMED:
        return building.HINT_LIFT_MANY(number=len(hint.lift))
    if hint.lift:
        return building.HINT_LIFT(tiles=" ".join(hint.lift.values()))
    return building.HINT_LAY(tiles=" ".join(hint.lay.values())) if hint.lay else building.THINKING


def _about_trading(view: BuilderView, why: Text) -> Text:
    if not view.tokens:
        return building.NO_GRID_NO_TRADE(why=why)
    if view.trade is None:
        return building.TRADE_NEEDED(why=why)
    tile, chance = view.trade
    if tile and chance:
        return building.TRADE_THIS(tile=tile, percent=max(5, 5 * round(20 * chance)), why=why)
    if tile and view.tokens > 1:
        return building.TWO_TRADES_NEEDED(tile=tile, why=why)
    return building.NO_TRADE_HELPS(why=why)


def score_status(view: SeatView) -> StyledText:
    table = view.table
    if table.is_reserved and not table.in_game:
        text = tournament.MOVED_WHEN_READY if view.you.ready else tournament.READY_TO_GO_ON
        return StyledText(text, "dim" if view.you.ready else "title")
    if len(table.present) < FEWEST_PLAYERS:
        return StyledText(rounds.WAITING_FOR_A_SECOND, "dim")
    if status := _pace_status(view):
        return status
    if not view.you.ready and Exercise.OWN_GRID in view.exercises:
        return StyledText(rounds.FINISH_OR_GET_READY, "title")
    if not view.you.ready:
        text = rounds.ENTER_FOR_NEXT_ROUND if table.in_game else rounds.ENTER_FOR_REMATCH
        return StyledText(text, "title")
    return _waiting_status(view)


def notes_for(view: SeatView) -> list[Text]:
    """What a player must not miss. It stays on show while it holds, whatever else is said."""
    notes: list[Text] = [view.from_the_organiser] if view.from_the_organiser else []
    notes += [guests.SAYS_THEY_ARE(name=short(name)) for name in view.comebacks]
    if view.is_claimed:
        notes.append(guests.SAYS_THEY_ARE_YOU)
    if names := _awaited_sleepers(view):
        notes.append(guests.ARE_ASLEEP(names=names, count=len(names)))
    if view.lost_stick:
        notes.append(rounds.YOU_LOST_YOUR_STICK(fault=view.lost_stick))
    if winner := view.table.winner_of_a_tie:
        notes.append(tournament.WON_THE_TIE(name=short(winner)))
    if view.claimed_too_late:
        notes.append(rounds.YOU_CLAIMED_TOO_LATE)
    if change := view.unready_after:
        changes = lobby.changed_rules(change)
        notes.append(lobby.NO_LONGER_READY(name=short(change.name), changes=changes))
    if (tiles := view.suggested_head_start) is not None and not view.you.ready:
        notes.append(lobby.head_start_offer(view.you.head_start, tiles))
    if view.table.is_watched_live and (view.race or view.table.phase not in PLAYING):
        notes.append(rounds.WATCHED_LIVE)
    return notes


def summons_for(view: SeatView, *, is_practising: bool) -> Summons | None:
    """Everyone is shown a start's countdown. The rest is for those who cannot see the table."""
    table, is_ready = view.table, view.you.ready
    if table.start_left_ms is not None:
        seconds = (table.start_left_ms + 999) // 1000
        if is_ready:
            return Summons(rounds.STARTS_IN(seconds=seconds), is_urgent=True)
        return Summons(rounds.STARTS_WITHOUT_YOU(seconds=seconds), True, is_urgent=True)
    if not is_practising:
        return None
    if table.phase in PLAYING:
        return Summons(rounds.BACK_FOR_THE_SCORE if view.race else rounds.BEGAN_WITHOUT_YOU)
    if not is_ready and any(player.ready and not player.is_bot for player in table.present):
        return Summons(rounds.OTHERS_ARE_WAITING, offers_ready=True)
    return None


def trouble_status(view: SeatView, language: Language) -> StyledText | None:
    is_frozen = bool(view.race and view.race.builder and view.race.builder.frozen)
    match view.trouble:
        case Trouble.SEAT_OFFERED:
            text = rounds.SEAT_OFFERED(table=short(view.offered_table or ""))
        case Trouble.PEERS_MISSING:
            names = missing_names(view, language)
            brief = (
                rounds.WAITING_FOR(names=names) if is_frozen else rounds.PEERS_MISSING(names=names)
            )
            text = rounds.PEERS_LONG_MISSING(names=names) if view.can("go_on") else brief
        case Trouble.HOST_LOST:
            text = rounds.HOST_LOST_WHILE_FROZEN if is_frozen else rounds.HOST_LOST
        case Trouble.SHOWN_AS_AWAY:
            text = rounds.SHOWN_AS_AWAY
        case None:
            return None
    return StyledText(text, "title")


def search_status(search: SearchView, language: Language) -> StyledText:
    if names := missing_names(search, language):
        return StyledText(guests.GAME_WAITS_FOR(names=names), "title")
    return StyledText(guests.GAME_OUT_OF_REACH, "title")


def missing_names(view: SeatView | SearchView, language: Language) -> list[str]:
    return [short(language.say(name)) for name in view.missing]


def _awaited_sleepers(view: SeatView) -> list[str]:
    """The locked phones that hold up a player who has nothing left to do."""
    sleepers = [player for player in view.table.players if player.asleep and not player.is_you]
    if view.table.phase not in PLAYING:
        return [short(player.name) for player in sleepers if view.you.ready and not player.ready]
    is_done = not view.race or view.race.stick or view.race.gave_up
    building = [p for p in sleepers if p.in_round and not (p.in_round.stick or p.in_round.gave_up)]
    return [short(player.name) for player in building if is_done]


def _pace_status(view: SeatView) -> StyledText | None:
    if view.table.paused:
        return StyledText(rounds.IS_PAUSED, "lead")
    if (left_ms := view.table.start_left_ms) is None:
        return None
    seconds = (left_ms + 999) // 1000
    if view.you.ready:
        return StyledText(rounds.STARTS_IN(seconds=seconds), "lead")
    return StyledText(rounds.STARTS_WITHOUT_YOU_IN(seconds=seconds), "lead")


def _waiting_status(view: SeatView) -> StyledText:
    """The status line of a player who is ready."""
    if not (slow := [short(player.name) for player in view.table.present if not player.ready]):
        return StyledText(rounds.WAITING_FOR_MORE, "dim")
    if view.can("start"):
        return StyledText(rounds.WAITING_FOR_OR_START(names=slow), "dim")
    return StyledText(rounds.WAITING_FOR(names=slow), "dim")
