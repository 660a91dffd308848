/** The one dialog, which rises from the foot of a phone. */

/** @import {Child} from "../dom.js" */

import { button, html, set, update } from "../dom.js";
import { icon } from "../icons.js";
import { label } from "../words.js";

/**
 * @typedef {object} Content
 * @property {string} title
 * @property {() => Child[]} body
 * @property {unknown} [data] The body is built again when this changes.
 * @property {boolean} [showsItsEnd] Whether it follows its last line, unless the reader has scrolled up.
 */

const NEAR_THE_END_PX = 40;

export class Sheet {
  #head = html("div", "head");
  #body = html("div", "body");
  #foot = html("div", "foot");
  #refusal = html("p", { class: "bad", role: "alert" });
  element = html(
    "dialog",
    {},
    html("div", "sheet", this.#head, this.#body, this.#refusal, this.#foot),
  );
  /** @type {() => Content | undefined} */
  #content = () => undefined;
  #opened = 0;
  #hasEntry = false;

  constructor() {
    this.element.addEventListener(
      "click",
      (event) => event.target === this.element && this.close(),
    );
    // An open sheet has an entry in the history, so that Back closes it. A sheet that was closed
    // by a tap leaves that for the next to use, and Back passes over it.
    addEventListener("popstate", () => {
      if (this.element.open) {
        this.close();
      } else if (this.#hasEntry && !history.state?.isSheet) {
        history.back();
      }
      this.#hasEntry = false;
    });
  }

  /**
   * @param {() => Content | undefined} content Asked anew at each view. If it has none, the sheet closes.
   * @param {Node[]} foot Built once, so that what is typed in it stays.
   */
  open(content, ...foot) {
    this.#content = content;
    this.#opened++;
    this.#refusal.textContent = "";
    this.#foot.replaceChildren(...foot);
    if (!this.element.open) {
      this.element.showModal();
      this.#hasEntry = true;
      history[history.state?.isSheet ? "replaceState" : "pushState"]({ isSheet: true }, "");
    }
    this.draw();
    this.#body.scrollTop = content()?.showsItsEnd ? this.#body.scrollHeight : 0;
    const first = this.#foot.querySelector("input, [autofocus]");
    (first instanceof HTMLElement ? first : this.element).focus();
  }

  /** The sheet covers the status line. @param {import("../types.js").Line} line */
  say({ text, style }) {
    this.#refusal.textContent = style === "bad" ? text : "";
  }

  close() {
    this.element.close();
  }

  draw() {
    const content = this.element.open ? this.#content() : undefined;
    if (!content) {
      this.close();
      return;
    }
    const closer = { class: "round", "aria-label": label("close") };
    set(this.element, { "aria-label": content.title, tabindex: -1 });
    update(this.#head, content.title, () => [
      html("h2", {}, content.title),
      button(closer, () => this.close(), icon("close")),
    ]);
    const { scrollTop, scrollHeight, clientHeight } = this.#body;
    update(this.#body, [this.#opened, content.data], content.body);
    if (content.showsItsEnd && this.#body.scrollHeight !== scrollHeight) {
      const wasAtItsEnd = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
      this.#body.scrollTop = wasAtItsEnd ? this.#body.scrollHeight : scrollTop;
    }
  }
}
