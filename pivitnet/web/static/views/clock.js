/** The round's clock, which runs on by itself between the server's answers. */

/** @import {Timer} from "../types.js" */

import { html, update } from "../dom.js";
import { lettered } from "../tiles.js";

const TICK_MS = 200;

export class Clock {
  element = html("span", { class: "clock", role: "timer" });
  /** The countdown's large figure. */
  seconds = html("div", "seconds");
  /** @type {Timer | null} */
  #timer = null;
  #setMs = 0;

  constructor() {
    setInterval(() => this.#draw(), TICK_MS);
  }

  /** @param {Timer | null} timer */
  set(timer) {
    [this.#timer, this.#setMs] = [timer, performance.now()];
    this.#draw();
  }

  /** Time left if there is a deadline, else time taken. */
  #draw() {
    const { leftMs = null, elapsedMs = null } = this.#timer ?? {};
    const sinceMs = performance.now() - this.#setMs;
    const left = leftMs ? Math.ceil(Math.max(0, leftMs - sinceMs) / 1000) : null;
    const shown = left ?? (elapsedMs === null ? null : Math.floor((elapsedMs + sinceMs) / 1000));
    update(this.element, shown, () => [
      shown !== null && `${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}`,
    ]);
    update(this.seconds, left, () => [left !== null && lettered(String(left || 1))]);
  }
}
