/** The terminal's keys, for a laptop. */

/** @import {Builder} from "./builder.js" */

import { COLOURS, WILD } from "../tiles.js";
import { plus } from "./cells.js";
import { CannotEdit } from "./editor.js";

/** @type {Record<string, string>} */
const ARROWS = { arrowup: "-1,0", arrowdown: "1,0", arrowleft: "0,-1", arrowright: "0,1" };
/** On a French keyboard, digits need Shift. @type {Record<string, string>} */
const AZERTY = { "&": "1", é: "2", '"': "3", "'": "4", "(": "5", "-": "6", "§": "6" };

const redo = plainly((builder) => builder.editor.redo());

/** `c-` is Ctrl, `m-` Cmd and `s-` Shift. @type {Record<string, (builder: Builder) => void>} */
const EDITS = {
  enter: confirm,
  backspace: (builder) => builder.takeBack(),
  delete: (builder) => builder.takeBack(),
  u: (builder) => builder.undo(),
  "c-z": (builder) => builder.undo(),
  "m-z": (builder) => builder.undo(),
  "c-r": redo,
  "c-y": redo,
  "c-s-z": redo,
  "m-s-z": redo,
  v: plainly((builder) => builder.editor.pivot()),
  m: (builder) => builder.carryGroup(),
  t: (builder) => builder.trade(),
  w: (builder) => builder.name(WILD),
  "*": (builder) => builder.name(WILD),
  f: (builder) => {
    builder.cancel();
    builder.mode = "find";
  },
};

export class Keys {
  /** The one that a digit would place. */
  #colour = "";

  /** @param {Builder} builder @param {string} pressed @returns {boolean} Whether the key was one of ours. */
  take(builder, pressed) {
    const key = AZERTY[pressed] ?? pressed;
    const edit = this.#editFor(builder, key);
    if (!edit || builder.isFrozen) {
      return false;
    }
    builder.edit(() => {
      builder.showsCursor = true;
      edit(builder);
    });
    return true;
  }

  /** @param {Builder} builder @param {string} key @returns {((builder: Builder) => void) | undefined} */
  #editFor(builder, key) {
    const step = ARROWS[key];
    if (step) {
      return () => arrow(builder, step);
    }
    if (/^[1-6]$/.test(key)) {
      return () => (this.#colour ? builder.name(this.#colour + key) : refuse("colourFirst"));
    }
    if (/^[a-z]$/.test(key) && key !== "w") {
      this.#colour = COLOURS.includes(key) ? key : "";
    }
    if (/^[a-z0-9]$/.test(key) && !(key in EDITS) && !"dh".includes(key)) {
      return () => this.#colour === key || refuse("tileKeys");
    }
    return key === "escape" && builder.isBusy ? () => builder.cancel() : EDITS[key];
  }
}

/** Ends any choosing, trading or finding first. @param {(builder: Builder) => void} edit */
function plainly(edit) {
  return (/** @type {Builder} */ builder) => {
    builder.stopChoosing();
    edit(builder);
  };
}

/** Enter places or drops, or else lifts, or else begins to choose. @param {Builder} builder */
function confirm(builder) {
  const { editor, chosenTile } = builder;
  const tile = chosenTile ?? editor.grid[editor.cursor];
  if (builder.mode === "trade") {
    builder.offer(tile ?? refuse("chooseTrade"), chosenTile ? null : editor.cursor);
  } else if (builder.isBusy) {
    builder.putDown();
  } else if (tile) {
    editor.lift();
  } else if (editor.inHand[0]) {
    builder.choose(editor.hand.indexOf(editor.inHand[0]));
  }
}

/** Moves the cursor or, while choosing, the choice. @param {Builder} builder @param {string} step */
function arrow(builder, step) {
  const { editor, chosenTile } = builder;
  const faces = [...new Set(editor.inHand)];
  if (chosenTile || (builder.mode === "trade" && faces.length)) {
    const next = faces.indexOf(chosenTile ?? "") + (step.includes("-") ? -1 : 1);
    builder.chosen = editor.hand.indexOf(faces.at(next % faces.length) ?? "");
  } else {
    editor.cursor = plus(editor.cursor, step);
  }
}

/** @param {string} why @returns {never} */
function refuse(why) {
  throw new CannotEdit(why);
}
