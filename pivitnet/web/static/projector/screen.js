/** The projector's whole screen: the tables, and around them the standings and how to join. */

/** @import {Layout} from "./cards.js" */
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
const MOST_IN_A_ROW = 4;
const MANY_ENTRANTS = 16;
const MOST_PLACES = 10;
const MOST_PLACES_OVER_TWO_CODES = 6;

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
    const places = wifi?.modules.length ? MOST_PLACES_OVER_TWO_CODES : MOST_PLACES;
    this.#turn = title === this.#party?.title ? this.#turn : 0;
    const rows = this.#placesOnShow(standings.rows, places);
    const isWayInLarge = party.isGathering && scan !== null;
    this.#party = party;
    document.body.classList.toggle("gathering", isWayInLarge);
    update(styled(this.#title, { length: title.length }), title, () => [title]);
    update(this.#claim, claim, () => [
      claim && styled(html("p", {}, claim.text), { length: claim.text.length }),
    ]);
    update(this.#notice, [podium, invitation, !cards.length], () => [noticeOf(party)]);
    const isCrowded = isWayInLarge || (invitation?.names.length ?? 0) > MANY_ENTRANTS;
    const layout = party.isFinal ? "final" : isCrowded ? "row" : "grid";
    this.#cards.draw(podium ? [] : this.#cardsOnShow(party, layout), layout);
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

  /** @param {Party} party @param {Layout} layout */
  #cardsOnShow({ cards, invitation }, layout) {
    if (layout === "final") {
      return [...cards.slice(0, 1), ...this.#pageOf(cards.slice(1), MOST_IN_A_ROW)];
    }
    const most = invitation ? MOST_CARDS / 2 : MOST_CARDS;
    return this.#pageOf(cards, layout === "row" ? MOST_IN_A_ROW : most);
  }

  /** The leaders have every other turn. @template T @param {T[]} rows @param {number} most */
  #placesOnShow(rows, most) {
    const others = rows.slice(Math.min(most, Math.max(0, rows.length - most)));
    const rest = this.#turn % 2 ? this.#pageOf(others, most, this.#turn >> 1) : [];
    return rest.length ? rest : rows.slice(0, most);
  }

  /** Pages are as even as can be. @template T @param {T[]} items @param {number} most */
  #pageOf(items, most, turn = this.#turn) {
    const pages = Math.ceil(items.length / most) || 1;
    const [size, page] = [Math.ceil(items.length / pages), turn % pages];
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
