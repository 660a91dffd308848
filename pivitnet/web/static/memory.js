/** All that the page must keep for its seat to outlive a reload, or its server. */

/** @import {Grid, Intent} from "./types.js" */

const KEY = "pivit";
const TAB_KEY = "pivit-tab";
const PARTY_MS = 12 * 60 * 60 * 1000;

export const memory = {
  /** Every peer of the party derives the same seat from this. */
  secret: randomHex(),
  code: "",
  name: "",
  language: "",
  hasPlayed: false,
  /** When the player joined, or 0 once they have left. */
  joinedMs: 0,
  game: "",
  entry: "",
  /** @type {string[]} */
  pages: [],
  /** @type {{round: string, grid: Grid} | null} */
  draft: null,
  /** @type {Intent[]} */
  intents: [],
};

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
  const [code = "", ...rest] = location.hash.slice(1).split("&");
  const carried = new URLSearchParams(rest.join("&"));
  memory.code = code || memory.code;
  if (carried.has("secret")) {
    for (const name of /** @type {const} */ (["secret", "name", "language", "game", "entry"])) {
      memory[name] = carried.get(name) ?? "";
    }
    remember({ joinedMs: Date.now(), hasPlayed: carried.has("played"), intents: [], draft: null });
    history.replaceState(null, "", code ? `#${code}` : location.pathname);
  }
  if (Date.now() - memory.joinedMs > PARTY_MS) {
    remember({ joinedMs: 0, game: "", entry: "", pages: [], intents: [] });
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
  const { secret, name, language, game, entry, hasPlayed } = memory;
  const carried = new URLSearchParams({ secret, name, language, game, entry });
  return `${origin}/#${encodeURIComponent(memory.code)}&${carried}${hasPlayed ? "&played" : ""}`;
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
