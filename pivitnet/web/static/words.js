/** The page's words, which come from the same catalogue as the terminal's. */

/** @import {Welcome} from "./types.js" */

import { memory } from "./memory.js";

/** @type {Welcome} */
export let welcome;

/** @param {string} server */
export async function fetchWords(server) {
  const response = await fetch(`${server}/welcome?lang=${encodeURIComponent(memory.language)}`);
  welcome = await response.json();
  document.documentElement.lang = welcome.language.replace("_", "-");
}

/** @param {string} name @param {Record<string, string | number>} [values] */
export function label(name, values = {}) {
  return (welcome.labels[name] ?? name).replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

/** The one that the language button offers. */
export function nextLanguage() {
  const codes = Object.keys(welcome.languages);
  const code = codes[(codes.indexOf(welcome.language) + 1) % codes.length] ?? "";
  return { code, name: welcome.languages[code] ?? code };
}
