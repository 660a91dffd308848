/** Making elements. Text only ever becomes a text node, so nothing is parsed as markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} [attributes] A string is the class.
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {string | Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string | Attributes} attributes @param {() => void} act @param {Child[]} children */
export function button(attributes, act, ...children) {
  const element = html("button", attributes, ...children);
  element.type = "button";
  element.addEventListener("click", () => act());
  return element;
}

/**
 * Rebuilds an element's children only if `data` has changed, so that a button is not replaced
 * under a finger, and a screen reader is not told the same thing twice.
 * @param {Element} element @param {unknown} data @param {() => Child[]} build
 */
export function update(element, data, build) {
  const key = JSON.stringify([document.documentElement.lang, data]);
  if (drawn.get(element) !== key) {
    drawn.set(element, key);
    element.replaceChildren(...present(build()));
  }
}

/** @param {Element} element @param {Attributes} attributes False or undefined removes one. */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) {
      element.removeAttribute(name);
    } else if (element.getAttribute(name) !== String(value)) {
      element.setAttribute(name, String(value));
    }
  }
}

/**
 * The content security policy forbids a `style` attribute, but not this.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Record<string, string | number>} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/** @param {Record<string, unknown>} conditions Each class, and whether it applies. */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/**
 * @template {Element} E
 * @param {E} element @param {string | Attributes} attributes @param {Child[]} children
 */
function filled(element, attributes, children) {
  set(element, typeof attributes === "string" ? { class: attributes } : attributes);
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}
