/** The menu, the questions and the chat. What a seat can ask for is the server's to say. */

/** @import {Seat} from "../seat.js" */
/** @import {Choice} from "../types.js" */

import { button, html } from "../dom.js";
import { icon } from "../icons.js";
import { memory } from "../memory.js";
import { sentence } from "../tiles.js";
import { label, nextLanguage, welcome } from "../words.js";
import { standingsView } from "./evening.js";
import { helpView } from "./help.js";
import { labelled, nameField } from "./join.js";
import { chatLines } from "./parts.js";
import { Sheet } from "./sheet.js";

export class Menus {
  sheet = new Sheet();
  #lastRead = "";
  #halfTyped = "";
  #seat;
  #switchLanguage;

  /** @param {Seat} seat @param {() => void} switchLanguage */
  constructor(seat, switchLanguage) {
    this.#seat = seat;
    this.#switchLanguage = switchLanguage;
    this.sheet.element.addEventListener("close", () => {
      if (seat.view?.stage === "namesake" && !this.sheet.element.open) {
        seat.leave();
      }
    });
  }

  get hasUnreadChat() {
    const last = this.#seat.seated?.table.chat.at(-1);
    const you = this.#seat.seated?.table.players.find((player) => player.isYou);
    return last !== undefined && last[0] !== you?.name && String(last) !== this.#lastRead;
  }

  get #offered() {
    return withSubmenus([...this.#seat.buttons, ...(this.#seat.seated?.menu ?? [])]);
  }

  /** @param {string} key @returns {boolean} Whether it was one of ours. */
  key(key) {
    const [{ buttons }, menu] = [this.#seat, this.#offered];
    /** @type {Record<string, Choice | undefined>} */
    const choices = {
      enter: buttons.find((choice) => choice.isUsual),
      d: buttons.find((choice) => choice.do === "return"),
      u: buttons.find((choice) => choice.do === "take_back"),
      e: menu.find((choice) => choice.do === "enter"),
      s: menu.find((choice) => choice.do === "standings"),
      k: buttons.find((choice) => choice.do === "keep"),
      h: buttons.find((choice) => choice.do === "head_start"),
      l: menu.find((choice) => choice.text === "lesson"),
      n: menu.find((choice) => choice.text === "hand"),
      f: menu.find((choice) => choice.text === "own_grid"),
    };
    /** @type {Record<string, () => void>} */
    const sheets = { "?": () => this.help(), "/": () => this.chat(), escape: () => this.open() };
    const choice = choices[key];
    const act = choice ? () => this.pick(choice) : sheets[key];
    act?.();
    return act !== undefined;
  }

  open() {
    this.sheet.open(() => {
      const served = this.#seat.seated?.menu ?? [];
      const own = {
        help: label("howToPlay"),
        language: nextLanguage().name,
        ...(welcome.bundle && { bundle: welcome.bundle.label }),
      };
      const choices = [
        ...served.slice(0, -1),
        ...Object.entries(own).map(([name, text]) => ({ label: text, do: name, text: "" })),
        ...served.slice(-1),
      ];
      return { title: label("menu"), data: choices, body: () => [this.list(choices)] };
    });
  }

  /** @param {Choice[]} choices */
  list(choices) {
    const items = choices.map((choice) =>
      button(
        { "data-do": choice.do },
        () => this.pick(choice),
        html("span", {}, choice.label),
        choice.value && html("b", {}, choice.value),
        choice.items && icon("more"),
      ),
    );
    return html("div", "list", ...items);
  }

  /** @param {Choice} choice */
  pick(choice) {
    /** @type {Record<string, () => void>} */
    const own = {
      help: () => this.help(),
      standings: () => this.standings(),
      bundle: () => this.bundle(),
      results: () => this.#results(choice),
      rename: () => this.#rename(choice),
      language: this.#switchLanguage,
      "": () => this.sheet.close(),
    };
    if (choice.items) {
      this.#submenu(choice.do);
    } else if (choice.ask) {
      this.#confirm(choice, choice.ask);
    } else if (choice.do in own) {
      own[choice.do]?.();
    } else {
      this.#send(choice);
    }
  }

  help() {
    this.sheet.open(() => ({ title: label("howToPlay"), body: helpView }));
  }

  standings() {
    this.sheet.open(() => {
      const data = this.#seat.seated?.evening;
      return data
        ? { title: label("standings"), data, body: () => standingsView(data) }
        : undefined;
    });
  }

  /** "Is that you?" To close it with no answer is to go back to the first page. */
  namesake() {
    this.sheet.open(() => {
      const { view } = this.#seat;
      if (view?.stage !== "namesake") {
        return undefined;
      }
      const answers = () =>
        html(
          "div",
          "foot",
          button("plain", () => this.#seat.answer(view.key, false), view.no),
          view.yes && button("primary", () => this.#seat.answer(view.key, true), view.yes),
        );
      const body = () => [html("p", { role: "status" }, view.about), answers()];
      return { title: view.question, data: [view.about, view.yes], body };
    });
  }

  bundle() {
    const { name = "", label: title = "", about = "" } = welcome.bundle ?? {};
    const python = navigator.userAgent.includes("Windows") ? "py" : "python3";
    const how = () => [html("p", {}, about), html("p", {}, html("kbd", {}, `${python} ${name}`))];
    this.#offerDownload(title, "/bundle", how);
  }

  /** @param {Choice} choice */
  #results(choice) {
    const query = new URLSearchParams({ code: memory.code, lang: welcome.language });
    const href = `${this.#seat.link.server}/results?${query}`;
    this.#offerDownload(choice.label, href, () => [html("p", {}, label("aboutResults"))]);
  }

  /** @param {string} title @param {string} href @param {() => Node[]} about */
  #offerDownload(title, href, about) {
    this.sheet.open(
      () => ({ title, body: () => [...about(), html("p", "dim", label("aboutDownloads"))] }),
      html("a", { class: "primary", href, download: "" }, label("download")),
    );
  }

  chat() {
    const input = html("input", {
      "aria-label": label("message"),
      placeholder: label("message"),
      maxlength: welcome.longestChat,
      enterkeyhint: "send",
      required: true,
      value: this.#halfTyped,
    });
    input.addEventListener("input", () => {
      this.#halfTyped = input.value;
    });
    const form = submitting([input], label("send"), () => {
      if (input.value.trim()) {
        this.#seat.ask("say", input.value);
      }
      input.value = this.#halfTyped = "";
    });
    this.sheet.open(() => {
      const table = this.#seat.seated?.table;
      this.#lastRead = String(table?.chat.at(-1));
      const content = { title: label("chat"), data: table?.chat, showsItsEnd: true };
      return table && { ...content, body: () => [chatLines(table)] };
    }, form);
  }

  /** @param {Choice} choice */
  #send(choice) {
    if (choice.do === "leave") {
      this.#seat.leave();
    } else {
      this.#seat.ask(choice.do, choice.text);
    }
    this.sheet.close();
  }

  /** @param {string} name */
  #submenu(name) {
    this.sheet.open(() => {
      const {
        label: title = "",
        about,
        items,
      } = this.#offered.find((choice) => choice.do === name) ?? {};
      const note = about && html("p", "dim", about);
      return items && { title, data: items, body: () => [note, this.list(items)] };
    });
  }

  /**
   * It starts on the harmless answer, but for a trade, which Enter confirms as in the terminal.
   * It closes if the round moves on, since the answer would be to another question.
   * @param {Choice} choice @param {NonNullable<Choice["ask"]>} ask
   */
  #confirm(choice, { question, about, no }) {
    const [isTrade, moment] = [choice.do === "trade", this.#seat.seated?.moment];
    const body = () => [html("p", {}, ...sentence({ text: about, style: "", hasTiles: true }))];
    this.sheet.open(
      () => (moment === this.#seat.seated?.moment ? { title: question, body } : undefined),
      button({ class: "plain", autofocus: !isTrade }, () => this.sheet.close(), no),
      button({ class: "primary", autofocus: isTrade }, () => this.#send(choice), choice.label),
    );
  }

  /** @param {Choice} choice */
  #rename(choice) {
    const input = nameField();
    const form = submitting(labelled("name", input), label("save"), () =>
      this.#send({ ...choice, text: input.value }),
    );
    this.sheet.open(() => ({ title: choice.label, body: () => [] }), form);
  }
}

/** @param {Choice[]} choices @returns {Choice[]} */
export function withSubmenus(choices) {
  return choices.flatMap((choice) => [choice, ...withSubmenus(choice.items ?? [])]);
}

/** @param {Node[]} fields @param {string} verb @param {() => void} act */
function submitting(fields, verb, act) {
  const form = html("form", {}, ...fields, html("button", "primary", verb));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
  return form;
}
