/** Draws the grid: a button for each cell on show. */

/** @import {Cell, Tile} from "../types.js" */
/** @import {Builder} from "./builder.js" */

import { button, classes, html, set, styled, update } from "../dom.js";
import { icon } from "../icons.js";
import { face } from "../tiles.js";
import { label, welcome } from "../words.js";
import { Camera } from "./camera.js";
import { beside, bounds, ORIGIN, place } from "./cells.js";

export class Board {
  camera = new Camera();
  /** The board holds still while a tile is being dragged. */
  isDragging = false;
  #cells = html("div", "cells");
  #fit = button("fit round", () => this.#refit(), icon("fit"));
  element = html("div", { class: "board", role: "group" }, this.#cells, this.#fit);
  /** @type {Map<Cell, CellButton>} */
  #buttons = new Map();
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    new ResizeObserver(() => {
      this.camera.resize(this.element.clientWidth, this.element.clientHeight);
      redraw();
    }).observe(this.element);
  }

  /** Converts from the window's coordinates. @param {{clientX: number, clientY: number}} at */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  clear() {
    this.#buttons.clear();
    this.#cells.replaceChildren();
  }

  /** @param {Builder} builder */
  draw(builder) {
    const { editor, building, chosenTile, showsCursor } = builder;
    const suggested = Object.keys(building.lay);
    const { resting, cursor, hasRoom } = editor;
    const carried = chosenTile && showsCursor ? { [cursor]: chosenTile } : editor.carried;
    const filled = Object.keys({ ...editor.grid, ...carried });
    if (!this.#aim([...filled, ...(showsCursor ? [cursor] : [])], suggested)) {
      return;
    }
    const near = new Set(filled.length ? filled.flatMap(beside) : [ORIGIN]);
    const places = new Set(chosenTile ? building.places : []);
    for (const [cell, element] of this.#buttons) {
      const tile = carried[cell] ?? resting[cell];
      const hinted = tile ? undefined : building.lay[cell];
      element.draw(tile, hinted, {
        near: !tile && near.has(cell),
        fits: !tile && !hinted && places.has(cell),
        hinted,
        "to-lift": tile && building.lift.includes(cell),
        carried: cell in carried,
        faulty:
          cell in carried ? !hasRoom && cell in resting : tile && building.faulty.includes(cell),
        cursor: showsCursor && cell === cursor,
      });
    }
    set(this.element, { "aria-label": label("grid") });
    set(this.#fit, { "aria-label": label("fit"), hidden: !this.camera.isManual });
  }

  /** @param {Cell[]} cells @param {Cell[]} suggested @returns {boolean} False if there is no room yet. */
  #aim(cells, suggested) {
    const { camera } = this;
    if (!camera.width || !camera.height) {
      return false;
    }
    const glides = camera.size > 0 && !camera.isManual;
    if (!camera.size || !(camera.isManual || this.isDragging)) {
      camera.fit(bounds([...cells, ...suggested], 1));
    }
    set(this.#cells, { class: classes({ cells: true, glides }) });
    this.#cells.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.size / 100})`;
    this.#cover();
    return true;
  }

  /** Keeps a button for each cell on show, and for no other. */
  #cover() {
    const { top, left, rows, columns } = this.camera.inView;
    const spare = new Map(this.#buttons);
    for (let row = top; row < top + rows; row++) {
      for (let column = left; column < left + columns; column++) {
        const cell = `${row},${column}`;
        if (!spare.delete(cell)) {
          const made = new CellButton(cell);
          this.#buttons.set(cell, made);
          this.#cells.append(made.element);
        }
      }
    }
    for (const [cell, { element }] of spare) {
      this.#buttons.delete(cell);
      element.remove();
    }
  }

  #refit() {
    this.camera.reset();
    this.#redraw();
  }
}

/** A cell keeps its elements, since a browser may lose a touch whose target is removed. */
class CellButton {
  #holder = html("span");
  #drawn = "";

  /** @param {Cell} cell */
  constructor(cell) {
    const [row, column] = place(cell);
    this.where = { row, column };
    const element = html(
      "button",
      { type: "button", tabindex: -1, "data-cell": cell },
      this.#holder,
    );
    this.element = styled(element, this.where);
  }

  /** @param {Tile | undefined} tile @param {Tile | undefined} hinted @param {Record<string, unknown>} marks */
  draw(tile, hinted, marks) {
    const names = classes(marks);
    const drawn = `${tile} ${hinted} ${names} ${welcome.language}`;
    if (this.#drawn === drawn) {
      return;
    }
    this.#drawn = drawn;
    const where = label("cell", this.where);
    set(this.element, {
      class: names,
      "aria-label": tile ? `${welcome.tiles[tile]}, ${where}` : where,
      "aria-hidden": !(tile || names), // A screen reader is spared the cells that touch nothing.
      "aria-pressed": tile && String(Boolean(marks.carried)),
      "aria-invalid": Boolean(marks.faulty),
    });
    const shown = tile ?? hinted;
    set(this.#holder, { "data-tile": tile, "data-hint": hinted });
    update(this.#holder, shown, () => [shown && face(shown)]);
  }
}
