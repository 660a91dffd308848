/** Starts the page. */

import { App } from "./app.js";
import { memory, recall, whenAnotherTabClaims } from "./memory.js";
import { speak } from "./words.js";

recall();
speak(memory.language);
const app = new App(document.body);
whenAnotherTabClaims(() => app.yieldToAnotherTab());
// Scanning another code changes only the fragment, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());
app.seat.resume();
app.draw();
document.getElementById("loading")?.remove();
