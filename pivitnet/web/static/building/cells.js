/** The geometry of a grid. */

/** @import {Cell, Grid} from "../types.js" */

/** @typedef {{top: number, left: number, rows: number, columns: number}} Bounds */

export const ORIGIN = "0,0";
export const RIGHT = "0,1";
export const DIRECTIONS = [RIGHT, "1,0", "0,-1", "-1,0"];
/** No tile lies further from the cell 0,0, as in `pivitnet/play/editor.py`. */
const REACH = 49;

/** @param {Cell} cell @returns {[row: number, column: number]} */
export function place(cell) {
  const [row, column] = cell.split(",");
  return [Number(row), Number(column)];
}

/** Whether a tile may lie there. It is false for text that names no cell. @param {Cell} cell */
export function isInReach(cell) {
  return /^-?\d\d?,-?\d\d?$/.test(cell) && place(cell).every((number) => Math.abs(number) <= REACH);
}

/** @param {Cell} cell @param {Cell} step */
export function plus(cell, step, times = 1) {
  const [[row, column], [down, right]] = [place(cell), place(step)];
  return `${row + times * down},${column + times * right}`;
}

/** A quarter turn clockwise. @param {Cell} offset */
export function turned(offset) {
  const [row, column] = place(offset);
  return `${column},${-row}`;
}

/** @param {Cell} cell */
export function beside(cell) {
  return DIRECTIONS.map((step) => plus(cell, step));
}

/** The cells that connect to one by their sides. @param {Grid} grid @param {Cell} start */
export function groupAt(grid, start) {
  const group = new Set([start]);
  for (const cell of group) {
    for (const next of beside(cell).filter((next) => next in grid)) {
      group.add(next);
    }
  }
  return [...group];
}

/** @param {Cell[]} cells @returns {Bounds} */
export function bounds(cells, margin = 0) {
  const places = (cells.length ? cells : [ORIGIN]).map(place);
  const [rows, columns] = [places.map(([row]) => row), places.map(([, column]) => column)];
  const [top, left] = [Math.min(...rows) - margin, Math.min(...columns) - margin];
  const [bottom, right] = [Math.max(...rows) + margin, Math.max(...columns) + margin];
  return { top, left, rows: bottom - top + 1, columns: right - left + 1 };
}
