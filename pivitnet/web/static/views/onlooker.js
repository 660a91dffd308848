/** The views in which there is nothing to do but look. */

/** @import {SeatView, Table} from "../types.js" */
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

/** @param {Table} table */
function players(table) {
  return html("ul", "rivals large", ...table.players.map((player) => rival(player, table)));
}
