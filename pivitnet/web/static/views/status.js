/** The line that says what just happened, or else how things stand. Chat has its own, above. */

/** @import {Line} from "../types.js" */

import { html, update } from "../dom.js";
import { sentence } from "../tiles.js";

const SHOWN_MS = 4000;

export class StatusLine {
  element = html("div", { class: "status", role: "status" });
  /** @type {Line | null} */
  #message = null;
  /** @type {Line | null} */
  #standing = null;
  /** @type {Line | null} */
  #chat = null;
  /** @type {Line | null} */
  #trouble = null;
  #timer = 0;
  #chatTimer = 0;

  /** Trouble never hides the answer to a tap. @param {Line | null} standing @param {Line | null} trouble */
  draw(standing, trouble) {
    [this.#standing, this.#trouble] = [standing, trouble];
    const [chat, lines] = [this.#chat, [trouble, this.#message ?? standing]];
    update(this.element, [chat, lines], () => [
      chat && html("p", "said", chat.text),
      ...lines.map((line) => line && html("p", line.style, ...sentence(line))),
    ]);
  }

  /** Shows a message until the next touch or key, or for a moment. @param {Line | null} message */
  say(message) {
    clearTimeout(this.#timer);
    this.#timer = message ? setTimeout(() => this.say(null), SHOWN_MS) : 0;
    this.#message = message;
    this.draw(this.#standing, this.#trouble);
  }

  /** Shows a line of chat for as long as a message. @param {Line | null} line */
  chat(line) {
    clearTimeout(this.#chatTimer);
    this.#chatTimer = line ? setTimeout(() => this.chat(null), SHOWN_MS) : 0;
    this.#chat = line;
    this.draw(this.#standing, this.#trouble);
  }

  clear() {
    this.chat(null);
    this.say(null);
  }
}
