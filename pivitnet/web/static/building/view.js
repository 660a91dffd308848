/** The race and practice: the board, the hand and the tools, beside the rivals or the teaching. */

/** @import {Child} from "../dom.js" */
/** @import {Seat} from "../seat.js" */
/** @import {SeatView} from "../types.js" */
/** @import {Menus} from "../views/menus.js" */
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

  #menus;

  /** @param {Seat} seat @param {Menus} menus */
  constructor(seat, menus) {
    this.#seat = seat;
    this.#menus = menus;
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
    this.#board.draw(builder);
    this.#hand.draw(builder);
    this.#drawTools(builder, this.#seat.buttons.length > 0);
    const hint = builder.building.hasHints && seated.stage !== "lesson" && this.#hint;
    const { practice, table, notes, summons } = seated;
    update(this.#aside, [practice?.about ?? table, notes, summons, hint], () => [
      notesView(notes, summons, this.#menus),
      ...aside(seated, hint && button("chip", () => this.#menus.pick(hint), hint.label)),
    ]);
  }

  /** The menu's may have a question before it. In a race there is none, and the server says why. */
  get #hint() {
    const asked = this.#seat.seated?.menu.find((choice) => choice.text === "hint");
    return asked ?? { label: label("hint"), do: "hint", text: "" };
  }

  /** @param {string} key @returns {boolean} Whether it was one of ours. */
  key(key) {
    const { builder } = this.#seat;
    if (builder && this.#keys.take(builder, key)) {
      this.#board.camera.isManual = false;
      return true;
    }
    if (builder && key === "h") {
      this.#menus.pick(this.#hint);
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

/** @param {SeatView} view @param {Child} hint */
function aside({ practice, table, stage }, hint) {
  if (practice?.about) {
    const text = sentence({ text: practice.about, style: "", hasTiles: true });
    return [
      html("div", stage === "lesson" ? "teaching" : "coaching", html("p", {}, ...text), hint),
    ];
  }
  const rivals = table.players.filter((player) => !player.isYou);
  const list = html("ul", "rivals", ...rivals.map((player) => rival(player, table)));
  return [hint ? html("div", "coaching", list, hint) : list, chatLines(table)];
}
