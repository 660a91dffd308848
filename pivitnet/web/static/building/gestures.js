/** Turns fingers and the mouse into edits: taps, drags, holds, pans and pinches. */

/** @import {Cell} from "../types.js" */
/** @import {Board} from "./board.js" */
/** @import {Builder} from "./builder.js" */

import { html, styled } from "../dom.js";
import { face } from "../tiles.js";

/**
 * @typedef {object} Press
 * @property {PointerEvent} first
 * @property {number | null} slot The tile of the hand that it began on.
 * @property {Cell | null} cell The tile of the grid that it began on.
 * @property {boolean} hasMoved
 * @property {number} holdTimer
 */

const SLOP = 9;
const HOLD_MS = 400;
const RIGHT_BUTTON = 2;

export class Gestures {
  /** The tile that follows the finger. */
  floating = html("div", "floating");
  /** @type {Map<number, PointerEvent>} The latest of each pointer that is down. */
  #pointers = new Map();
  /** @type {Press | null} */
  #press = null;
  /** The click that ends a drag or a hold is no tap. */
  #spoilsClick = false;
  #board;
  #hand;
  #builder;
  #redraw;

  /** @param {Board} board @param {HTMLElement} hand @param {() => Builder | null} builder @param {() => void} redraw */
  constructor(board, hand, builder, redraw) {
    this.#board = board;
    this.#hand = hand;
    this.#builder = builder;
    this.#redraw = redraw;
    for (const element of [board.element, hand]) {
      element.addEventListener("pointerdown", (event) => this.#down(event));
      // Taps are clicks, which a screen reader makes too.
      element.addEventListener("click", (event) => this.#tap(event));
      // Else Chromium takes a quick drag for a fling, and swallows the tap that follows it.
      element.addEventListener(
        "touchmove",
        (event) => this.#spoilsClick && event.preventDefault(),
        { passive: false },
      );
      element.addEventListener("touchend", (event) => this.#clickFor(event));
      element.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    board.element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => this.#up(event));
  }

  /**
   * On a double tap iOS zooms, whatever `touch-action` says, unless the touch is cancelled
   * (WebKit bug 218015). A cancelled touch makes no click, so this makes one.
   * @param {TouchEvent} event
   */
  #clickFor(event) {
    const { clientX, clientY } = event.changedTouches[0] ?? {};
    if (event.cancelable) {
      event.preventDefault();
      if (!this.#spoilsClick) {
        const click = new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY });
        event.target?.dispatchEvent(click);
      }
    }
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const [builder, { slot, cell }] = [this.#builder(), targetOf(event)];
    if (this.#spoilsClick && event.detail) {
      return;
    }
    builder?.edit((editor) => {
      builder.showsCursor = false;
      if (cell !== null) {
        builder.tapCell(cell);
      } else if (slot !== null) {
        builder.tapHand(slot);
      } else if (event.currentTarget === this.#hand) {
        editor.putBack(); // It missed a tile of the hand.
      }
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.isPrimary) {
      this.#pointers.clear();
    }
    this.#endPress(null);
    this.#pointers.set(event.pointerId, event);
    this.#spoilsClick = this.#pointers.size > 1;
    const [builder, { slot, cell }] = [this.#builder(), targetOf(event)];
    if (!builder || this.#pointers.size > 1 || (slot === null && cell === null)) {
      return;
    }
    const { resting, carried } = builder.editor;
    const held =
      cell !== null && (cell in resting || cell in carried) && !builder.isFrozen ? cell : null;
    const holdTimer = held === null ? 0 : setTimeout(() => this.#liftGroup(builder, held), HOLD_MS);
    this.#press = { first: event, slot, cell: held, hasMoved: false, holdTimer };
    if (held !== null && event.button === RIGHT_BUTTON) {
      this.#liftGroup(builder, held);
    }
  }

  /** @param {Builder} builder @param {Cell} cell */
  #liftGroup(builder, cell) {
    const { editor } = builder;
    if (builder.chosen === null && !(editor.carriedCount > 1 && cell in editor.carried)) {
      this.#spoilsClick = true;
      builder.edit(() => {
        builder.cancel();
        editor.cursor = cell;
        editor.lift(true);
      });
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [last, press, builder] = [
      this.#pointers.get(event.pointerId),
      this.#press,
      this.#builder(),
    ];
    if (!last || !builder || (press && !press.hasMoved && distance(press.first, event) < SLOP)) {
      return;
    }
    const other = [...this.#pointers.values()].find((pointer) => pointer !== last);
    this.#pointers.set(event.pointerId, event);
    if (press && !press.hasMoved) {
      this.#beginDrag(builder, press);
    }
    if (this.#board.isDragging) {
      this.#drag(builder, event);
    } else if (other || press?.slot === null) {
      this.#steer(last, event, other);
    }
  }

  /** @param {Builder} builder @param {Press} press */
  #beginDrag(builder, press) {
    const { slot, cell } = press;
    press.hasMoved = this.#spoilsClick = true;
    clearTimeout(press.holdTimer);
    if (slot === null && cell === null) {
      return;
    }
    builder.edit((editor) => {
      if (slot !== null) {
        builder.choose(slot);
      } else if (cell !== null && cell in editor.carried) {
        editor.holdBy(cell);
      } else if (cell !== null) {
        builder.cancel();
        editor.cursor = cell;
        editor.lift();
      }
      const tile = builder.chosenTile ?? editor.carried[editor.cursor] ?? "";
      this.floating.replaceChildren(face(tile));
      this.#board.isDragging = true;
    });
  }

  /** @param {Builder} builder @param {PointerEvent} event */
  #drag(builder, event) {
    const cell = this.#cellAt(event);
    styled(this.floating, { x: `${event.clientX}px`, y: `${event.clientY}px` });
    if (builder.showsCursor !== (cell !== null) || (cell && cell !== builder.editor.cursor)) {
      builder.showsCursor = cell !== null;
      builder.editor.cursor = cell ?? builder.editor.cursor;
      this.#redraw();
    }
  }

  /** Pans, and with another finger down, zooms. @param {PointerEvent} from @param {PointerEvent} to @param {PointerEvent} [other] */
  #steer(from, to, other) {
    const [{ camera }, share] = [this.#board, other ? 0.5 : 1];
    camera.pan((to.clientX - from.clientX) * share, (to.clientY - from.clientY) * share);
    if (other && distance(from, other) > 0) {
      const middle = {
        clientX: (to.clientX + other.clientX) / 2,
        clientY: (to.clientY + other.clientY) / 2,
      };
      const { x, y } = this.#board.pointOf(middle);
      camera.zoom(distance(to, other) / distance(from, other), x, y);
    }
    this.#redraw();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (this.#pointers.delete(event.pointerId)) {
      this.#endPress(event.type === "pointerup" ? event : null);
    }
  }

  /** What has no room where it is let go, goes back. @param {PointerEvent | null} event Null if it was called off. */
  #endPress(event) {
    const builder = this.#builder();
    clearTimeout(this.#press?.holdTimer);
    this.#press = null;
    if (!this.#board.isDragging) {
      return;
    }
    this.#board.isDragging = false;
    this.floating.replaceChildren();
    builder?.edit((editor) => {
      const cell = event && this.#cellAt(event);
      const under = event && document.elementFromPoint(event.clientX, event.clientY);
      builder.showsCursor = false;
      try {
        if (cell && builder.isBusy) {
          editor.cursor = cell;
          builder.putDown();
        } else if (editor.carriedCount && this.#hand.contains(under)) {
          editor.takeBack();
        }
      } finally {
        builder.cancel();
      }
    });
  }

  /** A trackpad's pinch comes as a wheel with Ctrl. @param {WheelEvent} event */
  #wheel(event) {
    const { x, y } = this.#board.pointOf(event);
    event.preventDefault();
    if (event.ctrlKey) {
      this.#board.camera.zoom(Math.exp(-event.deltaY / 200), x, y);
    } else {
      this.#board.camera.pan(-event.deltaX, -event.deltaY);
    }
    this.#redraw();
  }

  /** @param {PointerEvent} event */
  #cellAt(event) {
    const { x, y } = this.#board.pointOf(event);
    return this.#board.camera.cellAt(x, y);
  }
}

/** @param {Event} event */
function targetOf({ target }) {
  const { slot, cell } = (target instanceof Element && target.closest("button")?.dataset) || {};
  return { slot: slot === undefined ? null : Number(slot), cell: cell ?? null };
}

/** @param {PointerEvent} one @param {PointerEvent} other */
function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
