"""How tables and their players stand, for anyone who looks on and for a projector."""

from ..game.round import BUILDING, PLAYING, Phase
from ..play.evening_view import Standing
from ..play.seat.view import ListedTable
from ..play.table_view import GameView, PlayerView, TableView
from ..play.watching import LatestClaim, PartyView, WatchedTable
from ..words import Text
from . import guests, lobby, rounds, tournament
from . import rounds as words
from .evening import about_the_ranking, progress_of_tournament
from .styled import short, whole


def progress_of(table: TableView) -> list[Text]:
    """The round and the target, for a header."""
    if table.game is None:
        return []
    return [words.ROUND(round=table.game.round), words.FIRST_TO(target=table.game.target)]


def roles_of(player: PlayerView) -> list[Text]:
    roles = (lobby.YOU, player.is_you), (lobby.HOST, player.is_host), (lobby.BOT, player.is_bot)
    helped = [lobby.HAS_A_HEAD_START(tiles=player.head_start)] * bool(player.head_start)
    return [*helped, *(role for role, is_held in roles if is_held)]


def head_start_mark(player: PlayerView) -> str:
    """It stands beside a name, in a round and at its score, where there is no room for words."""
    tiles = player.in_round.head_start if player.in_round else 0
    return f"+{tiles}" if tiles else ""


def readiness_of(player: PlayerView) -> tuple[str, Text]:
    """A style and a text, for between rounds."""
    if player.away:
        return ("dim", words.HAS_LEFT) if player.has_left else ("bad", words.AWAY)
    return ("good", words.READY) if player.ready else ("dim", words.ASLEEP if player.asleep else "")


def player_status(table: TableView, player: PlayerView) -> tuple[str, Text] | None:
    """A style and a text. None for someone who is building."""
    in_round = player.in_round
    if in_round and in_round.stick and table.phase in BUILDING:
        return "stick", words.DONE(stick=in_round.stick)
    if player.away or player.asleep or table.phase not in PLAYING:
        return readiness_of(player)
    if not in_round or in_round.gave_up:
        return "dim", words.GAVE_UP if in_round else words.PLAYS_NEXT
    return None


def watched_status(watched: WatchedTable) -> tuple[str, Text]:
    phase, game = watched.table.phase, watched.table.game
    style = "alarm" if phase is Phase.LAST_MINUTE else "dim"
    if watched.has_lost_its_host:
        return style, words.FINDING_ITS_HOST
    if game and game.winner:
        return "good", words.WINNER(name=whole(game.winner))
    if game and phase is Phase.RACE:
        return style, words.STICKS(sticks=" ".join(map(str, game.sticks_left)))
    return style, words.PHASES[phase]


def why_the_race_ended(game: GameView) -> Text:
    if losers := list(map(short, game.lost_sticks)):
        return words.HAD_A_WRONG_GRID(names=losers, count=len(losers))
    return words.IS_DONE(name=short(game.duel_won_by)) if game.duel_won_by else words.OUT_OF_TIME


def table_line(listed: ListedTable) -> Text:
    return lobby.other_table(listed, short(listed.name), list(map(short, listed.players)))


def title_of(view: PartyView) -> Text:
    if event := view.tournament:
        progress = progress_of_tournament(event)
        return progress if event.is_over else tournament.TOURNAMENT_AT(progress=progress)
    if view.champion:
        return tournament.EVENING_WITH_A_CHAMPION(name=whole(view.champion))
    return tournament.THE_EVENING


def ranked(view: PartyView) -> tuple[Text, tuple[Standing, ...], Text]:
    """A title, standings and a note: the tournament's while it is on, else the evening's."""
    if (event := view.tournament) and event.heat:
        return tournament.TOURNAMENT, event.ranking, about_the_ranking(event)
    return tournament.STANDINGS, view.standings, ""


def way_in_by_terminal(view: PartyView) -> Text:
    return rounds.TO_PLAY_OR_JOIN(address=view.address) if view.address else rounds.TO_PLAY


def way_in_by_ssh(view: PartyView) -> Text | None:
    return guests.INVITATION(ip=view.ssh[0], port=view.ssh[1]) if view.ssh else None


def claim_line(claim: LatestClaim) -> Text:
    return tournament.CLAIMS_AT(name=whole(claim.name), stick=claim.stick, table=short(claim.table))
