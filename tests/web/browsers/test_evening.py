"""A tournament on a phone, and the projector, in Chromium."""

from itertools import product

import zxingcpp

from ...support.moves import claim
from ...support.processes import QUICK, racing, wait_until
from ..phones import solution, url_of

SHORT = (*QUICK, "--target", 6)
WALL = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}

_PIXELS = """async (code) => {
  const canvas = new OffscreenCanvas(250, 250).getContext("2d");
  const scale = 250 / code.viewBox.baseVal.width;
  canvas.fillStyle = getComputedStyle(code).backgroundColor;
  canvas.fillRect(0, 0, 250, 250);
  canvas.scale(scale, scale);
  canvas.fillStyle = getComputedStyle(code.firstChild).fill;
  canvas.fill(new Path2D(code.firstChild.getAttribute("d")));
  return Array.from(canvas.getImageData(0, 0, 250, 250).data.filter((_, n) => n % 4 === 0));
}"""
_PAGES = 'async () => (await load("memory.js")).memory.pages'
_VIEW_OF_A_RACE = """async () => {
  const [{ Link }, { memory }] = await Promise.all([load("link.js"), load("memory.js")]);
  const { promise, resolve } = Promise.withResolvers();
  const link = new Link("watch", {
    fields: () => ({ secret: "0".repeat(32), code: memory.code }),
    onView: (view) => view.cards.some((card) => card.isBuilding) && resolve(view),
    onTimer: () => undefined,
  });
  link.start();
  return promise.finally(() => link.stop());
}"""
_SHOW_TABLES = """async ([view, count]) => {
  const { Screen } = await load("projector/screen.js");
  document.querySelectorAll("body > :not(link)").forEach((part) => part.remove());
  const screen = new Screen(document.body);
  const [race] = view.cards;
  race.table.players = Array(4).fill(race.table.players[0]);
  screen.show({ ...view, cards: Array(count).fill(race) });
  const inside = (part, whole) => {
    const [a, b] = [part, whole].map((element) => element.getBoundingClientRect());
    return a.left >= b.left && a.top >= b.top && a.right <= b.right && a.bottom <= b.bottom;
  };
  return Array.from(document.querySelectorAll(".race li .name"), (name) => ({
    size: parseFloat(getComputedStyle(name).fontSize),
    isWhole: name.scrollWidth <= name.clientWidth && inside(name, name.closest(".card")),
    isOnScreen: inside(name.closest(".card"), document.body),
  }));
}"""


def projector_of(peer):
    return url_of(peer).replace("#", "projector#")


def test_a_phone_enters_withdraws_is_moved_and_wins_while_the_room_watches(lan, party, phones):
    ana = lan.peer("ana", "host", "--web", 0)
    eva = phones(url_of(ana)).join("<b>&").at("lobby")
    wall = phones(projector_of(ana), **WALL)
    arguments = "tournament", "--json", "--heats", 1, "--players", 2, *SHORT
    organiser = party.start(*arguments, **lan.machine("hub"))
    eva.tap("Enter the tournament"), eva.sees("You are in the tournament")
    wall.page.locator(".invitation").get_by_text("<b>&").wait_for()
    eva.tap("Menu", "The party", "Leave the tournament"), eva.sees("Leave the tournament?")
    eva.tap("Leave the tournament", "Enter the tournament")
    wait_until(lambda: ana.ask("enter")["ok"])
    for number, title in enumerate(["heat 1 of 1", "the final"]):
        (table,) = organiser.until(lambda n=number: organiser.of_type("heat")[n:])[0]["tables"]
        eva.sees(f"Table {table['table']}"), ana.wait_for(table=table["table"])
        wall.sees(f"Tournament: {title}")
        wall.page.locator(".seated", has_text=table["table"]).get_by_text("<b>&").wait_for()
        if not number:
            organiser.ask("end_heat")
    eva.tap("Ready"), racing([ana])
    eva.lay(solution(eva.at("race").hand())), eva.tap("Done")
    wall.sees(f"<b>& takes the 4 at {table['table']}"), claim(ana)
    eva.at("score").tap("Ready"), ana.ask("ready")
    eva.sees("<b>& is the champion!"), wall.sees("<b>& is the champion!")
    assert wall.page.locator(".podium .name").all_inner_texts() == ["<b>&", "ana"]
    eva.tap("Menu", "Español", "Cerrar", "Clasificación"), eva.sees("La velada")
    yours = eva.page.locator("dialog .standings .you").last.locator("td, th")
    assert yours.all_inner_texts()[:4] == ["1", "<b>&", "1", "6"]
    assert eva.page.locator(".name b").count() == wall.page.locator(".name b").count() == 0


def test_the_projector_asks_for_the_code_shows_the_way_in_and_outlives_its_server(lan, phones):
    ana = lan.peer("ana", "host", "--web", 0)
    ben, cho = (lan.peer(name, "join", ana.address, "--web", 0) for name in ("ben", "cho"))
    address, _, code = url_of(ana).partition("#")
    wall = phones(address, **WALL, color_scheme="dark", locale="es")
    wall.page.get_by_role("link", name="Proyector").click()
    wall.page.wait_for_url("**/projector*")
    for typed, then in ("AAAAAAAA", "[role=alert]"), (code, ".race"):
        wall.page.get_by_label("Código").fill(typed), wall.page.keyboard.press("Enter")
        wall.page.locator(then).wait_for()
    pixels = bytes(wall.page.locator(".scan svg").evaluate(_PIXELS))
    assert zxingcpp.read_barcode(memoryview(pixels).cast("B", (250, 250))).text == url_of(ana)
    wall.sees("ben"), wall.sees("cho"), wait_until(lambda: len(wall.run(_PAGES)) > 1)
    ana.kill()
    wall.page.locator(".scan").get_by_text(url_of(ana)[7:].partition("/")[0]).wait_for(
        state="detached"
    )
    ben.ask("ready"), cho.ask("ready"), wall.sees("ronda 1")


def test_every_name_is_whole_and_large_from_one_table_to_twelve(lan, phones):
    ana = lan.peer("Benjamín", "host", "--web", 0, *QUICK)
    ben = lan.peer("ben", "join", ana.address)
    ben.wait_for(), racing([ana, ben])
    wall = phones(projector_of(ana), **WALL)
    wall.page.locator(".race").wait_for()
    view = wall.run(_VIEW_OF_A_RACE)
    for (width, height), count in product([(1280, 720), (1024, 768)], range(1, 13)):
        wall.page.set_viewport_size({"width": width, "height": height})
        names = wall.run(_SHOW_TABLES, [view, count])
        assert [name["isWhole"] and name["isOnScreen"] for name in names] == [True] * 4 * count
        assert min(name["size"] for name in names) >= width / (60 if count <= 4 else 85), count
