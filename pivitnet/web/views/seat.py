"""All that a seated phone is shown. It is made from a `SeatView`, which holds no secret."""

import json

from ...clock import now_ms
from ...core.evening.browsers import Namesake
from ...game.tiles import in_order
from ...play.builder import BuilderView
from ...play.feedback import Chat, Cue, Message, Traded
from ...play.lesson import LessonView, Topic
from ...play.seat.view import SeatView, Stage
from ...text import guests, lobby, menus, page, practice, rounds, tournament
from ...text.cards import cards_of, solution_cards
from ...text.choices import Choice, Group, choices_for, faulty_claim, menu_of, search_choices
from ...text.feedback import alert_text, message_for
from ...text.status import (
    building_status,
    lobby_status,
    notes_for,
    race_status,
    score_status,
    search_status,
    trouble_status,
)
from ...text.styled import StyledText, short
from ...words import Text
from ..call import cell_name
from ..seat import FaultyClaim, PageSeat, Told
from .evening import evening_json
from .table import card_json, cells_json, grid_json, table_json
from .voice import Json, Voice

_MOST_ITEMS = 12


def seat_view(seat: PageSeat, voice: Voice) -> Json:
    view, player = seat.model.view(now_ms()), seat.connection.player
    common = {
        "name": player.plan.name,
        "tableName": view.table.name,
        "game": player.table.game_id if player.table and player.table.in_game else "",
        "entry": seat.entry,
        "evening": evening_json(view.evening, _invitation(view, voice), voice),
        "moment": seat.moment,
        "acknowledged": seat.acknowledged,
        "table": table_json(view.table, voice),
        "trouble": voice.line(trouble_status(view, voice.language)),
        "notes": list(map(voice.say, notes_for(view))),
        # On the page, praise for a step of the lesson would hide the next step's task.
        "told": [_told_json(t, voice) for t in seat.told() if t.feedback is not Cue.STEP_DONE],
    }
    if seat.lesson:
        return common | _lesson_json(seat, seat.lesson.view(), voice)
    race, groups = view.race, choices_for(view, seat.model.other_tables(), voice.language)
    buttons = groups.pop(Group.MAIN)
    if not race:
        groups[Group.TOP].append(Choice(practice.TAKE_THE_LESSON, "lesson"))
    if view.evening.standings:
        groups[Group.PARTY].append(Choice(page.GET_THE_RESULTS, "results"))
    builder = race.builder if race and not race.gave_up else None
    cards = [*cards_of(view.table), *solution_cards(view.advice)]
    return common | {
        "stage": _stage_of(view),
        "status": voice.line(_status(view), has_tiles=builder is not None),
        "headline": voice.say(_headline(view)),
        "building": builder and _building_json(seat, builder),
        "lesson": None,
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


def _lesson_json(seat: PageSeat, lesson: LessonView, voice: Voice) -> Json:
    title, explanation, task = map(voice.say, practice.TOPICS[lesson.topic])
    step = voice.say(menus.STEP_OF(step=lesson.step, steps=lesson.steps))
    status = building_status(lesson.builder) if lesson.builder.faults else None
    suggested = [] if lesson.topic is Topic.DONE else [cell_name(lesson.builder.cursor)]
    return {
        "stage": "lesson",
        "status": voice.line(status or StyledText(task, "title"), has_tiles=True),
        "headline": "",
        "building": _building_json(seat, lesson.builder),
        "lesson": {
            "title": title,
            "step": step,
            "explanation": explanation,
            "suggested": suggested,
        },
        "rules": [],
        "cards": [],
        "buttons": [],
        "menu": [_choice_json(Choice(practice.END_THE_LESSON, "lesson"), voice)],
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
        "isUsual": (do, argument) == ("ready", True),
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
        "places": cells_json(seat.places()),
    }


def _stage_of(view: SeatView) -> str:
    if view.race and view.race.gave_up:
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
