/**
 * Draws the hand. A tile that is placed leaves its slot empty, so the others do not move, until
 * those that are left fit one row. They then close up, once, and the board takes the room.
 */

/** @import {Tile} from "../types.js" */
/** @import {Builder} from "./builder.js" */

import { classes, html, set, update } from "../dom.js";
import { face } from "../tiles.js";
import { label, welcome } from "../words.js";

const ROW = 8;

export class Hand {
  element = html("div", { class: "hand", role: "group", "data-hand": "" });
  /** Of twins, it is the one that was picked up that leaves. */
  #lastChosen = -1;
  /** @type {Set<number> | null} The slots that are on show, if the hand is one row. */
  #row = null;

  /** @param {Builder} builder */
  draw({ editor, building, chosen }) {
    const { hand } = editor;
    this.#lastChosen = chosen ?? this.#lastChosen;
    update(this.element, hand, () =>
      hand.map((tile, slot) =>
        html("div", "slot", html("button", { type: "button", "data-slot": slot }, face(tile))),
      ),
    );
    const shown = [...this.#slotsHeld(hand, [...editor.inHand, editor.given ?? []].flat(), chosen)];
    const [held, given] = [new Set(shown), editor.given ? shown.at(-1) : undefined];
    if (hand.length <= 2 * ROW || held.size > ROW) {
      this.#row = null;
    } else if (!this.#row || shown.some((slot) => !this.#row?.has(slot))) {
      this.#row = held;
    }
    for (const [slot, element] of this.element.querySelectorAll("button").entries()) {
      set(element.parentElement ?? element, { hidden: this.#row !== null && !this.#row.has(slot) });
      const tile = held.has(slot) ? hand[slot] : undefined;
      set(element, {
        class: classes({ misfit: tile && building.misfits.includes(tile), given: slot === given }),
        hidden: !tile,
        "data-tile": tile,
        "aria-label": tile && welcome.tiles[tile],
        "aria-pressed": String(slot === chosen),
      });
    }
    set(this.element, {
      "aria-label": label("hand"),
      class: classes({ hand: true, row: this.#row }),
    });
  }

  /** @param {Tile[]} hand @param {Tile[]} inHand @param {number | null} chosen */
  #slotsHeld(hand, inHand, chosen) {
    const buttons = this.element.querySelectorAll("button");
    const claim = (/** @type {number} */ slot) =>
      slot === chosen ? 3 : buttons[slot]?.hidden ? 0 : slot === this.#lastChosen ? 1 : 2;
    const slots = [...hand.keys()].sort((a, b) => claim(b) - claim(a));
    const held = new Set();
    for (const tile of inHand) {
      held.add(slots.find((slot) => hand[slot] === tile && !held.has(slot)));
    }
    return held;
  }
}
