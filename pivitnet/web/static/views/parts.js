/** Small pictures of a table, which several views share. */

/** @import {Card, Cell, Choice, Player, Table} from "../types.js" */
/** @import {Menus} from "./menus.js" */

import { bounds, place } from "../building/cells.js";
import { button, classes, html, styled, svg } from "../dom.js";
import { COLOURS, sentence, smallGrid } from "../tiles.js";
import { label } from "../words.js";

const FEWEST_CELLS_ACROSS = 6;

/**
 * A player's own text, kept apart so that its direction cannot reorder ours. A style can size it
 * by its length.
 * @param {string} name
 */
export function nameOf(name) {
  return styled(html("bdi", "name", name), { length: name.length });
}

/** @param {Player} player @param {Table} table */
export function avatar(player, table) {
  const colour = COLOURS.charAt([4, 1, 3, 5][table.players.indexOf(player)] ?? 0);
  const [initial = ""] = player.name;
  return html(
    "span",
    { class: `avatar colour-${colour}`, "aria-hidden": "true" },
    initial.toUpperCase(),
  );
}

/** @param {Player} player */
export function statusOf({ status }) {
  return status?.text ? html("span", `tag ${status.style}`, status.text) : null;
}

/** @param {number} part @param {number} whole */
export function bar(part, whole) {
  return styled(html("span", "bar"), { share: Math.min(1, part / whole) });
}

/** Which cells a rival has filled, and nothing of what fills them. @param {Player} player @param {Table} table */
export function rival(player, table) {
  const placed = html(
    "span",
    { class: "count", role: "img", "aria-label": label("placed", { placed: player.placed }) },
    String(player.placed),
  );
  return html(
    "li",
    classes({ rival: true, leads: player.leads }),
    silhouette(player.silhouette),
    headStartOf(player),
    nameOf(player.name),
    html("span", "points", player.points),
    html(
      "span",
      "progress",
      ...(player.status ? [statusOf(player)] : [bar(player.placed, table.handSize), placed]),
    ),
  );
}

/** @param {string[]} notes @param {Choice | null | undefined} summons @param {Menus} menus */
export function notesView(notes, summons, menus) {
  const lines = notes.map((note) => html("p", {}, note));
  const ready = summons && button("primary", () => menus.pick(summons), summons.label);
  return notes.length > 0 && html("div", { class: "notes", role: "note" }, ...lines, ready);
}

/** @param {Player} player */
export function headStartOf({ headStart }) {
  return headStart && html("b", { class: "head-start", title: label("headStartIs") }, headStart);
}

/** @param {Card[]} cards */
export function gridCards(cards) {
  const figures = cards.map(({ title, grid, faulty, note }) =>
    html(
      "figure",
      "card",
      html("figcaption", {}, title),
      note && html("p", "note", ...sentence({ text: note, style: "", hasTiles: true })),
      smallGrid(grid, faulty),
    ),
  );
  return html("div", "grids", ...figures);
}

/** @param {Pick<Table, "chat">} table */
export function chatLines({ chat }) {
  const lines = chat.map(([name, text]) =>
    html("li", {}, nameOf(name), " ", html("bdi", {}, text)),
  );
  return html("ul", "chat", ...lines, !lines.length && html("li", "dim", label("noChat")));
}

/** @param {Cell[]} cells */
export function silhouette(cells) {
  const { top, left, rows, columns } = bounds(cells);
  const side = Math.max(rows, columns, FEWEST_CELLS_ACROSS);
  const viewBox = `${left - (side - columns) / 2} ${top - (side - rows) / 2} ${side} ${side}`;
  const d = cells
    .map(place)
    .map(([row, column]) => `M${column + 0.06} ${row + 0.06}h.88v.88h-.88Z`)
    .join("");
  return svg("svg", { viewBox, class: "silhouette", "aria-hidden": "true" }, svg("path", { d }));
}
