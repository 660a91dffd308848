/** The projector's whole screen: the tables, and around them the standings and how to join. */

/** @import {Party} from "./types.js" */

import { button, html, set, styled, svg, update } from "../dom.js";
import { icon } from "../icons.js";
import { lettered } from "../tiles.js";
import { nameOf } from "../views/parts.js";
import { podiumView, standingsTable } from "../views/standings.js";
import { label } from "../words.js";
import { Cards } from "./cards.js";

const TURN_MS = 8000;
const MOST_CARDS = 12;
const MOST_BESIDE_THE_FINAL = 4;
const MOST_PLACES = 10;

export class Screen {
  #title = html("h1");
  #offline = html("span", { class: "bad", role: "status" });
  #claim = html("div", { class: "alert", role: "status" });
  #notice = html("div", "contents");
  #cards = new Cards();
  #standings = html("section", "card ranking");
  #scan = html("div", "contents");
  #foot = html("footer");
  /** @type {Party | null} */
  #party = null;
  /** What does not fit is shown a page at a time. */
  #turn = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    const enlarge = button(
      { class: "round", "aria-label": label("fullScreen") },
      () => document.documentElement.requestFullscreen?.(),
      icon("fit"),
    );
    root.append(
      html("header", {}, lettered("PIVIT"), this.#title, this.#offline, enlarge, this.#claim),
      html("main", {}, this.#notice, this.#cards.element),
      html("aside", {}, this.#standings, this.#scan),
      this.#foot,
    );
    setInterval(() => {
      this.#turn++;
      this.#party && this.show(this.#party);
    }, TURN_MS);
  }

  /** @param {Party} party */
  show(party) {
    const { title, claim, invitation, cards, podium, standings, wifi, scan, waysIn } = party;
    const rows = this.#pageOf(standings.rows, MOST_PLACES);
    this.#party = party;
    update(styled(this.#title, { length: title.length }), title, () => [title]);
    update(this.#claim, claim, () => [
      claim && styled(html("p", {}, claim.text), { length: claim.text.length }),
    ]);
    update(this.#notice, [podium, invitation, !cards.length], () => [noticeOf(party)]);
    this.#cards.draw(podium ? [] : this.#cardsOnShow(party), party.isFinal);
    set(this.#cards.element, { hidden: podium !== null || !cards.length });
    update(this.#standings, [standings.title, standings.note, rows], () => [
      html("h2", {}, standings.title),
      styled(standingsTable({ ...standings, rows }), { rows: rows.length }),
      standings.note && html("small", "dim", standings.note),
    ]);
    update(this.#scan, [wifi, scan], () => [scan && scanView(wifi, scan)]);
    update(this.#foot, waysIn, () => waysIn.map((way) => html("span", {}, way)));
  }

  /** @param {boolean} isOffline */
  showReach(isOffline) {
    this.#offline.replaceChildren(isOffline ? label("reconnecting") : "");
  }

  /** @param {Party} party */
  #cardsOnShow({ cards, invitation, isFinal }) {
    return isFinal
      ? [...cards.slice(0, 1), ...this.#pageOf(cards.slice(1), MOST_BESIDE_THE_FINAL)]
      : this.#pageOf(cards, invitation ? MOST_CARDS / 2 : MOST_CARDS);
  }

  /** Pages are as even as can be. @template T @param {T[]} items @param {number} most */
  #pageOf(items, most) {
    const pages = Math.ceil(items.length / most) || 1;
    const [size, page] = [Math.ceil(items.length / pages), this.#turn % pages];
    return items.slice(page * size, (page + 1) * size);
  }
}

/** @param {Party} party */
function noticeOf({ podium, invitation, cards }) {
  if (podium) {
    return podiumView(podium);
  }
  if (invitation) {
    const { headline, how, plan, names } = invitation;
    const letters = names.reduce((sum, name) => sum + name.length + 3, 1);
    const entrants = styled(html("div", {}, ...names.map(nameOf)), { crowd: Math.sqrt(letters) });
    const about = [html("b", {}, plan), html("p", {}, how)];
    return html("section", "card invitation", html("h2", {}, headline), ...about, entrants);
  }
  return !cards.length && html("p", "notice dim", label("noTables"));
}

/** @param {Party["wifi"]} wifi @param {NonNullable<Party["scan"]>} scan */
function scanView(wifi, { modules, title, address, code, how }) {
  const network = wifi && step("wifi", wifi.modules, wifi.title, nameOf(wifi.name));
  const page = step("scan", modules, title, html("small", "dim", how));
  const typed = address && html("p", "scan typed", html("b", {}, address), code);
  return html("section", "card way-in", network, page, typed);
}

/** @param {string} kind @param {string[]} modules @param {string} title @param {Node} about */
function step(kind, modules, title, about) {
  const d = modules
    .flatMap((row, y) => Array.from(row, (dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1Z` : "")))
    .join("");
  const viewBox = `0 0 ${modules.length} ${modules.length}`;
  const code = d && svg("svg", { viewBox, role: "img", "aria-label": title }, svg("path", { d }));
  return html("div", `step ${kind}`, code, html("p", {}, html("b", {}, title), about));
}
