/** Shows the view of the seat's stage, inside the parts that every stage has. */

/** @import {Child} from "./dom.js" */
/** @import {Line, View} from "./types.js" */

import { ScreenAwake } from "./awake.js";
import { BuildingView } from "./building/view.js";
import { button, html, set, update } from "./dom.js";
import { DoubleTap } from "./double_tap.js";
import { memory, remember } from "./memory.js";
import { Seat } from "./seat.js";
import { eveningBanner } from "./views/evening.js";
import { Header } from "./views/header.js";
import { joinView, noticeView } from "./views/join.js";
import { lobbyView } from "./views/lobby.js";
import { Menus } from "./views/menus.js";
import { countdownView, watchingView } from "./views/onlooker.js";
import { notesView } from "./views/parts.js";
import { practisedView } from "./views/practice.js";
import { scoreView } from "./views/score.js";
import { StatusLine } from "./views/status.js";
import { label, nextLanguage, speak } from "./words.js";

export class App {
  #root;
  #banner = html("div", "contents");
  #notes = html("div", "contents");
  #stageView = html("div", "contents");
  #main = html("main", {}, this.#notes, this.#banner, this.#stageView);
  #buttons = html("div", "buttons");
  #status = new StatusLine();
  #awake = new ScreenAwake();
  #header;
  #building;
  #stage = "";
  #isInAnotherTab = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.seat = new Seat({
      draw: () => this.draw(),
      setTimer: (timer) => this.#header.clock.set(timer),
      say: (line) => {
        this.#status.say(line);
        this.menus.sheet.say(line);
      },
      chat: (line) => this.#status.chat(line),
      alert: (line) => this.#header.alert(line),
      ask: (choice) => this.menus.pick(choice),
      hasSheet: () => this.menus.sheet.element.open,
    });
    this.menus = new Menus(this.seat, () => this.switchLanguage());
    this.#header = new Header(this.menus);
    this.#building = new BuildingView(this.seat, this.menus);
    root.append(this.#header.element, this.#main, this.#building.above, this.#status.element);
    root.append(this.#building.below, this.#buttons, this.menus.sheet.element, this.#awake.element);
    new DoubleTap(root, this.menus.sheet.element);
    addEventListener("pointerdown", () => this.#touch(), true);
    addEventListener("pointermove", (event) => event.buttons && this.seat.touch(), true);
    addEventListener("keydown", (event) => this.#key(event));
  }

  draw() {
    const { view, seated } = this.seat;
    const stage = view?.stage ?? "join";
    speak(view?.language ?? memory.language); // The server words the view, and our labels follow.
    if (stage !== this.#stage) {
      this.#begin(stage);
    }
    this.#awake.want(view !== null);
    this.#header.draw(view);
    const evening = (["lobby", "score", "watching"].includes(stage) && seated?.evening) || null;
    update(this.#banner, evening, () => [eveningBanner(evening, this.menus)]);
    const notes = (!this.seat.builder && seated?.notes) || [];
    const summons = notes.length ? seated?.summons : null;
    update(this.#notes, [notes, summons], () => [notesView(notes, summons, this.menus)]);
    this.#drawMain(view);
    this.#building.draw();
    this.#drawStatus();
    this.#drawButtons();
    this.menus.sheet.draw();
  }

  switchLanguage() {
    remember({ language: nextLanguage().code });
    this.seat.link.hurry();
    this.draw();
    if (this.seat.link.isOffline && this.seat.view) {
      this.menus.sheet.close();
      this.#status.say({ text: label("languageWaits"), style: "title" });
    }
  }

  yieldToAnotherTab() {
    this.#isInAnotherTab = true;
    this.seat.stop();
  }

  /** @param {string} stage */
  #begin(stage) {
    this.#stage = stage;
    set(this.#root, { "data-stage": stage });
    this.#main.scrollTop = 0;
    this.#status.clear();
    if (["join", "countdown", "race"].includes(stage)) {
      this.menus.sheet.close();
    } else if (stage === "namesake") {
      this.menus.namesake();
    }
  }

  /** @param {View | null} view */
  #drawMain(view) {
    /** @param {unknown} data @param {() => Child[]} build */
    const show = (data, build) => update(this.#stageView, [view?.stage, data], build);
    switch (view?.stage) {
      case undefined:
        if (this.#isInAnotherTab) {
          const again = button("primary", () => location.reload(), label("playHere"));
          return show("tab", () => noticeView(label("otherTab"), again));
        }
        return show(this.seat.refusal, () => joinView(this));
      case "finding":
      case "namesake": {
        const leave = button("plain", () => this.seat.leave(), label("leave"));
        const text = this.seat.finding?.status?.text;
        return show(text, () =>
          noticeView(text ?? label("finding"), text ? undefined : leave, true),
        );
      }
      case "lobby":
        return show([view.table, view.menu, view.rules], () => lobbyView(view, this.menus));
      case "countdown":
        return show(null, () => countdownView(this.#header.clock));
      case "watching":
        return show([view.table.players, view.cards], () => watchingView(view));
      case "score":
        return show([view.table.players, view.cards, view.headline], () => scoreView(view));
      case "practised":
        return show([view.practice, view.cards], () => practisedView(view));
      default:
        return show(null, () => []);
    }
  }

  /** A button whose tap has no answer yet is shown as busy. */
  #drawButtons() {
    const { buttons } = this.seat;
    update(this.#buttons, buttons, () =>
      buttons.map((choice) =>
        button(choice.isUsual ? "primary" : "plain", () => this.menus.pick(choice), choice.label),
      ),
    );
    for (const [place, element] of [...this.#buttons.children].entries()) {
      set(element, { "aria-busy": this.seat.awaits(buttons[place]?.do ?? "") && "true" });
    }
  }

  #drawStatus() {
    const { view, seated, finding, builder, link } = this.seat;
    const own = this.#ownStatus();
    const keepsAGrid = builder && !own && !seated?.practice;
    const offline = { text: label(keepsAGrid ? "offline" : "reconnecting"), style: "bad" };
    const served = (seated && (finding?.status ?? seated.trouble)) ?? null;
    const trouble = link.isOffline && view ? offline : served;
    this.#status.draw(own ?? (trouble ? null : (seated?.status ?? null)), trouble);
  }

  /** What the page knows without its server. @returns {Line | null} */
  #ownStatus() {
    const { builder, link } = this.seat;
    const tile = builder?.editor.given;
    if (builder && this.seat.awaits("claim")) {
      return { text: label(link.isOffline ? "claimWaits" : "claimSent"), style: "title" };
    }
    const trading = tile && { text: label("tradeSent", { tile }), style: "title", hasTiles: true };
    return builder?.question ?? (trading || null);
  }

  #touch() {
    this.seat.touch();
    this.#status.clear();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    this.#touch();
    const isOnButton =
      event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key);
    if (!this.seat.view || this.menus.sheet.element.open || isOnButton || event.altKey) {
      return;
    }
    const isControl = event.ctrlKey || event.metaKey;
    const held = isControl ? `${event.metaKey ? "m" : "c"}-${event.shiftKey ? "s-" : ""}` : "";
    const key = `${held}${event.key.toLowerCase()}`;
    if (this.#building.key(key) || (!event.repeat && this.menus.key(key))) {
      event.preventDefault();
    }
  }
}
