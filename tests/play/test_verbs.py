"""Every front end has every verb, and is offered only what would be carried out."""

import json
import re

import pytest

import pivitnet
from cli.scripting.player import _parse
from cli.terminal.pages.menu import SeatMenu
from pivitnet.core.table.value import Skill
from pivitnet.play.feedback import Refusal
from pivitnet.play.seat.model import GO_ON_AFTER_MS
from pivitnet.play.verbs import VERBS
from pivitnet.text.choices import choices_for
from pivitnet.web import seat as page_seat
from pivitnet.web.views.seat import _choice_json
from pivitnet.web.views.voice import Voice
from pivitnet.words import ENGLISH

from ..cli.terminal.test_language import with_a_viewer
from ..core.scenes import claim
from ..sim.phones import Phone
from ..sim.tournaments import Party
from ..support.processes import ROOT
from ..support.seats import SimulatedSeat, lay_a_solution, racing, seated

WITH_CONTROLS_OF_THEIR_OWN = {"claim", "trade", "say"}
"""A screen has keys or buttons for these, which the tests of its races and its chat press."""


def a_busy_lobby():
    world, ana, ben, _ = seated("ana ben cho")
    world.add("dev", opens=True, pinned=True).start()
    ana.model.do("add_bot", Skill.EASY), ana.model.do("ready"), ben.model.do("ready")
    world.run(1_000)
    return ana


def a_paused_lobby():
    world, ana = seated("ana")
    ana.model.do("pause"), world.run(100)
    return ana


def a_race():
    return racing("ana ben cho")[1]


def holding_a_stick():
    claim((ana := a_race()).process), ana.world.run(100)
    return ana


def the_last_minute():
    world, ana, ben = racing("ana ben")
    claim(ben.process), world.run(100)
    return ana


def a_score():
    world, ana, ben = racing("ana ben")
    claim(ben.process), claim(ana.process), world.run(100)
    return ana


def a_tournament():
    world, ana = seated("ana")
    Party(world).add_organiser(), world.run(5_000)
    return ana


def in_a_tournament():
    (ana := a_tournament()).model.do("enter")
    return ana


def a_guest_whose_table_waits():
    world, ana, ben = seated("ana ben")
    eva = SimulatedSeat(world.add("eva", "guest", address=ana.process.address).start())
    fay = SimulatedSeat(world.add("fay", "guest", address=ben.process.address).start())
    eva.until(bool), fay.until(bool)
    for seat in ana, ben, eva, fay:
        seat.model.do("ready")
    eva.until(lambda view: view.race)
    ben.process.kill(), world.run(GO_ON_AFTER_MS + 5_000)
    return eva


def asked_to_vouch():
    world, ana = seated("ana")
    eva = Phone(world, "eva", ana.process)
    world.until(lambda: eva.table), eva.lose_storage(keeps_its_address=False)
    ana.until(lambda view: view.comebacks)
    return ana


SCENES = [
    a_busy_lobby,
    a_paused_lobby,
    a_race,
    holding_a_stick,
    the_last_minute,
    a_score,
    a_tournament,
    in_a_tournament,
    asked_to_vouch,
    a_guest_whose_table_waits,
]


def leaves(choices):
    return [leaf for choice in choices for leaf in leaves(choice.items) or [choice]]


def test_each_verb_is_offered_somewhere():
    assert {offer.verb for scene in SCENES for offer in scene().view.offers} == VERBS.keys()


@pytest.mark.parametrize("verb", VERBS)
def test_a_client_a_script_and_their_docs_have_each_verb(verb):
    method = {"return": "return_stick"}.get(verb, verb)
    assert callable(getattr(pivitnet.Client, method))
    argument = VERBS[verb].argument
    request = {"do": verb} | ({argument.field: argument.example} if argument else {})
    assert _parse(json.dumps(request).encode()).refusal is None
    docs = (ROOT / "docs/scripting.md").read_text("utf-8")
    assert f'{{"do": "{verb}"' in docs
    assert re.search(rf"`{method}\(", docs)


@with_a_viewer
def test_the_terminals_menu_has_each_verb(viewer):
    menus = [SeatMenu(viewer, scene().model) for scene in SCENES]
    found = {verb for verb in VERBS for menu in menus if menu.item(verb)}
    assert found == VERBS.keys() - WITH_CONTROLS_OF_THEIR_OWN


def test_the_page_has_each_verb_and_gets_back_the_argument_that_it_was_offered():
    found = set()
    for seat in (scene() for scene in SCENES):
        groups = choices_for(seat.view, seat.model.other_tables(), ENGLISH)
        for choice in leaves(choice for group in groups.values() for choice in group):
            if choice.do in VERBS:
                sent = _choice_json(choice, Voice(ENGLISH))
                assert page_seat._argument_in(sent["do"], sent["text"]) in (choice.argument, "")
                found.add(sent["do"])
    assert found == VERBS.keys() - WITH_CONTROLS_OF_THEIR_OWN


@pytest.mark.parametrize("scene", SCENES[:-1])
def test_nothing_that_is_offered_is_refused(scene):
    for index in range(len(scene().view.offers)):
        seat, done = scene(), []
        verb, argument = seat.view.offers[index]
        if verb == "claim":
            lay_a_solution(seat.builder), seat.model.race.claim()
            done.append(verb)
        else:
            typed = {
                "trade": seat.view.race and seat.builder.view().hand[0],
                "say": "hi",
                "rename": "Ana",
            }
            seat.model.do(verb, typed.get(verb, argument), lambda: done.append(1))  # noqa: B023
        seat.world.run(200)
        assert (len(done), [told for told in seat.told if isinstance(told, Refusal)]) == (1, []), (
            verb
        )


def test_a_guest_has_the_table_go_on_and_keeps_the_grid():
    eva = a_guest_whose_table_waits()
    lay_a_solution(eva.builder)
    assert eva.view.missing == ("ben",)
    eva.model.do("go_on"), eva.model.race.claim()
    assert eva.until(lambda view: view.race.stick and not view.missing).race.stick == 4


@with_a_viewer
def test_a_newcomers_menu_has_seven_items(viewer):
    viewer.sit(seated("ana")[1].process)
    assert len(viewer.page._stage._choices.items()) == 7
