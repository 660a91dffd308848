/** What the player is in the middle of doing with the grid. Fingers, the mouse and keys all end here. */

/** @import {Building, Cell, Choice, Grid, Line, Tile} from "../types.js" */

import { label, welcome } from "../words.js";
import { CannotEdit, Editor } from "./editor.js";

/** @typedef {{onChange: () => void, say: (line: Line) => void, ask: (choice: Choice) => void}} Owner */

/**
 * @typedef {object} Unanswered What the player has asked of the table, and not yet heard of.
 * @property {boolean} isClaiming
 * @property {boolean} isTakingBack
 * @property {Tile | undefined} trade
 */

export class Builder {
  /** @type {"build" | "trade" | "find"} What the next tile that is named is for. */
  mode = "build";
  /** @type {number | null} The place in the hand of the tile that is picked up. */
  chosen = null;
  /** Whether the cursor is drawn, as it is for keys and during a drag. */
  showsCursor = false;
  isFrozen = false;
  /** @type {Cell | null} Where the copy lies that was last offered for a trade, if not in hand. */
  #offeredAt = null;
  /** @type {Grid | null} As it was last claimed. */
  #claimed = null;
  #owner;

  /** @param {Building} building @param {Grid} grid @param {Owner} owner */
  constructor(building, grid, owner) {
    this.building = building;
    this.editor = new Editor(building.hand, grid);
    this.#owner = owner;
  }

  get chosenTile() {
    return this.chosen === null ? undefined : this.editor.hand[this.chosen];
  }

  /** @returns {Line | null} */
  get question() {
    return this.mode === "build"
      ? null
      : { text: label(this.mode === "trade" ? "chooseTrade" : "findWhich"), style: "title" };
  }

  /** @param {Building} building @param {Unanswered} unanswered */
  follow(building, { isClaiming, isTakingBack, trade }) {
    const { editor } = this;
    const hasNewHand = String(building.hand) !== String(editor.hand);
    this.building = building;
    this.isFrozen = isClaiming || (building.isFrozen && !isTakingBack);
    if (hasNewHand || (editor.given && !trade)) {
      editor.changeHand(building.hand);
    }
    if (trade && !editor.given) {
      editor.give(trade, this.#offeredAt);
    }
    if (isClaiming) {
      this.#claimed = editor.grid;
    } else if (this.isFrozen && this.#claimed && this.#claimed !== editor.grid) {
      editor.lay(this.#claimed); // It was taken back, but had arrived, and stands.
      this.#claimed = editor.grid;
    }
    if (hasNewHand || this.isFrozen) {
      this.cancel();
    }
  }

  /** Puts down what is carried. False, and the player is told, if a tile is yet to be placed. */
  finish() {
    const { given, inHand } = this.editor;
    const why = given ? label("tradeIsPending") : inHand.length && welcome.tilesLeft[inHand.length];
    this.edit(() => this.cancel());
    if (why) {
      this.#owner.say({ text: why, style: "bad" });
    }
    return !why;
  }

  /**
   * Does nothing to a frozen grid, and tells the player if the edit cannot be made.
   * @param {(editor: Editor) => void} change
   */
  edit(change) {
    if (this.isFrozen) {
      return;
    }
    try {
      change(this.editor);
    } catch (error) {
      if (!(error instanceof CannotEdit)) {
        throw error;
      }
      this.#owner.say({
        text: label(error.message, { tile: String(error.cause) }),
        style: "bad",
        hasTiles: true,
      });
    }
    this.#owner.onChange();
  }

  // The rest are for use inside `edit`.

  get isBusy() {
    return this.mode !== "build" || this.chosen !== null || this.editor.carriedCount > 0;
  }

  stopChoosing() {
    [this.mode, this.chosen] = ["build", null];
  }

  cancel() {
    this.stopChoosing();
    this.editor.putBack();
  }

  /** @param {number} slot */
  choose(slot) {
    this.cancel();
    if (!this.editor.inHand.includes(this.editor.hand[slot] ?? "")) {
      throw new CannotEdit("tradeIsPending"); // Only the tile given shows in a slot without being in hand.
    }
    this.chosen = slot;
  }

  /** @param {number} slot */
  tapHand(slot) {
    if (this.mode === "trade") {
      this.name(this.editor.hand[slot] ?? "");
    } else if (slot === this.chosen) {
      this.cancel();
    } else {
      this.choose(slot);
    }
  }

  /** A first tap on a tile lifts it, a second lifts its group, and a third lets go. @param {Cell} cell */
  tapCell(cell) {
    const { editor } = this;
    const tile = editor.grid[cell];
    if (this.mode === "trade") {
      return tile ? this.offer(tile, cell) : this.cancel();
    }
    const isAgain = cell === editor.cursor && editor.carriedCount === 1;
    editor.cursor = cell;
    if (isAgain) {
      editor.lift(true);
      return editor.carriedCount > 1 || this.cancel();
    }
    return this.isBusy ? this.putDown() : tile && editor.lift();
  }

  /** Places or drops at the cursor. */
  putDown() {
    const tile = this.chosenTile;
    this.stopChoosing();
    if (tile) {
      this.editor.place(tile);
    } else {
      this.editor.drop();
    }
  }

  /** @param {Tile} tile */
  name(tile) {
    const { mode } = this;
    this.cancel();
    if (mode === "build") {
      this.editor.place(tile);
    } else if (mode === "find") {
      this.editor.find(tile);
    } else {
      this.offer(tile, this.editor.copyToGive(tile));
    }
  }

  /** Asks whether to trade the copy at a cell, or one from the hand. @param {Tile} tile @param {Cell | null} cell */
  offer(tile, cell) {
    const ask = {
      question: label("trade"),
      about: label("confirmTrade", { tile }),
      no: label("cancel"),
    };
    this.cancel();
    this.#offeredAt = cell;
    this.#owner.ask({ label: label("trade"), do: "trade", text: tile, ask });
  }

  /** Trades the tile that is picked up, or else the next that is named. */
  trade() {
    const { editor, chosenTile, mode } = this;
    const [lifted = null] = editor.carriedCount === 1 ? editor.liftedFrom : [];
    const tile = chosenTile ?? editor.grid[lifted ?? ""];
    this.cancel();
    if (editor.given || !this.building.tokens) {
      throw new CannotEdit(editor.given ? "tradeIsPending" : "noToken");
    }
    if (tile) {
      this.offer(tile, lifted);
    } else if (mode !== "trade") {
      this.mode = "trade";
    }
  }

  undo() {
    this.cancel();
    this.editor.undo();
  }

  /** While the player is choosing, this only ends the choice, and the grid stays as it is. */
  takeBack() {
    if (this.mode === "build" && this.chosen === null) {
      this.editor.takeBack();
    }
    this.stopChoosing();
  }

  /** Takes back only what is lifted, since a finger has no cursor. */
  takeBackLifted() {
    this.stopChoosing();
    if (!this.editor.carriedCount) {
      throw new CannotEdit("chooseFirst");
    }
    this.editor.takeBack();
  }

  /** Lifts the group at the cursor, or drops the one that is carried. */
  carryGroup() {
    this.stopChoosing();
    if (this.editor.carriedCount > 1) {
      this.editor.drop();
    } else {
      this.editor.lift(true);
    }
  }

  /** Turns the group where it lies, if it has room, since a finger has no Enter. */
  pivotInPlace() {
    const { editor } = this;
    if (editor.carriedCount < 2) {
      this.#liftNearestGroup();
    }
    editor.pivot();
    if (editor.hasRoom) {
      editor.drop();
      editor.lift(true);
    }
  }

  /** Lifts or drops a group for a finger, which has no cursor. */
  toggleGroup() {
    if (this.editor.carriedCount > 1) {
      this.editor.drop();
    } else {
      this.#liftNearestGroup();
    }
  }

  /** Lifts the group of the lifted tile or, if none is picked up, of the one placed last. */
  #liftNearestGroup() {
    const { editor, chosen } = this;
    this.cancel();
    if (chosen !== null) {
      throw new CannotEdit("chooseFirst");
    }
    if (!(editor.cursor in editor.grid)) {
      editor.cursor = Object.keys(editor.grid).at(-1) ?? editor.cursor;
    }
    editor.lift(true);
  }
}
