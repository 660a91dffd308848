"""What is said of the party's standings and its tournament."""

from collections.abc import Sequence

from ..play.evening_view import SeatedTogether, Standing, TournamentStage, TournamentView
from ..play.setting_up import Length
from ..words import Text
from . import rounds
from . import tournament as words
from .durations import minutes
from .styled import StyledText, short, whole


def name_in(standing: Standing) -> Text:
    return words.A_BOT(name=short(standing.name)) if standing.is_bot else standing.name


def best_time_in(standing: Standing) -> str:
    return "–" if standing.best_ms is None else minutes(standing.best_ms)


def leaders_line(standings: Sequence[Standing]) -> Text:
    names = [f"{place}. {short(line.name)}" for place, line in enumerate(standings, start=1)]
    return words.AHEAD(leaders="  ".join(names))


def progress_of_tournament(view: TournamentView) -> Text:
    if view.has_lost_its_organiser:
        return words.WITH_NO_ORGANISER(progress=_stage(view))
    if not view.awaited:
        return _stage(view)
    return words.AWAITING(progress=_stage(view), names=list(map(short, view.awaited)))


def _stage(view: TournamentView) -> Text:
    match view.stage:
        case TournamentStage.TAKING_ENTRIES:
            return words.TAKING_ENTRIES
        case TournamentStage.HEAT:
            return words.HEAT_OF(heat=view.heat, heats=view.heats)
        case TournamentStage.FINAL:
            return words.THE_FINAL
    return _ending(view)


def about_the_ranking(view: TournamentView) -> Text:
    if view.has_a_final:
        return words.FINAL_DECIDES
    return "" if view.is_over or not view.heat else words.TOP_FOUR_GO_THROUGH


def plan_of(heats: int, length: Length) -> Text:
    plan = words.HEATS_AND_A_FINAL(count=heats)
    return words.TAKES_ABOUT(plan=plan, minutes=length.about_minutes)


def entrants_line(view: TournamentView) -> Text:
    if not view.entrants:
        return words.NOBODY_YET
    return words.ENTERED(count=len(view.entrants), names=list(map(short, view.entrants)))


def awaited_line(seated: SeatedTogether) -> Text:
    return rounds.WAITING_FOR(names=list(map(short, seated.awaited))) if seated.awaited else ""


def tournament_status(view: TournamentView) -> StyledText | None:
    """A player's line on the tournament, or None until they enter, which each front end offers."""
    if view.is_over:
        return StyledText(_ending(view), "stick" if view.champion else "bar")
    yours = next((table for table in view.tables if table.is_yours), None)
    is_final = view.stage is TournamentStage.FINAL
    text: Text
    is_playing = view.are_you_in and yours is not None and not yours.has_finished
    if view.has_lost_its_organiser and not is_playing:
        text = words.ORGANISER_HAS_GONE
    elif view.awaited and not view.has_lost_its_organiser:
        text = words.WAITING_FOR_PLAYERS(names=list(map(short, view.awaited)))
    elif yours and is_playing:
        text = words.YOU_PLAY_HEAT(heat=view.heat, heats=view.heats, table=yours.table)
        text = words.YOU_PLAY_THE_FINAL(table=yours.table) if is_final else text
    elif is_final:
        text = words.FINAL_IS_ON(names=list(map(short, view.tables[0].players)))
    elif not view.are_you_in:
        return None
    elif not view.tables:
        text = words.YOU_ARE_IN(count=len(view.entrants))
    elif not yours:
        text = words.YOU_PLAY_NEXT_HEAT if view.heat < view.heats else words.TOO_LATE_FOR_A_HEAT
    elif playing := sum(not table.has_finished for table in view.tables):
        text = words.WAITING_FOR_TABLES(count=playing)
    else:
        text = words.BETWEEN_HEATS
    return StyledText(text, "bar")


def _ending(view: TournamentView) -> Text:
    return words.IS_CHAMPION(name=whole(view.champion)) if view.champion else words.WAS_STOPPED
