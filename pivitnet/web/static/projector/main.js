/** Starts the projector, which follows the party through a `Link` and takes no seat. */

/** @import {Party} from "./types.js" */

import { ScreenAwake } from "../awake.js";
import { html } from "../dom.js";
import { Link } from "../link.js";
import { memory, recall, stopStoring } from "../memory.js";
import { lettered } from "../tiles.js";
import { codeField, labelled } from "../views/join.js";
import { label, speak, welcome } from "../words.js";
import { Screen } from "./screen.js";

stopStoring();
recall();
memory.pages = [];
speak(memory.language);
addEventListener("hashchange", () => location.reload());

const root = document.body.appendChild(html("div", "contents"));
const [screen, awake] = [new Screen(root), new ScreenAwake()];
document.body.append(awake.element);
document.body.className = "projector";
awake.want(true);
/** @type {Link<Party>} */
const link = new Link("watch", {
  fields: () => ({ secret: memory.secret, code: memory.code }),
  onView: (party) => screen.show(party),
  onTimer: () => undefined,
  onRefusal: askForCode,
  onReach: () => screen.showReach(link.isOffline),
});
if (welcome.needsCode && !memory.code) {
  askForCode("", true);
} else {
  link.start();
}
document.getElementById("loading")?.remove();

/** The code goes in the address, where a reload finds it. @param {string} why @param {boolean} isAboutCode */
function askForCode(why, isAboutCode) {
  const code = codeField(memory.code);
  const form = html(
    "form",
    {},
    ...(isAboutCode ? labelled("code", code) : []),
    why && html("p", { class: "bad", role: "alert" }, why),
    html("button", "primary", label("watch")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    history.replaceState(null, "", `#${code.value.replace(/\W/g, "") || memory.code}`);
    location.reload();
  });
  document.body.className = "";
  root.replaceChildren(html("main", {}, html("div", "welcome", lettered("PIVIT"), form)));
}
