/** The score: stick + tokens = points, each total on its way to the target, and every grid. */

/** @import {Player, SeatView, Table} from "../types.js" */

import { classes, html, styled } from "../dom.js";
import { face } from "../tiles.js";
import { label } from "../words.js";
import { avatar, bar, gridCards, headStartOf, nameOf, statusOf } from "./parts.js";

const CONFETTI = ["r1", "o2", "y5", "g4", "b3", "p6"];

/** @param {SeatView} view */
export function scoreView({ table, cards, headline }) {
  const players = [...table.players].sort((a, b) => a.place - b.place);
  const tiles = CONFETTI.map((tile, index) => styled(face(tile), { index }));
  const winner =
    headline &&
    html("section", "winner", html("span", "lettered", ...tiles), html("h2", {}, headline));
  const scores = html("ol", "card scores", ...players.map((player) => score(player, table)));
  return [winner, html("div", "columns results", scores, gridCards(cards))];
}

/** @param {Player} player @param {Table} table */
function score(player, table) {
  const { sum } = player;
  /** @param {string} name @param {number | string} value */
  const term = (name, value) =>
    html("span", `term ${name}`, html("b", {}, String(value)), html("small", {}, label(name)));
  const terms = sum
    ? [
        term("time", sum.time),
        term("stick", sum.stick),
        "+",
        term("tokens", sum.tokens),
        "=",
        term("points", sum.points),
      ]
    : [player.isInRound ? "" : label("didNotPlay")];
  return html(
    "li",
    classes({ you: player.isYou }),
    avatar(player, table),
    html(
      "span",
      "who",
      html("span", {}, nameOf(player.name), headStartOf(player)),
      statusOf(player),
    ),
    html(
      "span",
      "total",
      html("b", {}, String(player.total)),
      html("small", {}, `/ ${table.target}`),
    ),
    html("span", "sum", ...terms),
    bar(player.total, table.target),
  );
}
