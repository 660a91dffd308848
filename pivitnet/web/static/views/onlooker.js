/** The views in which there is nothing to do but look. */

/** @import {PartyView, SeatView, Table} from "../types.js" */
/** @import {Clock} from "./clock.js" */

import { html } from "../dom.js";
import { label } from "../words.js";
import { gridCards, rival } from "./parts.js";

/** @param {Clock} clock */
export function countdownView(clock) {
  return [
    html("section", "notice", clock.seconds, html("p", { role: "status" }, label("getReady"))),
  ];
}

/** The view for someone who came late, sat out or gave up. @param {SeatView} view */
export function watchingView({ table, cards }) {
  return [players(table), gridCards(cards)];
}

/** The view for someone who has no seat. @param {PartyView} view */
export function partyView({ tables }) {
  const sections = tables.map(({ table, status, cards }) =>
    html(
      "section",
      "watched",
      html("h2", {}, table.title, html("span", `tag ${status.style}`, status.text)),
      players(table),
      gridCards(cards),
    ),
  );
  return sections.length
    ? sections
    : [html("section", "notice", html("p", "dim", label("noTables")))];
}

/** @param {Table} table */
function players(table) {
  return html("ul", "rivals large", ...table.players.map((player) => rival(player, table)));
}
