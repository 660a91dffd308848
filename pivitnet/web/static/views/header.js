/** The top of every seated view: where we are, the sticks, the clock, chat and the menu. */

/** @import {Line, SeatView, View} from "../types.js" */
/** @import {Menus} from "./menus.js" */

import { button, classes, html, set, update } from "../dom.js";
import { icon } from "../icons.js";
import { label } from "../words.js";
import { Clock } from "./clock.js";

const ALERT_MS = 4000;
const BUZZ_MS = 120;

export class Header {
  clock = new Clock();
  #title = html("div", "heading");
  #sticks = html("span", { class: "sticks", role: "img" });
  #buttons = html("span");
  #alert = html("div", { class: "alert", role: "alert" });
  element = html(
    "header",
    {},
    this.#title,
    this.#sticks,
    this.clock.element,
    this.#buttons,
    this.#alert,
  );
  #alertTimer = 0;
  #menus;

  /** @param {Menus} menus */
  constructor(menus) {
    this.#menus = menus;
  }

  /** @param {View | null} view */
  draw(view) {
    const seated = view && "table" in view ? view : null;
    const [title, detail] = seated ? headingOf(seated) : ["", ""];
    const sticks =
      seated?.stage === "race" || seated?.stage === "watching" ? seated.table.sticks : [];
    const left = sticks.filter((stick) => !stick.isTaken).map((stick) => stick.points);
    const hasUnread = this.#menus.hasUnreadChat;
    set(this.element, {
      hidden: !seated,
      class: classes({ alarm: seated?.table.alarm && !seated.practice?.about }),
    });
    update(this.#title, [title, detail], () => [html("h1", {}, title), html("small", {}, detail)]);
    set(this.#sticks, {
      hidden: !sticks.length,
      "aria-label": `${label("sticks")} ${left.join(", ")}`,
    });
    update(this.#sticks, sticks, () =>
      sticks.map(({ points, isTaken }) => html("b", classes({ taken: isTaken }), String(points))),
    );
    update(this.#buttons, [Boolean(seated), hasUnread], () => [
      seated &&
        button(
          { class: classes({ round: true, unread: hasUnread }), "aria-label": label("chat") },
          () => this.#menus.chat(),
          icon("chat"),
        ),
      button(
        { class: "round", "aria-label": label("menu") },
        () => this.#menus.open(),
        icon("menu"),
      ),
    ]);
  }

  /** Shows an alert over the header, so that no tile moves. @param {Line | null} line */
  alert(line) {
    clearTimeout(this.#alertTimer);
    this.#alert.replaceChildren(line?.text ?? "");
    this.#alertTimer = setTimeout(() => this.#alert.replaceChildren(), ALERT_MS);
    if (navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(BUZZ_MS);
    }
  }
}

/** @param {SeatView} view @returns {[string, string]} */
function headingOf({ practice, table, stage }) {
  if (practice && (practice.about || !table.alarm)) {
    return [practice.title, practice.detail];
  }
  return table.alarm
    ? [label("lastMinute"), table.alarm]
    : [table.title, stage === "lobby" ? "" : table.progress];
}
