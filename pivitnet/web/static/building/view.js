/** The race and the lesson: the board, the hand and the tools, beside the rivals or the teaching. */

/** @import {Seat} from "../seat.js" */
/** @import {SeatView} from "../types.js" */
/** @import {Builder} from "./builder.js" */

import { button, classes, html, set, update } from "../dom.js";
import { icon } from "../icons.js";
import { sentence } from "../tiles.js";
import { chatLines, notesView, rival } from "../views/parts.js";
import { label } from "../words.js";
import { Board } from "./board.js";
import { Gestures } from "./gestures.js";
import { Hand } from "./hand.js";
import { Keys } from "./keys.js";

/** @type {[name: "undo" | "takeBack" | "group" | "pivot" | "trade", edit: (builder: Builder) => void][]} */
const TOOLS = [
  ["undo", (builder) => builder.undo()],
  ["takeBack", (builder) => builder.takeBackLifted()],
  ["group", (builder) => builder.toggleGroup()],
  ["pivot", (builder) => builder.pivotInPlace()],
  ["trade", (builder) => builder.trade()],
];

export class BuildingView {
  #board = new Board(() => this.draw());
  #hand = new Hand();
  #keys = new Keys();
  #aside = html("aside");
  #tools = html("div", "tools");
  /** The status line goes between these two. */
  above = html("div", "contents", this.#aside, this.#board.element);
  below = html("div", "contents", this.#hand.element, this.#tools);
  #round = "";
  #seat;

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    const gestures = new Gestures(
      this.#board,
      this.#hand.element,
      () => seat.builder,
      () => this.draw(),
    );
    this.below.append(gestures.floating);
    for (const part of [this.above, this.below]) {
      // A button that had the focus would take Enter from the grid.
      part.addEventListener("mousedown", (event) => event.preventDefault());
    }
  }

  draw() {
    const { builder, seated } = this.#seat;
    set(this.above, { hidden: !builder });
    set(this.below, { hidden: !builder });
    if (!builder || !seated) {
      this.#board.clear();
      update(this.#hand.element, null, () => []);
      return;
    }
    if (this.#round !== builder.building.round) {
      this.#round = builder.building.round;
      this.#board.camera.reset();
    }
    this.#board.draw(builder, seated.lesson?.suggested ?? []);
    this.#hand.draw(builder);
    this.#drawTools(builder, this.#seat.buttons.length > 0);
    update(this.#aside, [seated.lesson ?? seated.table, seated.notes], () => [
      notesView(seated.notes),
      ...aside(seated),
    ]);
  }

  /** @param {string} key @returns {boolean} Whether it was one of ours. */
  key(key) {
    const { builder } = this.#seat;
    if (builder && this.#keys.take(builder, key)) {
      this.#board.camera.isManual = false;
      return true;
    }
    return key === "d" && this.#claim();
  }

  #claim() {
    const { builder } = this.#seat;
    const canClaim = builder !== null && !builder.isFrozen;
    if (canClaim && builder.finish()) {
      this.#seat.ask("claim");
    }
    return canClaim;
  }

  /** @param {Builder} builder @param {boolean} givesWay To the button that takes a claim back, or returns the stick. */
  #drawTools({ building, isFrozen, mode, editor }, givesWay) {
    update(this.#tools, building.tokens, () => [
      ...TOOLS.map(([name, edit]) => {
        const act = () =>
          this.#seat.builder?.edit(() => this.#seat.builder && edit(this.#seat.builder));
        const tokens =
          name === "trade" &&
          html("span", { class: "badge", "aria-hidden": "true" }, String(building.tokens));
        return button(
          { class: "tool", name, title: tokens && `${label("tokens")}: ${building.tokens}` },
          act,
          icon(name),
          html("span", {}, label(name)),
          tokens,
        );
      }),
      button({ name: "done" }, () => this.#claim(), label("done")),
    ]);
    /** @type {Record<string, boolean>} */
    const pressed = { group: editor.carriedCount > 1, trade: mode === "trade" };
    for (const tool of this.#tools.querySelectorAll("button")) {
      set(tool, {
        disabled: isFrozen,
        "aria-pressed": tool.name in pressed && String(pressed[tool.name]),
      });
      if (tool.name === "done") {
        const isDue = !editor.inHand.length && !editor.given;
        set(tool, {
          class: classes({ primary: isDue, plain: !isDue, calling: isDue && building.awaitsClaim }),
        });
      }
    }
    set(this.#tools, { hidden: givesWay });
  }
}

/** @param {SeatView} view */
function aside({ lesson, table }) {
  if (lesson) {
    return [
      html("p", "teaching", ...sentence({ text: lesson.explanation, style: "", hasTiles: true })),
    ];
  }
  const rivals = table.players.filter((player) => !player.isYou);
  return [html("ul", "rivals", ...rivals.map((player) => rival(player, table))), chatLines(table)];
}
