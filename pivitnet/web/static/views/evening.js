/** The evening from a seat: a banner over the lobby and the score, and the standings in full. */

/** @import {Evening, Seating, Tournament} from "../types.js" */
/** @import {Menus} from "./menus.js" */

import { button, classes, html } from "../dom.js";
import { icon } from "../icons.js";
import { label } from "../words.js";
import { nameOf } from "./parts.js";
import { podiumView, standingsTable } from "./standings.js";

/** @param {Evening | null} evening @param {Menus} menus */
export function eveningBanner(evening, menus) {
  if (!evening) {
    return null;
  }
  const { line, invitation, podium } = evening;
  const opener = button(
    "opener",
    () => menus.standings(),
    icon("cup"),
    html("span", {}, podium ? label("standings") : line.text),
    icon("more"),
  );
  return html(
    "section",
    classes({ "card evening": true, inviting: invitation }),
    podium && podiumView(podium),
    opener,
    invitation && button("primary", () => menus.pick(invitation), invitation.label),
  );
}

/** @param {Evening} evening */
export function standingsView({ tournament, standings }) {
  return [
    ...(tournament ? tournamentView(tournament) : []),
    html("h3", {}, standings.title),
    standingsTable(standings),
  ];
}

/** @param {Tournament} tournament */
function tournamentView({ standings, entrants, seating, podium }) {
  return [
    podium && podiumView(podium),
    html("h3", {}, standings.title),
    html("div", "seating", ...seating.map(tableOf)),
    entrants ? html("p", {}, entrants) : standingsTable(standings),
    standings.note && html("p", "dim", standings.note),
  ];
}

/** @param {Seating} seating */
function tableOf({ title, names, isYours }) {
  return html("div", classes({ yours: isYours }), html("h4", {}, title), ...names.map(nameOf));
}
