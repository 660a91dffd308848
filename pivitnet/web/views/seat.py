"""All that a seated phone is shown. It is made from a `SeatView`, which holds no secret."""

import json

from ...clock import now_ms
from ...core.evening.browsers import Namesake
from ...game.tiles import in_order
from ...play.builder import BuilderView
from ...play.coach import Hint
from ...play.feedback import Chat, Cue, Message, Traded
from ...play.lesson import LessonView
from ...play.practice import DailyView, PracticeIntent, PracticeView
from ...play.seat.view import SeatView, Stage
from ...text import building, guests, lobby, page, practice, rounds, tournament
from ...text.cards import GridCard, cards_of, solution_cards
from ...text.choices import (
    Choice,
    Group,
    choices_for,
    faulty_claim,
    menu_of,
    practice_choices,
    search_choices,
)
from ...text.durations import minutes
from ...text.feedback import alert_text, message_for
from ...text.status import (
    lobby_status,
    notes_for,
    race_status,
    score_status,
    search_status,
    summons_for,
    trouble_status,
)
from ...text.styled import StyledText, short
from ...words import Text
from ..seat import FaultyClaim, PageSeat, Told
from .evening import evening_json
from .table import card_json, cells_json, grid_json, table_json
from .voice import Json, Voice

_MOST_ITEMS = 12


def seat_view(seat: PageSeat, voice: Voice) -> Json:
    own, player = seat.own.view(now_ms()), seat.connection.player
    has_bots, exercise = seat.model is not seat.own, seat.model.practice.view()
    view = seat.model.view(now_ms()) if has_bots else own
    summons = summons_for(own, is_practising=True) if has_bots or exercise else None
    notes = [summons.text] if summons else [] if exercise else notes_for(view)
    common = {
        "name": player.plan.name,
        "tableName": own.table.name,
        "game": player.table.game_id if player.table and player.table.in_game else "",
        "entry": seat.entry,
        "headStart": player.plan.head_start,
        "daily": seat.daily,
        "evening": evening_json(view.evening, _invitation(view, voice), voice),
        "moment": seat.moment,
        "acknowledged": seat.acknowledged,
        "table": table_json(view.table._replace(chat=own.table.chat), voice),
        "trouble": voice.line(trouble_status(own, voice.language)),
        "notes": list(map(voice.say, notes)),
        "summons": _choice_json(Choice(lobby.READY, "ready_at_the_table"), voice)
        if summons and summons.offers_ready
        else None,
        # On the page, praise for a step of the lesson would hide the next step's task.
        "told": [_told_json(t, voice) for t in seat.told() if t.feedback is not Cue.STEP_DONE],
    }
    if exercise:
        return common | _practice_json(seat, exercise, voice)
    race, groups = view.race, choices_for(view, seat.model.other_tables(), voice.language)
    if has_bots:
        groups[Group.LAST] = [Choice(practice.BACK_TO_THE_TABLE, "end_bots")]
    for group in Group.MAIN, Group.TOP:
        groups[group] = list(map(_with_bots_to_play, groups[group]))
    if view.evening.standings:
        groups[Group.PARTY].append(Choice(page.GET_THE_RESULTS, "results"))
    buttons, builder = groups.pop(Group.MAIN), race.builder if race and not race.is_out else None
    cards = [*cards_of(view.table), *solution_cards(view.advice)]
    return common | {
        "stage": _stage_of(view),
        "status": voice.line(_status(view), has_tiles=builder is not None),
        "headline": voice.say(_headline(view)),
        "building": builder and _building_json(seat, builder),
        "practice": {"title": voice.say(practice.AGAINST_BOTS[0]), "detail": ""}
        if has_bots
        else None,
        "rules": [list(map(voice.say, rule)) for rule in lobby.rules_of(view.table.rules)]
        if view.stage is Stage.LOBBY
        else [],
        "cards": [card_json(card, voice) for card in cards],
        "buttons": [_choice_json(choice, voice) for choice in buttons],
        "menu": [_choice_json(choice, voice) for choice in menu_of(groups, "")],
    }


def finding_view(seat: PageSeat | None, voice: Voice) -> Json:
    search = seat and seat.model.search(now_ms())
    if not search:
        return {"stage": "finding", "status": None, "buttons": []}
    return {
        "stage": "finding",
        "status": voice.line(search_status(search, voice.language)),
        "buttons": [_choice_json(each, voice) for each in search_choices(search, voice.language)],
    }


def namesake_view(namesake: Namesake, voice: Voice) -> Json:
    """The question to a new browser that has given the name of one of the evening's guests."""
    name = short(namesake.label)
    if not namesake.is_claimed:
        about = guests.HAS_PLAYED_TONIGHT(name=name)
    elif namesake.has_company:
        about = guests.AWAITS_A_VOUCH_FROM(name=name)
    else:
        about = guests.AWAITS_A_VOUCH(name=name)
    return {
        "stage": "namesake",
        "key": namesake.key,
        "question": voice.say(guests.IS_THAT_YOU),
        "about": voice.say(about),
        "yes": "" if namesake.is_claimed else voice.say(guests.THAT_IS_ME),
        "no": voice.say(guests.SOMEONE_ELSE),
    }


def _with_bots_to_play(choice: Choice) -> Choice:
    """A phone has no `pivit practice`, so its exercises include a game against a bot."""
    if choice.do != "exercises":
        return choice
    skills = [Choice(label, "play_bots", skill) for skill, label in lobby.SKILLS.items()]
    bots = Choice(practice.AGAINST_BOTS[0], "opponents", items=skills)
    return choice._replace(items=[*choice.items, bots])


def _practice_json(seat: PageSeat, view: PracticeView, voice: Voice) -> Json:
    (title, detail), status = practice.heading_of(view), practice.status_of(view)
    choices, way_out = practice_choices(view), practice.BACK_TO_THE_TABLE
    cards: list[GridCard] = []
    more: Json = {}
    if isinstance(view, LessonView):
        stage, way_out = "lesson", practice.END_THE_LESSON
        builder: BuilderView | None = view.builder
        status = status or StyledText(practice.TOPICS[view.topic].task, "title")
    elif view.solo.ending and view.solo.builder:
        stage, builder, grid = "practised", None, view.solo.builder.grid
        cards = [
            *solution_cards(view.solo.advice),
            *[GridCard(building.YOUR_GRID, grid)] * bool(grid),
        ]
        more = _daily_json(view.daily, voice) if view.daily else {}
    else:
        stage, builder = "practice" if view.solo.builder else "practised", view.solo.builder
    if all(choice.label != way_out for choice in choices):
        choices.append(Choice(way_out, "practise", PracticeIntent.STOP))
    menu = [_choice_json(choice, voice) for choice in choices]
    words = {"title": title, "detail": detail, "about": practice.about(view)}
    return {
        "stage": stage,
        "status": voice.line(status, has_tiles=builder is not None),
        "headline": "",
        "building": builder and _building_json(seat, builder),
        "practice": {name: voice.say(text) for name, text in words.items()} | more,
        "rules": [],
        "cards": [card_json(card, voice) for card in cards],
        "buttons": [] if builder else menu,
        "menu": menu,
    }


def _daily_json(daily: DailyView, voice: Voice) -> Json:
    rows = [
        {"place": place, "name": name, "figures": [minutes(time_ms)], "isYou": is_you}
        for place, (name, time_ms, is_you) in enumerate(daily.ranking, start=1)
    ]
    return {
        "share": "\n".join(map(voice.say, practice.lines_to_share(daily.first))),
        "ranking": {
            "title": voice.say(practice.AT_THIS_PARTY),
            "note": "",
            "heads": [],
            "rows": rows,
        },
    }


def _invitation(view: SeatView, voice: Voice) -> Json | None:
    return _choice_json(Choice(tournament.ENTER, "enter"), voice) if view.can("enter") else None


def _choice_json(choice: Choice, voice: Voice) -> Json:
    """The page sends `do` and `text` back as they are. An argument that is no text goes as JSON."""
    label, do, argument, ask, items, value, about = choice
    text = (
        "" if argument is None else argument if isinstance(argument, str) else json.dumps(argument)
    )
    rarer = {
        "isUsual": (do, argument) in (("ready", True), ("practise", PracticeIntent.NEXT)),
        "ask": ask and dict(zip(("question", "about", "no"), map(voice.say, ask), strict=True)),
        "items": [_choice_json(item, voice) for item in items[:_MOST_ITEMS]],
        "value": voice.say(value),
        "about": voice.say(about),
    }
    return {"label": voice.say(label), "do": do, "text": text} | {
        k: v for k, v in rarer.items() if v
    }


def _building_json(seat: PageSeat, builder: BuilderView) -> Json:
    return {
        "round": seat.round_id,
        "hand": in_order(builder.hand),
        "grid": grid_json(builder.grid),
        "tokens": builder.tokens,
        "isFrozen": builder.frozen,
        "awaitsClaim": builder.awaits_claim,
        "faulty": cells_json({cell for fault in builder.faults for cell in fault.cells}),
        "misfits": sorted(builder.misfits),
        "lift": cells_json((builder.hint or Hint()).lift),
        "lay": grid_json((builder.hint or Hint()).lay),
        "hasHints": builder.has_hints,
        "places": cells_json(seat.places()),
    }


def _stage_of(view: SeatView) -> str:
    if view.race and view.race.is_out:
        return "watching"
    return "countdown" if view.race and not view.race.builder else view.stage.name.lower()


def _status(view: SeatView) -> StyledText | None:
    if view.stage is Stage.WATCHING:
        return StyledText(rounds.YOU_PLAY_NEXT, "good")
    if view.stage is Stage.RACE:
        return race_status(view)
    return lobby_status(view) if view.stage is Stage.LOBBY else score_status(view)


def _headline(view: SeatView) -> Text:
    """The words for the end of a game."""
    if view.table.in_game or (game := view.table.game) is None:
        return ""
    if game.winner is None:
        return rounds.NO_WINNER
    return rounds.YOU_WIN if game.winner == view.you.name else rounds.WINNER(name=game.winner)


def _told_json(told: Told, voice: Voice) -> Json:
    feedback = told.feedback
    if isinstance(feedback, FaultyClaim):
        return {"number": told.number, "choice": _choice_json(faulty_claim(feedback.fault), voice)}
    if isinstance(feedback, Chat):
        line = voice.line(message_for(feedback, voice.say))
        return {"number": told.number, "line": line, "isChat": True}
    if isinstance(feedback, Message):
        message = message_for(feedback, voice.say)
        line = voice.line(message, has_tiles=isinstance(feedback, Traded))
        return {"number": told.number, "line": line}
    line = voice.line(StyledText(text, "stick")) if (text := alert_text(feedback)) else None
    return {"number": told.number, "line": line, "isAlert": True}
