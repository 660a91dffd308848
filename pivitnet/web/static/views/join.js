/** The first page, and those that only ask for a moment's patience. */

/** @import {App} from "../app.js" */
/** @import {Child} from "../dom.js" */

import { button, html } from "../dom.js";
import { memory, remember, rememberCode } from "../memory.js";
import { lettered } from "../tiles.js";
import { label, nextLanguage, welcome } from "../words.js";

/** @param {App} app */
export function joinView(app) {
  const { why, isAboutCode } = app.seat.refusal;
  const name = nameField();
  const code = codeField(memory.code);
  const asksCode = welcome.needsCode && (isAboutCode || !memory.code);
  const form = html(
    "form",
    {},
    ...labelled("name", name),
    ...(asksCode ? labelled("code", code) : []),
    why && html("p", { class: "bad", role: "alert" }, why),
    html("button", "primary", label("join")),
  );
  name.addEventListener("input", () => remember({ name: name.value }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    remember({ name: name.value });
    rememberCode(code.value);
    app.seat.join();
  });
  const { code: lang, name: language } = nextLanguage();
  const links = html(
    "nav",
    {},
    button("link", () => app.menus.help(), label("howToPlay")),
    button({ class: "link", lang }, () => app.switchLanguage(), language),
    html("a", { class: "link", href: `projector#${memory.code}` }, label("projector")),
    welcome.bundle && button("link", () => app.menus.bundle(), welcome.bundle.label),
  );
  const title = html(
    "div",
    "title",
    html("h1", {}, lettered("PIVIT")),
    html("p", "dim", label("tagline")),
    // It ignores the page's own dark theme, and darkens the light one.
    navigator.userAgent.includes("SamsungBrowser") && html("small", "dim", label("aboutDarkMode")),
  );
  return [html("section", "welcome", title, html("div", {}, form, links))];
}

/** @param {string} text @param {Child} [action] */
export function noticeView(text, action, isWaiting = false) {
  return [
    html(
      "section",
      isWaiting ? "notice waiting" : "notice",
      lettered("PIVIT"),
      html("p", { role: "status" }, text),
      action,
    ),
  ];
}

/** @param {string} value */
export function codeField(value) {
  return html("input", {
    id: "code",
    required: true,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 20,
    value,
  });
}

export function nameField() {
  return html("input", {
    id: "name",
    required: true,
    autocomplete: "nickname",
    enterkeyhint: "go",
    maxlength: welcome.longestName,
    value: memory.name,
  });
}

/** @param {string} id Also the name of its label. @param {HTMLInputElement} input */
export function labelled(id, input) {
  return [html("label", { for: id }, label(id)), input];
}
