/** Line icons for buttons. */

import { svg } from "./dom.js";

const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3Z",
  close: "M6 6l12 12M18 6 6 18",
  more: "m9 6 6 6-6 6",
  add: "M12 5v14M5 12h14",
  undo: "M8 5 3 10l5 5M3 10h12a5 5 0 0 1 0 10h-3",
  takeBack: "M12 3v11m-4-4 4 4 4-4M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3",
  group: "M4 4h7v7H4ZM4 14h7v7H4ZM14 14h7v7h-7Z",
  pivot: "M4 12h8v8H4ZM8 6c7-3 12 2 12 8m-3-3 3 3 3-3",
  trade: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  cup: "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5m-5 4v5m-4 0h8",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const attributes = { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
