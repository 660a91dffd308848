/** A card for each table, as large as their number allows. */

/** @import {Player, Seating} from "../types.js" */
/** @import {Race} from "./types.js" */

import { classes, html, set, styled, update } from "../dom.js";
import { smallGrid } from "../tiles.js";
import { avatar, headStartOf, nameOf, silhouette, statusOf } from "../views/parts.js";

/** @typedef {"grid" | "row" | "final"} Layout A final is the first card, over a row of others. */

/** The number of columns for each number of cards. */
const COLUMNS = [1, 1, 1, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4];

export class Cards {
  element = html("div", "tables");
  /** @type {RaceCard[]} */
  #races = [];

  /** @param {(Race | Seating)[]} cards @param {Layout} layout */
  draw(cards, layout) {
    const columns = { final: Math.max(3, cards.length - 1), row: 4, grid: COLUMNS[cards.length] };
    set(styled(this.element, { across: columns[layout] ?? 1 }), { class: `tables as-${layout}` });
    const shapes = cards.map((card) => ("table" in card ? card.table.players.length : card));
    update(this.element, shapes, () => {
      this.#races = [];
      return cards.map((card, index) => {
        if (!("table" in card)) {
          return html("div", {}, seatingCard(card));
        }
        this.#races[index] = new RaceCard(card.table.players.length);
        return html("div", {}, this.#races[index].element);
      });
    });
    for (const [index, card] of cards.entries()) {
      if ("table" in card) {
        this.#races[index]?.draw(card);
      }
    }
  }
}

/** A card keeps its elements, so that its bars can glide. */
class RaceCard {
  #head = html("h2");
  #lanes;

  /** @param {number} players */
  constructor(players) {
    this.#lanes = Array.from({ length: players }, () => new Lane());
    const lanes = html("ul", {}, ...this.#lanes.map((lane) => lane.element));
    this.element = html("section", "card race", this.#head, styled(lanes, { players }));
  }

  /** @param {Race} race */
  draw(race) {
    const { table, status, round, clock } = race;
    set(this.element, { class: classes({ "card race": true, urgent: status.style === "alarm" }) });
    update(this.#head, [table.title, status, round, clock], () => [
      nameOf(table.title),
      html("span", "clock", clock),
      html("small", status.style, [round, status.text].filter(Boolean).join(" · ")),
    ]);
    for (const [index, player] of table.players.entries()) {
      this.#lanes[index]?.draw(player, race);
    }
  }
}

class Lane {
  #picture = html("div", "picture");
  #caption = html("div", "caption");
  #bar = html("span", "bar");
  #figures = html("span", "figures");
  #progress = html("div", "progress", this.#bar, this.#figures);
  element = html("li", {}, this.#picture, this.#caption, this.#progress);

  /** The bar is of tiles in a race, and otherwise of points. @param {Player} player @param {Race} race */
  draw(player, { table, isBuilding, grids }) {
    const { name, status, placed, points, total } = player;
    const shown = grids.find((grid) => grid.name === name);
    const share = isBuilding ? placed / table.handSize : total / (table.target || 1);
    set(this.element, { class: classes({ leads: player.leads, done: status?.style === "stick" }) });
    const shape = () =>
      player.silhouette.length ? silhouette(player.silhouette) : avatar(player, table);
    update(this.#picture, [name, shown ?? player.silhouette], () => [
      shown ? smallGrid(shown.grid, shown.faulty) : shape(),
    ]);
    update(this.#caption, name, () => [nameOf(name)]);
    update(this.#figures, [status, table.target, points, player.headStart], () => [
      headStartOf(player),
      statusOf(player),
      table.target > 0 && html("small", "dim", points),
    ]);
    styled(this.#bar, { share: Math.min(1, share) });
  }
}

/** @param {Seating} seating */
function seatingCard({ title, names, awaited }) {
  const note = awaited !== "" && html("p", "awaited", awaited);
  return html("section", "card seated", html("h2", {}, title), ...names.map(nameOf), note);
}
