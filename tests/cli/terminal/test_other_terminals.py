"""Terminals that are slow, written over, short of colours, or unsure how wide a glyph is."""

import os
import re

import pyte
import pytest

from cli.terminal.draw.canvas import cells_of
from cli.terminal.theme import class_of, theme_for
from pivitnet.text.columns import ambiguous_width, is_ambiguous, width, wrapped

from ...support.terminals import ENTER, ESCAPE, WideScreen
from .test_pages import in_a_race, lay

CTRL_L = "\x0c"


def test_an_arrow_whose_tail_comes_late_closes_the_menu_and_claims_nothing(party):
    ana, ben = in_a_race(party)
    lay(ana).type(ESCAPE)
    ana.sees("Menu").type("[D")
    ana.lacks("Menu")
    ana.type(ENTER + "/hello" + ENTER)
    assert (ana.sees("ana: hello"), ben.wait_for(phase="race").players[0].stick) == (ana, None)


@pytest.mark.parametrize(
    ("keys", "text"), [("", "24 left"), (ESCAPE, "Menu"), ("/hola", "hola"), ("?", "next page")]
)
def test_ctrl_l_repaints_what_another_program_wrote_over(party, keys, text):
    ana, _ = in_a_race(party)
    ana.type(keys)
    ana.sees(text)
    os.write(ana.slave, b"\x1b[H\x1b[2J\x1b[5;9r\x1b[7;30HBroadcast message")
    ana.sees("Broadcast message").type(CTRL_L)
    ana.lacks("Broadcast")
    assert "pivit" in ana.sees(text).lines[0]
    assert ana.lines[-1].strip()


@pytest.mark.parametrize(
    ("name", "colours"),
    [("linux", 8), ("xterm", 8), ("screen", 8), ("ansi", 8), ("xterm-16color", 16)],
)
def test_every_tile_has_a_background_of_its_own_and_text_that_shows_on_it(name, colours):
    style = theme_for({"TERM": name}, "utf-8").style
    names = ("page", "wild", *"roygbp")
    looks = [style.get_attrs_for_style_str(f"class:{class_of(name)}") for name in names]
    assert len({look.bgcolor for look in looks}) == len(names)
    assert all(look.color != look.bgcolor for look in looks)
    assert any("bright" in look.bgcolor for look in looks) == (colours == 16)


@pytest.mark.parametrize(
    ("environment", "may_draw_wide"),
    [
        ({"LANG": "ja_JP.UTF-8"}, True),
        ({"LANG": "en_US.UTF-8", "LC_CTYPE": "zh_TW.UTF-8"}, True),
        ({"LANG": "ko_KR.UTF-8", "LC_CTYPE": "C.UTF-8"}, True),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "es_ES.UTF-8"}, False),
        ({"LANG": "kok_IN.UTF-8"}, False),
    ],
)
def test_only_east_asian_locales_may_draw_wide(environment, may_draw_wide):
    assert theme_for(environment, "utf-8").may_draw_wide == may_draw_wide


def test_spanish_keeps_its_accents_and_its_width_and_cyrillic_is_measured_wide():
    spanish = "¿Quién ganó? ─ año…"
    with ambiguous_width(True):
        cells = [glyph for _, glyph in cells_of(spanish, "", 80, True)]
        assert (width("Иван"), wrapped("да нет", 8)) == (8, ["да", "нет"])
    assert "".join(cells) == " Quie\u0301n gano\u0301? - año~"
    assert not any(map(is_ambiguous, cells))
    assert (len(cells), len(cells_of("Иван", "", 80, True))) == (width(spanish), 4)


@pytest.mark.parametrize("screen", [WideScreen, pyte.Screen], ids=["wide", "narrow"])
def test_in_an_east_asian_locale_the_screen_is_whole_whichever_way_it_is_drawn(party, screen):
    options = {"name": "José", "others": ["Иван"], "screen": screen, "LANG": "ja_JP.UTF-8"}
    ana, ivan = in_a_race(party, **options)
    assert len(ana.hand()) == 24
    for said in "привет", "да, José":
        ivan.say(said)
    lay(ana.sees(" ".join("Иван"), " ".join("да") + " , José"))
    _, edge = ana.find("+", ana.find(" Hand ")[1])
    framed = [line for line in ana.lines if re.match(r"[+|]", line)]
    assert len(framed) > 10
    assert all(line[edge] in "+|" for line in framed), ana.text
