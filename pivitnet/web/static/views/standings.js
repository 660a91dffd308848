/** Standings and the podium, for a phone and for the projector. Their size is that of the type. */

/** @import {Podium, Standings} from "../types.js" */

import { classes, html, styled } from "../dom.js";
import { face } from "../tiles.js";
import { label } from "../words.js";
import { nameOf } from "./parts.js";

const STEP_COLOURS = "ybo";
const CROWN = ["r1", "y5", "g4"];

/** @param {Standings} standings */
export function standingsTable({ heads, rows }) {
  const lines = rows.map(({ place, name, figures, isYou }) =>
    html(
      "tr",
      classes({ first: place === 1, you: isYou }),
      html("td", {}, html("span", "place", String(place))),
      html("th", { scope: "row" }, nameOf(name)),
      ...figures.map((figure) => html("td", {}, figure)),
    ),
  );
  const head = html("tr", "dim", ...["", "", ...heads].map((text) => html("th", {}, text)));
  return rows.length
    ? html("table", "standings", html("thead", {}, head), html("tbody", {}, ...lines))
    : html("p", "dim", label("noResults"));
}

/** @param {Podium} podium */
export function podiumView({ headline, names }) {
  const steps = names.map((name, index) =>
    styled(
      html(
        "li",
        `colour-${STEP_COLOURS[index]}`,
        !index && html("span", "fan", ...CROWN.map(face)),
        nameOf(name),
        html("b", {}, String(index + 1)),
      ),
      { index },
    ),
  );
  const title = styled(html("h2", {}, headline), { length: headline.length });
  return html("section", "podium", title, html("ol", {}, ...steps));
}
