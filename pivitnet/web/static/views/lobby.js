/** The lobby: who is here, the table's rules, the chat and the other tables. */

/** @import {Choice, SeatView} from "../types.js" */
/** @import {Menus} from "./menus.js" */

import { button, html } from "../dom.js";
import { icon } from "../icons.js";
import { memory } from "../memory.js";
import { face } from "../tiles.js";
import { label } from "../words.js";
import { withSubmenus } from "./menus.js";
import { avatar, chatLines, nameOf, statusOf } from "./parts.js";

const LINES_OF_CHAT = 6;

/** @param {string[]} rule */
const ruleLine = ([name, value]) => html("p", {}, `${name}: `, html("b", {}, value));

/** @param {SeatView} view @param {Menus} menus */
export function lobbyView({ table, menu, rules: fixed }, menus) {
  const all = withSubmenus(menu);
  const [bots, rules, tables, ...own] = ["bots", "rules", "tables", "exercises", "head_starts"].map(
    (name) => all.find((choice) => choice.do === name),
  );
  const lesson = all.find((choice) => choice.text === "lesson");
  const seats = table.players.map((player) =>
    html(
      "li",
      {},
      avatar(player, table),
      html("span", "who", nameOf(player.name), html("small", "dim", player.roles)),
      statusOf(player),
    ),
  );
  const free = Array.from({ length: table.freeSeats }, (_, index) =>
    html(
      "li",
      "free",
      html("span", "avatar"),
      html("span", "who dim", label("freeSeat")),
      bots && !index && button("chip", () => menus.pick(bots), icon("add"), bots.label),
    ),
  );
  const offer =
    lesson &&
    !memory.hasPlayed &&
    button(
      "card offer",
      () => menus.pick(lesson),
      html("span", "fan", ...["r1", "o5", "b6"].map(face)),
      html("span", {}, label("offerLesson")),
      icon("more"),
    );
  /** @param {string} title @param {Choice | undefined} list */
  const listed = (title, list) =>
    list?.items && html("section", "card", html("h2", {}, title), menus.list(list.items));
  const rulesCard =
    listed(label("rules"), rules) ??
    html("section", "card", html("h2", {}, label("rules")), ...fixed.map(ruleLine));
  const yours = html("section", "card", menus.list(own.flatMap((choice) => choice ?? [])));
  const chat =
    table.chat.length > 0 &&
    html(
      "section",
      "card",
      html("h2", {}, label("chat")),
      chatLines({ chat: table.chat.slice(-LINES_OF_CHAT) }),
    );
  return [
    html(
      "div",
      "columns",
      html("div", {}, html("ul", "card seats", ...seats, ...free), offer, yours, chat),
      html("div", {}, rulesCard, listed(tables?.label ?? "", tables)),
    ),
  ];
}
