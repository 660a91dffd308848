/** The end of a hand that was played alone. That of the daily hand has its lines, and a ranking. */

/** @import {SeatView} from "../types.js" */

import { button, html } from "../dom.js";
import { label } from "../words.js";
import { gridCards } from "./parts.js";
import { standingsTable } from "./standings.js";

/** @param {SeatView} view */
export function practisedView({ practice, cards }) {
  const { share, ranking } = practice ?? {};
  const times =
    ranking?.rows[0] &&
    html("section", "card", html("h2", {}, ranking.title), standingsTable(ranking));
  return [share && sharing(share), times, gridCards(cards)];
}

/** Plain http has no `navigator.clipboard`. @param {string} text */
function sharing(text) {
  const rows = text.split("\n").length;
  const lines = html("textarea", { readonly: true, rows, "aria-label": label("copy") }, text);
  const copy = button(
    "plain",
    () => {
      lines.select();
      if (document.execCommand("copy")) {
        copy.textContent = label("copied");
      }
    },
    label("copy"),
  );
  return html("section", "card sharing", lines, copy);
}
