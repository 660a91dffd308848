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
const MOST_PLACES = 10;
const MOST_ENTRANTS = 36;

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
    root.className = "projector";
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
    const { title, claim, invitation, cards, podium, standings, scan, waysIn } = party;
    const rows = this.#pageOf(standings.rows, MOST_PLACES);
    this.#party = party;
    update(this.#title, title, () => [title]);
    update(this.#claim, claim, () => [claim && html("p", {}, claim.text)]);
    update(this.#notice, [podium, invitation, !cards.length], () => [noticeOf(party)]);
    this.#cards.draw(podium ? [] : this.#pageOf(cards, invitation ? MOST_CARDS / 2 : MOST_CARDS));
    set(this.#cards.element, { hidden: podium !== null || !cards.length });
    update(this.#standings, [standings.title, rows], () => [
      html("h2", {}, standings.title),
      styled(standingsTable({ ...standings, rows }), { rows: rows.length }),
    ]);
    update(this.#scan, scan, () => [scan && scanView(scan)]);
    update(this.#foot, waysIn, () => waysIn.map((way) => html("span", {}, way)));
  }

  /** @param {boolean} isOffline */
  showReach(isOffline) {
    this.#offline.replaceChildren(isOffline ? label("reconnecting") : "");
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
    const { headline, how, names } = invitation;
    const more = names.length > MOST_ENTRANTS && nameOf(`+${names.length - MOST_ENTRANTS}`);
    const entrants = html("div", {}, ...names.slice(0, MOST_ENTRANTS).map(nameOf), more);
    return html("section", "card invitation", html("h2", {}, headline), how, entrants);
  }
  return !cards.length && html("p", "notice dim", label("noTables"));
}

/** @param {NonNullable<Party["scan"]>} scan */
function scanView({ modules, address, code, how }) {
  const d = modules
    .flatMap((row, y) => Array.from(row, (dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1Z` : "")))
    .join("");
  const viewBox = `0 0 ${modules.length} ${modules.length}`;
  return html(
    "section",
    "card scan",
    svg("svg", { viewBox, role: "img", "aria-label": address }, svg("path", { d })),
    html("p", "dim", how),
    html("b", {}, address),
    html("p", {}, code),
  );
}
