/** All that the page must keep for its seat to outlive a reload, or its server. */

/** @import {Steps} from "./building/editor.js" */
/** @import {Grid, Intent} from "./types.js" */

const KEY = "pivit";
const TAB_KEY = "pivit-tab";
/** After this, a page that is opened asks for a tap on Join. It is still the same player. */
const VISIT_MS = 12 * 60 * 60 * 1000;
/** What a page takes along to another address, beside what `noSeat` lists. */
const CARRIED = [
  "secret",
  "name",
  "language",
  "hasPlayed",
  "visit",
  "isIn",
  "draft",
  "steps",
  "daily",
  "headStart",
];

export const memory = {
  /** Every peer of the party derives the same seat from this. */
  secret: randomHex(),
  code: "",
  /** A code in the address that the player has corrected, and which no longer counts. */
  wrongCode: "",
  name: "",
  language: "",
  hasPlayed: false,
  headStart: 0,
  /** The latest attempt at the daily hand, which only a server reads. */
  daily: "",
  /** It is higher after each tap on Join. */
  visit: 0,
  isIn: false,
  /** The player has left, and no server has heard of that yet. */
  leaves: false,
  ...noSeat(),
  /** @type {string[]} */
  pages: [],
  /** @type {{round: string, grid: Grid} | null} */
  draft: null,
  /** @type {Steps | null} The draft's undo and redo. */
  steps: null,
};

/** What a server has told the page in one visit, and what the page has asked in it. */
export function noSeat() {
  return { player: "", table: "", game: "", entry: "", intents: /** @type {Intent[]} */ ([]) };
}

let isStoring = true;

/** A page with no seat calls this, since it must not overwrite what a player's tab keeps. */
export function stopStoring() {
  isStoring = false;
}

/** Reads what was stored, and then the address: `#CODE`, or `#CODE&...` from `addressAt`. */
export function recall() {
  try {
    Object.assign(memory, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // Without storage, the page still plays until it is reloaded.
  }
  const [code = "", ...rest] = partsOfTheAddress();
  const carried = new URLSearchParams(rest.join("&")).get("seat");
  memory.code = (code !== memory.wrongCode && code) || memory.code;
  if (carried) {
    remember({ ...noSeat(), leaves: false, ...carriedBy(carried) });
    history.replaceState(null, "", code ? `#${code}` : location.pathname);
  }
  if (Date.now() - memory.visit > VISIT_MS) {
    remember({ ...noSeat(), isIn: false, leaves: false, pages: [], headStart: 0 });
  }
}

/** @param {string} code */
export function rememberCode(code) {
  const [given = ""] = partsOfTheAddress();
  remember({ code, wrongCode: given === code ? "" : given });
}

function partsOfTheAddress() {
  return location.hash.slice(1).split("&");
}

/** @param {string} json @returns {Partial<typeof memory>} */
function carriedBy(json) {
  try {
    const names = [...CARRIED, ...Object.keys(noSeat())];
    return Object.fromEntries(
      Object.entries(JSON.parse(json)).filter(([name]) => names.includes(name)),
    );
  } catch {
    return {}; // The address was cut short, so the player types their name again.
  }
}

/** @param {Partial<typeof memory>} changes */
export function remember(changes) {
  Object.assign(memory, changes);
  if (isStoring) {
    store(KEY, JSON.stringify(memory));
  }
}

/**
 * Storage does not follow a page to another origin, so the seat goes in the fragment.
 * @param {string} origin
 */
export function addressAt(origin) {
  const seat = JSON.stringify(memory);
  const carried = new URLSearchParams({ seat: JSON.stringify(carriedBy(seat)) });
  return `${origin}/#${encodeURIComponent(memory.code)}&${carried}`;
}

/** Two tabs would share a seat, so the latest takes it from the others. */
export function claimTab() {
  store(TAB_KEY, randomHex());
}

/** @param {() => void} act */
export function whenAnotherTabClaims(act) {
  addEventListener("storage", (event) => event.key === TAB_KEY && act());
}

/** @param {string} key @param {string} value */
function store(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // As in `recall`.
  }
}

/** Plain http has no `randomUUID`. */
function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
