/**
 * Keeps the second half of a double tap from acting on what the first half brought up.
 *
 * It needs no word from any sheet, question or view. For a moment after each tap it watches what
 * lies at that point, and when another control takes the place, covers the spot until the player
 * can have seen it. The rest of the page stays live. Enter is held back likewise, when the focus moves.
 */

import { html, set, styled } from "./dom.js";

const CONTROLS = "a, button, input, dialog";
/** Each of these counts as one control, since quick taps on them are how tiles move. */
const TILE_AREAS = ".board, .hand";
/** A question can take this long to come back from the server. */
const WATCHED_MS = 1000;
const COVERED_MS = 500;

export class DoubleTap {
  #covers;
  /** @type {{x: number, y: number, control: Element | null, atMs: number} | null} */
  #tap = null;
  /** @type {{focus: Element | null, atMs: number} | null} */
  #enter = null;
  #enterResumesMs = 0;
  #timer = 0;

  /** @param {HTMLElement} root @param {HTMLDialogElement} dialog It lies above all else, so it needs a cover of its own. */
  constructor(root, dialog) {
    this.#covers = [root, dialog].map((parent) => {
      const cover = html("div", { class: "cover", hidden: true });
      cover.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays.
      return parent.appendChild(cover);
    });
    addEventListener("click", (event) => this.#noteTap(event), true);
    addEventListener("keydown", (event) => this.#noteKey(event), true);
    const watched = { subtree: true, childList: true, attributeFilter: ["open", "hidden"] };
    new MutationObserver(() => this.#look()).observe(root, watched);
  }

  /** A click with no detail comes from a key or a screen reader. @param {MouseEvent} event */
  #noteTap({ clientX: x, clientY: y, detail, target }) {
    if (detail && !this.#covers.some((cover) => cover === target)) {
      this.#tap = { x, y, control: this.#controlAt(x, y), atMs: performance.now() };
    }
  }

  /** @param {KeyboardEvent} event */
  #noteKey(event) {
    if (event.key !== "Enter") {
      [this.#enter, this.#enterResumesMs] = [null, 0];
    } else if (event.repeat || performance.now() < this.#enterResumesMs) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      this.#enter = { focus: document.activeElement, atMs: performance.now() };
    }
  }

  #look() {
    const [tap, enter, nowMs] = [this.#tap, this.#enter, performance.now()];
    if (tap && nowMs - tap.atMs < WATCHED_MS) {
      const control = this.#controlAt(tap.x, tap.y);
      if (control && control !== tap.control) {
        this.#cover(tap.x, tap.y);
      }
      tap.control = control;
    }
    if (enter && nowMs - enter.atMs < WATCHED_MS && enter.focus !== document.activeElement) {
      [this.#enter, this.#enterResumesMs] = [null, nowMs + COVERED_MS];
    }
  }

  /** @param {number} x @param {number} y */
  #controlAt(x, y) {
    const top = document.elementsFromPoint(x, y).find((each) => !each.matches(".cover"));
    return top?.closest(TILE_AREAS) ?? top?.closest(CONTROLS) ?? null;
  }

  /** @param {number} x @param {number} y */
  #cover(x, y) {
    const show = (/** @type {boolean} */ isShown) => {
      for (const cover of this.#covers) {
        set(styled(cover, { x: `${x}px`, y: `${y}px` }), { hidden: !isShown });
      }
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => show(false), COVERED_MS);
    show(true);
  }
}
