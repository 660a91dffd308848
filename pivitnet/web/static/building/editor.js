/**
 * Moving tiles, with undo. It knows no rule of the game.
 *
 * It moves them as `pivitnet/play/editor.py` does, and a test holds the two to that. There are two
 * because a tile must move without waiting for the network.
 */

/** @import {Cell, Grid, Tile} from "../types.js" */

import {
  beside,
  bounds,
  DIRECTIONS,
  groupAt,
  isInReach,
  place,
  plus,
  RIGHT,
  turned,
} from "./cells.js";

/** @typedef {{grid: Grid, cursor: Cell}} Snapshot */

/** @typedef {{undo: Snapshot[], redo: Snapshot[]}} Steps */

const STEPS_STORED = 60;

/** The edit was not made. The message is the name of the label that says why. */
export class CannotEdit extends Error {}

export class Editor {
  /** @type {Tile | null} That of a trade with no answer yet. It is neither in hand nor on the grid. */
  given = null;
  /** @type {Cell | null} */
  #givenFrom = null;
  #heading = RIGHT;
  /** @type {Map<Cell, Cell>} For each carried tile: where it still lies, and its offset from the cursor. */
  #carrying = new Map();
  /** @type {Snapshot[]} */
  #undo = [];
  /** @type {Snapshot[]} */
  #redo = [];

  /** @param {Tile[]} hand @param {Grid} grid No grid is ever changed in place. */
  constructor(hand, grid) {
    this.hand = hand;
    this.grid = fitted(grid, hand);
    const { top, left } = bounds(Object.keys(this.grid));
    this.cursor = `${top},${left}`;
  }

  /** The latest that can be undone or redone, to outlive a reload. @returns {Steps} */
  get steps() {
    return { undo: this.#undo.slice(-STEPS_STORED), redo: this.#redo.slice(-STEPS_STORED) };
  }

  set steps({ undo, redo }) {
    [this.#undo, this.#redo] = [undo, redo];
    this.#fitToTheHand();
  }

  get inHand() {
    const placed = Object.values(this.grid);
    return this.#kept.filter((tile) => !takeOne(placed, tile));
  }

  /** Where they would drop. @returns {Grid} */
  get carried() {
    const entries = [...this.#carrying].map(([at, offset]) => [
      plus(this.cursor, offset),
      this.grid[at],
    ]);
    return Object.fromEntries(entries);
  }

  get carriedCount() {
    return this.#carrying.size;
  }

  /** Where the carried tiles still lie. */
  get liftedFrom() {
    return [...this.#carrying.keys()];
  }

  get resting() {
    return except(this.grid, this.liftedFrom);
  }

  /** Whether what is carried could drop here. */
  get hasRoom() {
    const { resting } = this;
    return this.carriedCount < 2 || !Object.keys(this.carried).some((cell) => cell in resting);
  }

  /** Lays a tile from the hand, or else from the grid. The cursor then advances. @param {Tile} tile */
  place(tile) {
    this.putBack();
    const displaced = this.grid[this.cursor];
    if (displaced !== tile) {
      let grid = this.grid;
      if (!this.inHand.includes(tile)) {
        const source = least(
          this.#cellsOf(tile),
          (cell) => beside(cell).filter((next) => next in grid).length,
        );
        grid = { ...except(grid, [source]), ...(displaced && { [source]: displaced }) };
      }
      this.#change({ ...grid, [this.cursor]: tile });
    }
    this.#advance();
  }

  /** What is carried, or the tile at the cursor or, as in typing, the one just behind it. */
  takeBack() {
    const single = this.cursor in this.grid ? this.cursor : plus(this.cursor, this.#heading, -1);
    const [first = single, ...rest] = this.#carrying.keys();
    this.putBack();
    if (!(first in this.grid)) {
      throw new CannotEdit("nothingToTakeBack");
    }
    this.#change(except(this.grid, [first, ...rest]));
    this.cursor = first;
  }

  /** Jumps to the nearest copy; from one copy, to the next. @param {Tile} tile */
  find(tile) {
    const cells = this.#cellsOf(tile).sort(
      (a, b) => place(a)[0] - place(b)[0] || place(a)[1] - place(b)[1],
    );
    const next =
      cells.includes(this.cursor) && cells[(cells.indexOf(this.cursor) + 1) % cells.length];
    const distance = (/** @type {Cell} */ cell) =>
      place(plus(cell, this.cursor, -1)).reduce((sum, n) => sum + Math.abs(n), 0);
    this.cursor = next || least(cells, distance);
  }

  lift(wholeGroup = false) {
    if (!(this.cursor in this.grid)) {
      throw new CannotEdit("chooseFirst");
    }
    const cells = wholeGroup ? groupAt(this.grid, this.cursor) : [this.cursor];
    this.#carrying = new Map(cells.map((cell) => [cell, plus(cell, this.cursor, -1)]));
  }

  /** Goes on carrying the same tiles, by another of them. @param {Cell} cell */
  holdBy(cell) {
    const shift = plus(this.cursor, cell, -1);
    this.#carrying = new Map([...this.#carrying].map(([at, offset]) => [at, plus(offset, shift)]));
    this.cursor = cell;
  }

  /** Turns what is carried, or else the group at the cursor. */
  pivot() {
    if (!this.carriedCount) {
      this.lift(true);
    }
    this.#carrying = new Map([...this.#carrying].map(([at, offset]) => [at, turned(offset)]));
  }

  /** A single tile swaps with the one that it lands on. A group needs room. */
  drop() {
    if (!this.hasRoom) {
      throw new CannotEdit("noRoom");
    }
    const { carried, resting } = this;
    const [[source], displaced] = [this.#carrying.keys(), resting[this.cursor]];
    this.putBack();
    this.#change({ ...resting, ...(source && displaced && { [source]: displaced }), ...carried });
  }

  putBack() {
    this.#carrying = new Map();
  }

  undo() {
    this.#travel(this.#undo, this.#redo, "nothingToUndo");
  }

  redo() {
    this.#travel(this.#redo, this.#undo, "nothingToRedo");
  }

  /** Replaces the grid, with no way back. @param {Grid} grid */
  lay(grid) {
    this.putBack();
    this.grid = fitted(grid, this.#kept);
  }

  /** Which copy a trade takes if only its face is named. Null stands for one in hand. @param {Tile} tile */
  copyToGive(tile) {
    if (this.inHand.includes(tile)) {
      return null;
    }
    const cells = this.#cellsOf(tile);
    return cells.includes(this.cursor) ? this.cursor : (cells.at(-1) ?? null);
  }

  /**
   * Hands in the copy at a cell, or one from the hand, until `changeHand` ends the trade.
   * @param {Tile} tile @param {Cell | null} cell
   */
  give(tile, cell) {
    [this.given, this.#givenFrom] = [tile, cell];
    this.grid = except(this.grid, cell ? [cell] : []);
    this.#fitToTheHand();
  }

  /** Ends a trade. If it changed nothing, the tile given goes back to its cell, if that is free. @param {Tile[]} hand */
  changeHand(hand) {
    const [given, cell, isSame] = [this.given, this.#givenFrom, String(hand) === String(this.hand)];
    [this.hand, this.given, this.#givenFrom] = [hand, null, null];
    this.#fitToTheHand();
    if (isSame && given && cell && !(cell in this.grid)) {
      this.#change({ ...this.grid, [cell]: given });
    }
  }

  get #kept() {
    const given = this.given ? [this.given] : [];
    return this.hand.filter((tile) => !takeOne(given, tile));
  }

  /** A tile that has gone leaves the history too, where the twin that stays keeps its cell. */
  #fitToTheHand() {
    this.lay(this.grid);
    for (const then of [...this.#undo, ...this.#redo]) {
      then.grid = fitted(then.grid, this.#kept, this.grid);
    }
  }

  /** @param {Tile} tile */
  #cellsOf(tile) {
    const cells = Object.keys(this.grid).filter((cell) => this.grid[cell] === tile);
    if (!cells.length) {
      throw new CannotEdit(this.#kept.includes(tile) ? "stillInHand" : "noSuchTile", {
        cause: tile,
      });
    }
    return cells;
  }

  /** Away from the tile that was touched, to the next empty cell. */
  #advance() {
    const steps = [this.#heading, ...DIRECTIONS];
    this.#heading = steps.find((step) => plus(this.cursor, step, -1) in this.grid) ?? RIGHT;
    while (this.cursor in this.grid) {
      this.cursor = plus(this.cursor, this.#heading);
    }
  }

  /** @param {Grid} grid */
  #change(grid) {
    if (!Object.keys(grid).every(isInReach)) {
      throw new CannotEdit("pastTheEdge");
    }
    if (Object.keys({ ...grid, ...this.grid }).some((cell) => grid[cell] !== this.grid[cell])) {
      this.#undo.push({ grid: this.grid, cursor: this.cursor });
      [this.#redo, this.grid] = [[], grid];
    }
  }

  /** @param {Snapshot[]} source @param {Snapshot[]} target @param {string} otherwise */
  #travel(source, target, otherwise) {
    this.putBack();
    const then = source.pop();
    if (!then) {
      throw new CannotEdit(otherwise);
    }
    target.push({ grid: this.grid, cursor: this.cursor });
    [this.grid, this.cursor] = [then.grid, then.cursor];
  }
}

/**
 * The grid less any tiles that are out of reach, or that the hand does not hold.
 * Of twins, one that lies as it does in `favoured` stays, and otherwise the one placed first.
 * @param {Grid} grid @param {Tile[]} hand @param {Grid} favoured
 */
function fitted(grid, hand, favoured = {}) {
  const spare = [...hand];
  const rank = (/** @type {[Cell, Tile]} */ [cell, tile]) => Number(favoured[cell] !== tile);
  const placed = Object.entries(grid).sort((a, b) => rank(a) - rank(b));
  return Object.fromEntries(
    placed.filter(([cell, tile]) => isInReach(cell) && takeOne(spare, tile)),
  );
}

/** @param {Grid} grid @param {Cell[]} cells */
function except(grid, cells) {
  return Object.fromEntries(Object.entries(grid).filter(([cell]) => !cells.includes(cell)));
}

/** @param {Tile[]} tiles @param {Tile} tile @returns {boolean} Whether there was one to take. */
function takeOne(tiles, tile) {
  return tiles.includes(tile) && tiles.splice(tiles.indexOf(tile), 1).length > 0;
}

/** @param {Cell[]} cells @param {(cell: Cell) => number} measure */
function least(cells, measure) {
  return cells.reduce((best, cell) => (measure(cell) < measure(best) ? cell : best));
}
