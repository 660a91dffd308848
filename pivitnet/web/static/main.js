/** Starts the page. */

import { App } from "./app.js";
import { recall, whenAnotherTabClaims } from "./memory.js";
import { fetchWords } from "./words.js";

recall();
await fetchWords(location.origin);
const app = new App(document.body);
whenAnotherTabClaims(() => app.yieldToAnotherTab());
// Scanning another code changes only the fragment, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());
app.seat.resume();
app.draw();
