/** How tiles look. Each has its design and its code, so colour is never the only signal. */

/** @import {Cell, Grid, Line, Tile} from "./types.js" */

import { bounds, place } from "./building/cells.js";
import { html, styled, svg } from "./dom.js";
import { welcome } from "./words.js";

export const WILD = "**";
export const COLOURS = "roygbp";

/** @param {unknown} value */
export function isTile(value) {
  return value === WILD || (typeof value === "string" && /^[roygbp][1-6]$/.test(value));
}

const TILE_CODE = /(\b[roygbp][1-6]\b|\*\*)/;

/** The picture alone. Whatever holds it gives it a size and a name. @param {Tile} tile */
export function face(tile) {
  const design =
    tile === WILD
      ? welcome.spots.map((d, index) => svg("path", { d, class: `spot colour-${COLOURS[index]}` }))
      : [svg("path", { d: welcome.designs[tile.charAt(1)], class: "design" })];
  return blank(
    tile === WILD ? "wild" : tile.charAt(0),
    svg(
      "g",
      { transform: tile === WILD ? "translate(50 46)" : "translate(53 39) scale(.92)" },
      ...design,
    ),
    tile !== WILD && svg("text", { x: 11, y: 83, class: "code" }, tile),
  );
}

/** A tile for each letter. @param {string} text */
export function lettered(text) {
  const tiles = Array.from(text, (letter, index) => {
    const tile = blank(
      COLOURS.charAt(index % COLOURS.length),
      svg("text", { x: 50, y: 67, class: "letter" }, letter),
    );
    return styled(tile, { index });
  });
  return html("span", { class: "lettered", role: "img", "aria-label": text }, ...tiles);
}

/** A grid that is only to be looked at. @param {Grid} grid @param {Cell[]} [faulty] */
export function smallGrid(grid, faulty = []) {
  const { top, left, rows, columns } = bounds(Object.keys(grid));
  const tiles = Object.entries(grid).map(([cell, tile]) => {
    const [row, column] = place(cell);
    const attributes = {
      class: faulty.includes(cell) && "faulty",
      ...named(tile),
      "data-tile": tile,
    };
    return styled(html("span", attributes, face(tile)), {
      row: row - top + 1,
      column: column - left + 1,
    });
  });
  return styled(html("div", "small-grid", ...tiles), { rows, columns });
}

/** A sentence, with any tiles in it drawn. @param {Line} line */
export function sentence({ text, hasTiles }) {
  return (hasTiles ? text.split(TILE_CODE) : [text]).map((part, index) =>
    index % 2 ? html("span", { class: "in-text", ...named(part) }, face(part)) : part,
  );
}

/** @param {Tile} tile */
function named(tile) {
  return { role: "img", "aria-label": welcome.tiles[tile] };
}

/** @param {string} colour @param {import("./dom.js").Child[]} marks */
function blank(colour, ...marks) {
  return svg(
    "svg",
    { viewBox: "0 0 100 100", class: `tile colour-${colour}`, "aria-hidden": "true" },
    svg("rect", { x: 2, y: 6, width: 96, height: 93, rx: 17, class: "side" }),
    svg("rect", { x: 2, y: 1, width: 96, height: 90, rx: 17, class: "top" }),
    ...marks,
  );
}
