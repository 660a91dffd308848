/** The rules, and how to move tiles. */

import { html } from "../dom.js";
import { sentence, smallGrid } from "../tiles.js";
import { label, welcome } from "../words.js";

const EXAMPLE = {
  "0,0": "r1",
  "0,1": "r2",
  "0,2": "r3",
  "0,3": "r5",
  "1,2": "o3",
  "2,0": "b6",
  "2,1": "**",
  "2,2": "b3",
  "2,3": "b1",
};

export function helpView() {
  const rules = welcome.rules.flatMap(([text, hasExample]) => [
    html("p", {}, ...sentence({ text, style: "", hasTiles: true })),
    hasExample && smallGrid(EXAMPLE),
  ]);
  const keys = welcome.keys.flatMap(([key, job]) => [
    html("dt", {}, html("kbd", {}, key)),
    html("dd", {}, job),
  ]);
  return [
    ...rules,
    html("h3", {}, label("controls")),
    ...welcome.gestures.map((gesture) => html("p", {}, gesture)),
    html("section", "keys", html("h3", {}, label("keys")), html("dl", {}, ...keys)),
  ];
}
