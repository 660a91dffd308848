/** The page's side of a seat: the newest view, the grid, and the intents that await an answer. */

/** @import {Choice, Finding, Line, SeatView, Timer, View} from "./types.js" */

import { Builder } from "./building/builder.js";
import { mended, mendedSteps } from "./building/draft.js";
import { Link, nowMs } from "./link.js";
import { addressAt, claimTab, memory, noSeat, remember } from "./memory.js";
import { label } from "./words.js";

/**
 * @typedef {object} Screen What a seat tells whoever shows it.
 * @property {() => void} draw
 * @property {(timer: Timer | null) => void} setTimer
 * @property {(line: Line) => void} say
 * @property {(line: Line) => void} chat
 * @property {(line: Line | null) => void} alert
 * @property {(choice: Choice) => void} ask
 * @property {() => boolean} hasSheet Whether a menu, a question or the chat is open.
 */

const INTENTS_IN_A_CALL = 8;
const PAUSE_IN_TOUCH_MS = 2000;

export class Seat {
  /** @type {View | null} Null until the player joins. */
  view = null;
  /** @type {Builder | null} */
  builder = null;
  /** @type {Finding | null} A new server's search for our seat, while the old view is on show. */
  finding = null;
  /** Why the player is not in, if they were refused. */
  refusal = { why: "", isAboutCode: false };
  /** @type {Link<View>} */
  link;
  #screen;
  #touchedMs = nowMs();
  #lastTold = { session: "", number: 0 };
  /** The answers to "is that you?". */
  #answers = { is_me: "", not_me: /** @type {string[]} */ ([]) };
  #toldMs = 0;
  #moveTimer = 0;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    memory.draft = mended(memory.draft);
    this.link = new Link("play", {
      fields: () => this.#fields(),
      onView: (view) => this.#see(view),
      onTimer: screen.setTimer,
      onRefusal: (why, isAboutCode) => this.#end(why, isAboutCode),
      onReach: screen.draw,
    });
  }

  /** @returns {SeatView | null} */
  get seated() {
    return this.view && "table" in this.view ? this.view : null;
  }

  /** The view's own, or while a claim cannot reach the table, the one that takes it back. @returns {Choice[]} */
  get buttons() {
    if (this.finding?.buttons.length && !this.link.isOffline) {
      return this.finding.buttons;
    }
    const isHeldUp = this.link.isOffline || this.seated?.trouble;
    return this.builder && this.awaits("claim") && isHeldUp
      ? [{ label: label("takeClaimBack"), do: "take_back", text: "" }]
      : (this.seated?.buttons ?? []).filter(() => !this.awaits("take_back"));
  }

  join() {
    const visit = Math.max(Date.now(), memory.visit + 1);
    remember({ ...noSeat(), visit, isIn: true, leaves: false });
    this.#answers = { is_me: "", not_me: [] };
    this.resume();
  }

  /** Carries on with the visit that is remembered, if there is one. */
  resume() {
    if (memory.isIn) {
      claimTab();
      const unserved = { language: memory.language, session: "", pages: [] };
      this.view = { stage: "finding", status: null, buttons: [], ...unserved };
    }
    if (memory.isIn || memory.leaves) {
      this.link.start();
    }
    this.#screen.draw();
  }

  /** Back to the first page at once. The link stays until a server has been told. */
  leave() {
    remember({ isIn: false, leaves: true, intents: [] });
    this.refusal = { why: "", isAboutCode: false };
    this.view = this.finding = this.builder = null;
    this.link.hurry();
    this.#screen.draw();
  }

  stop() {
    this.link.stop();
    this.view = this.finding = this.builder = null;
    this.#screen.draw();
  }

  /** @param {string} key That of the guest whom the player was asked about. @param {boolean} isMe */
  answer(key, isMe) {
    const { not_me } = this.#answers;
    this.#answers = isMe ? { is_me: key, not_me } : { is_me: "", not_me: [...not_me, key] };
    this.link.hurry();
  }

  touch() {
    this.#touchedMs = nowMs();
  }

  /**
   * Stamped now, however long it takes to arrive. Asking again before the answer adds nothing.
   * @param {string} what
   */
  ask(what, text = "") {
    const last = this.#unanswered.at(-1);
    if (last?.do === what && last.text === text) {
      return;
    }
    const intent = {
      number: Math.max(
        Date.now(),
        (memory.intents.at(-1)?.number ?? 0) + 1,
        (this.seated?.acknowledged ?? 0) + 1,
      ),
      do: what,
      text,
      tapped: nowMs(),
      moment: this.seated?.moment ?? "",
      session: this.view?.session ?? "",
    };
    const kept = memory.intents.filter((each) => !(what === "take_back" && each.do === "claim"));
    remember({ intents: [...kept, intent] });
    this.#followBuilding();
    this.link.hurry();
    this.#screen.draw();
  }

  /** @param {string} what */
  awaits(what) {
    return this.#unanswered.some((intent) => intent.do === what);
  }

  /** The unanswered intents that were tapped in the round on show, and with its tokens. */
  get #unanswered() {
    return memory.intents.filter((intent) => intent.moment === this.seated?.moment);
  }

  /** The visit is over, and the first page says why. @param {string} why */
  #end(why, isAboutCode = false) {
    this.refusal = memory.leaves ? this.refusal : { why, isAboutCode };
    remember({ ...noSeat(), isIn: false, leaves: false });
    this.stop();
  }

  #fields() {
    const { secret, code, name, visit, leaves, player, entry, daily, draft } = memory;
    // Whichever server seats a player who has asked to move must not wait for their old game.
    const { table, game } = memory.intents.some((each) => each.do === "move") ? noSeat() : memory;
    const intents = memory.intents.slice(0, INTENTS_IN_A_CALL);
    const chosen = this.builder?.chosenTile;
    return {
      ...{ secret, code, name, visit, leaves, player, table, game, entry, daily },
      head_start: memory.headStart,
      ...this.#answers,
      intents,
      touched: this.#touchedMs,
      draft: draft && { ...draft, chosen },
    };
  }

  /** @param {View} view */
  #see(view) {
    if (view.stage === "gone") {
      this.#end(view.why);
      return;
    }
    if (memory.leaves) {
      return;
    }
    this.finding = view.stage === "finding" ? view : null;
    if (this.finding && this.seated) {
      this.#screen.draw(); // A new server is finding our seat, and meanwhile the player builds on.
      return;
    }
    const hasLostItsPractice =
      this.seated?.practice && this.view?.session !== view.session && view.stage !== "race";
    this.view = view;
    if ("table" in view) {
      const intents = memory.intents.filter((intent) => intent.number > view.acknowledged);
      const hasPlayed = memory.hasPlayed || view.building !== null;
      const { name, player, tableName: table, game, entry, headStart } = view;
      const daily = view.daily || memory.daily;
      remember({ name, player, table, game, entry, headStart, daily, intents, hasPlayed });
    }
    this.#followBuilding();
    this.#screen.draw();
    if ("table" in view) {
      this.#hear(view);
      this.#followServerAtAPause();
    }
    if (hasLostItsPractice) {
      this.#screen.say({ text: label("practiceEnded"), style: "bad" });
    }
  }

  #followBuilding() {
    const building = this.seated?.building;
    if (!building) {
      this.builder = null;
      return;
    }
    if (this.builder?.building.round !== building.round) {
      const draft = memory.draft?.round === building.round ? memory.draft : null;
      this.builder = new Builder(building, draft?.grid ?? building.grid, {
        onChange: () => this.#onEdit(),
        say: this.#screen.say,
        ask: this.#screen.ask,
      });
      this.builder.editor.steps = mendedSteps(draft && memory.steps);
    }
    this.builder.follow(building, {
      isClaiming: this.awaits("claim"),
      isTakingBack: this.awaits("take_back"),
      trade: this.#unanswered.find((intent) => intent.do === "trade")?.text,
    });
    this.#keepDraft();
  }

  #onEdit() {
    this.#screen.draw();
    this.#keepDraft();
    requestAnimationFrame(() => setTimeout(() => this.link.push())); // After the frame is drawn.
  }

  #keepDraft() {
    if (this.builder && memory.draft?.grid !== this.builder.editor.grid) {
      const { building, editor } = this.builder;
      remember({ draft: { round: building.round, grid: editor.grid }, steps: editor.steps });
    }
  }

  /** @param {SeatView & {session: string}} view */
  #hear({ told, session }) {
    const heard = this.#lastTold.session === session ? this.#lastTold.number : 0;
    const fresh = told.filter((each) => each.number > heard);
    for (const { number, line, isAlert, isChat, choice } of fresh) {
      [this.#lastTold, this.#toldMs] = [{ session, number }, nowMs()];
      if (choice) {
        this.#screen.ask(choice);
      } else if (isAlert) {
        this.#screen.alert(line ?? null);
      } else if (line && isChat) {
        this.#screen.chat(line);
      } else if (line) {
        this.#screen.say(line);
      }
    }
  }

  /** A page from a dead server cannot be reloaded, so it moves to the live one's address. */
  #followServerAtAPause() {
    clearTimeout(this.#moveTimer);
    const { link, seated } = this;
    if (!seated || link.server === location.origin) {
      return;
    }
    const isBusy =
      link.isOffline ||
      this.finding ||
      seated.practice ||
      this.#screen.hasSheet() ||
      memory.intents.length;
    if (isBusy || nowMs() - Math.max(this.#touchedMs, this.#toldMs) < PAUSE_IN_TOUCH_MS) {
      this.#moveTimer = setTimeout(() => this.#followServerAtAPause(), PAUSE_IN_TOUCH_MS / 4);
    } else {
      link.stop();
      location.replace(addressAt(link.server));
    }
  }
}
