/** The page's words, which come from the same catalogue as the terminal's. */

/** @import {Welcome} from "./types.js" */

/** @type {[Welcome, ...Welcome[]]} There is one for each language, and the browser's is first. */
const welcomes = JSON.parse(document.getElementById("welcomes")?.textContent ?? "");

export let [welcome] = welcomes;

/** @param {string} code If it is none that we have, the browser's language is used. */
export function speak(code) {
  const wanted = welcomes.find((each) => each.language === code) ?? welcomes[0];
  if (wanted !== welcome) {
    welcome = wanted;
    document.documentElement.lang = welcome.language.replace("_", "-");
  }
}

/** @param {string} name @param {Record<string, string | number>} [values] */
export function label(name, values = {}) {
  return (welcome.labels[name] ?? name).replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

/** The one that the language button offers. */
export function nextLanguage() {
  const next = welcomes[(welcomes.indexOf(welcome) + 1) % welcomes.length] ?? welcome;
  return { code: next.language, name: next.languageName };
}
