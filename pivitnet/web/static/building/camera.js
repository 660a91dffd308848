/** Which part of a grid that has no edge is on show, and how large. */

/** @import {Cell} from "../types.js" */
/** @import {Bounds} from "./cells.js" */

const FEWEST_ACROSS = 7;
const SMALLEST = 18;
const LARGEST_FITTED = 72;
const LARGEST = 110;

export class Camera {
  /** The side of a cell, in pixels. */
  size = 0;
  /** Where the corner of cell 0,0 is, from the corner of the board. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** Once the player pans or zooms, the board no longer fits itself. */
  isManual = false;

  /** Every cell that is at least partly on show. @returns {Bounds} */
  get inView() {
    const [top, left] = [Math.floor(-this.y / this.size), Math.floor(-this.x / this.size)];
    return {
      top,
      left,
      rows: Math.ceil(this.height / this.size) + 1,
      columns: Math.ceil(this.width / this.size) + 1,
    };
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    [this.width, this.height] = [width, height];
    if (!this.isManual) {
      this.reset();
    }
  }

  reset() {
    [this.size, this.isManual] = [0, false];
  }

  /** Moves only if it must, and no further, so that cells stay under the thumb. @param {Bounds} wanted */
  fit({ top, left, rows, columns }) {
    const { width, height } = this;
    const roomy = Math.max(Math.min(width, height) / FEWEST_ACROSS, 40);
    const size = Math.min(LARGEST_FITTED, roomy, width / columns, height / rows);
    if (size < this.size || size > 1.25 * this.size) {
      this.size = size;
      this.x = width / 2 - (left + columns / 2) * size;
      this.y = height / 2 - (top + rows / 2) * size;
    }
    this.x = clamp(this.x, -left * this.size, width - (left + columns) * this.size);
    this.y = clamp(this.y, -top * this.size, height - (top + rows) * this.size);
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    [this.x, this.y, this.isManual] = [this.x + right, this.y + down, true];
  }

  /** About a point, which stays still. @param {number} factor @param {number} x @param {number} y */
  zoom(factor, x, y) {
    const size = clamp(this.size * factor, Math.min(SMALLEST, this.size), LARGEST);
    const growth = size / this.size - 1;
    this.pan((this.x - x) * growth, (this.y - y) * growth);
    this.size = size;
  }

  /** @param {number} x @param {number} y @returns {Cell | null} */
  cellAt(x, y) {
    const isInside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return isInside
      ? `${Math.floor((y - this.y) / this.size)},${Math.floor((x - this.x) / this.size)}`
      : null;
  }
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}
